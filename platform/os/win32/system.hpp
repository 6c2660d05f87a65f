#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <filesystem>
#include <memory>
#include <string>

namespace stereoshim::win32 {

inline std::wstring wide(const std::string& utf8) {
    return std::filesystem::path(std::u8string(utf8.begin(), utf8.end())).wstring();
}

inline std::string utf8(const std::wstring& wide) {
    const std::u8string text = std::filesystem::path(wide).u8string();
    return {text.begin(), text.end()};
}

/// Calls one of the system's functions that fill a buffer: fill(buffer, capacity) gives the length.
template <class Fill>
std::wstring filled(Fill fill) {
    constexpr DWORD longest = 32768;  // Of both paths and variables.
    std::wstring text(longest, L'\0');
    const DWORD length = fill(text.data(), longest);
    return text.substr(0, length < longest ? length : 0);
}

/// A function that is loaded on use, so that the proxy imports few libraries. Null if it is
/// missing.
inline void* find_in_system_library(const wchar_t* library, const char* name) {
    HMODULE module = LoadLibraryW((filled(GetSystemDirectoryW) + L"\\" + library).c_str());
    return module ? reinterpret_cast<void*>(GetProcAddress(module, name)) : nullptr;
}

struct Close {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, Close>;

/// Keeps our own calls from changing what GetLastError tells the program.
class KeepLastError {
public:
    KeepLastError() = default;
    KeepLastError(const KeepLastError&) = delete;
    KeepLastError& operator=(const KeepLastError&) = delete;
    ~KeepLastError() { SetLastError(error_); }

private:
    DWORD error_ = GetLastError();
};

}  // namespace stereoshim::win32
