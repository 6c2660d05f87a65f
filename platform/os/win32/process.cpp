#include "shim/host/process.hpp"

#include <fstream>

#include "platform/os/win32/system.hpp"

namespace stereoshim::process {

using namespace win32;

std::string variable(const std::string& name) {
    return utf8(filled([&](wchar_t* text, DWORD capacity) {
        return GetEnvironmentVariableW(wide(name).c_str(), text, capacity);
    }));
}

std::filesystem::path executable() {
    return filled(
        [](wchar_t* text, DWORD capacity) { return GetModuleFileNameW(nullptr, text, capacity); });
}

int id() { return static_cast<int>(GetCurrentProcessId()); }

bool is_running(int process) {
    const Handle handle(OpenProcess(SYNCHRONIZE, FALSE, process));
    return handle && WaitForSingleObject(handle.get(), 0) == WAIT_TIMEOUT;
}

std::filesystem::path home_folder() { return wide(variable("USERPROFILE")); }

std::filesystem::path default_settings_file() {
    const std::filesystem::path folder = wide(variable("APPDATA"));
    return folder.empty() ? folder : folder / "stereoshim" / "config.toml";
}

std::filesystem::path settings_file_beside(const std::filesystem::path& executable) {
    return executable.empty() ? executable : executable.parent_path() / "stereoshim.toml";
}

std::filesystem::path default_log_file() {
    std::error_code ignored;
    std::filesystem::path folder = wide(variable("LOCALAPPDATA"));
    if (folder.empty()) folder = std::filesystem::temp_directory_path(ignored);
    folder /= "stereoshim";
    create_directories(folder, ignored);
    return folder / executable().filename().replace_extension("log");
}

bool is_privileged() { return false; }  // An elevated process has its own environment.

std::string untrusted_variable(const std::string& name) { return variable(name); }

bool append(const std::filesystem::path& path, std::string_view text) {
    return static_cast<bool>(std::ofstream(path, std::ios::app) << text << std::flush);
}

void write_to_stderr(std::string_view text) {
    DWORD written = 0;
    WriteFile(GetStdHandle(STD_ERROR_HANDLE), text.data(), static_cast<DWORD>(text.size()),
              &written, nullptr);
}

}  // namespace stereoshim::process
