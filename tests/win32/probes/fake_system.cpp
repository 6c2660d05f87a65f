// Wine's opengl32.dll, with the ways of Windows' added: it calls back into the module of that name,
// has extension addresses that hold for one context only, and gives old functions as extensions.
//
// With FAKE_STEREO it is a stereo driver too. Its formats with an accumulation buffer count as
// stereo instead, and the green channel of the back buffer serves as the right buffer.
//
// With FAKE_SLOW_SWAP each swap takes long, and so does a message that it posts to its thread.
// Death in either makes the status 99, and a context that is made current during a swap is
// reported.

#include <array>
#include <atomic>
#include <map>
#include <mutex>
#include <string>
#include <utility>

#include "platform/os/win32/system.hpp"

#include <GL/gl.h>
#include <GL/wglext.h>

namespace {

HMODULE proxy = GetModuleHandleA("opengl32.dll");
std::recursive_mutex mutex;
std::string faults;

void expect(bool holds, const char* fault) {
    const std::lock_guard lock(mutex);
    if (!holds) faults += std::string(fault) + "\n";
}

void* find(HMODULE module, const char* name) {
    return reinterpret_cast<void*>(GetProcAddress(module, name));
}

HMODULE wine() {
    static HMODULE module =
        LoadLibraryW((stereoshim::win32::filled(GetSystemDirectoryW) + L"\\opengl32.dll").c_str());
    return module;
}

template <class Result, class... Args>
Result call(HMODULE module, const char* name, Args... args) {
    return reinterpret_cast<Result(WINAPI*)(Args...)>(find(module, name))(args...);
}

HGLRC current() { return call<HGLRC>(wine(), "wglGetCurrentContext"); }

int own_count(HDC dc) { return call<int>(wine(), "wglDescribePixelFormat", dc, 1, 0U, nullptr); }

void expect_own_format(HDC dc) {
    expect(!dc || GetPixelFormat(dc) <= own_count(dc), "an invented format number");
}

/// Each of the first contexts has its own glBindFramebuffer.
std::array<HGLRC, 16> owners;

template <std::size_t Index>
void WINAPI bind_framebuffer(unsigned target, unsigned name) {
    expect(owners[Index] == current(), "another context's extension address");
    call<void(WINAPI*)(unsigned, unsigned)>(wine(), "wglGetProcAddress", "glBindFramebuffer")(
        target, name);
}

template <std::size_t... Indices>
void* bind_framebuffer_of_current(std::index_sequence<Indices...> /*all*/) {
    const std::lock_guard lock(mutex);
    static std::size_t next = 0;
    owners.at(next) = current();
    return reinterpret_cast<void*>(std::array{&bind_framebuffer<Indices>...}.at(next++));
}

HGLRC WINAPI create_context_attribs(HDC dc, HGLRC share, const int* attributes) {
    if (dc) call<BOOL>(proxy, "wglDeleteContext", call<HGLRC>(proxy, "wglCreateContext", dc));
    static const auto create = call<HGLRC(WINAPI*)(HDC, HGLRC, const int*)>(
        wine(), "wglGetProcAddress", "wglCreateContextAttribsARB");
    return dc ? create(dc, share, attributes) : nullptr;
}

/// It knows two formats fewer than GDI does, and says that all can encode sRGB.
BOOL WINAPI get_format_attributes(HDC dc, int format, int layer, UINT count, const int* names,
                                  int* values) {
    const int known = own_count(dc) - 2;
    if (format > known) return FALSE;
    static const auto get = call<decltype(&get_format_attributes)>(wine(), "wglGetProcAddress",
                                                                   "wglGetPixelFormatAttribivARB");
    const BOOL answered = get(dc, format, layer, count, names, values);
    for (UINT index = 0; index < count; ++index) {
        if (names[index] == WGL_NUMBER_PIXEL_FORMATS_ARB) values[index] = known;
        if (names[index] == WGL_FRAMEBUFFER_SRGB_CAPABLE_ARB) values[index] = TRUE;
    }
    return answered;
}

bool has_stereo() { return GetEnvironmentVariableA("FAKE_STEREO", nullptr, 0); }

DWORD right_eyes_thread = 0;

/// Each context, and the one that it shares with.
std::map<HGLRC, HGLRC> sharers;

struct SlowWork {
    std::atomic<int> unfinished = 0;

    void take_long() {
        ++unfinished;
        Sleep(100);
        --unfinished;
    }
    ~SlowWork() {
        if (unfinished) TerminateProcess(GetCurrentProcess(), 99);
    }
} slow_swaps, slow_messages;

LRESULT CALLBACK handle_slowly(HWND window, UINT message, WPARAM word, LPARAM long_word) {
    if (message == WM_USER) slow_messages.take_long();
    return DefWindowProcW(window, message, word, long_word);
}

void swap_slowly() {
    WNDCLASSW kind{};
    kind.lpfnWndProc = handle_slowly;
    kind.lpszClassName = L"driver";
    RegisterClassW(&kind);
    static HWND window =
        CreateWindowW(L"driver", L"", 0, 0, 0, 0, 0, HWND_MESSAGE, nullptr, nullptr, nullptr);
    slow_swaps.take_long();
    PostMessageW(window, WM_USER, 0, 0);
}

}  // namespace

extern "C" const char* report() { return faults.c_str(); }

extern "C" DWORD who_drew_right() { return right_eyes_thread; }

extern "C" void WINAPI fake_glDrawBuffer(GLenum mode) {
    const bool left = has_stereo() && mode == GL_BACK_LEFT;
    const bool right = has_stereo() && mode == GL_BACK_RIGHT;
    if (right) right_eyes_thread = GetCurrentThreadId();
    if (left || right)
        call<void>(wine(), "glColorMask", GLboolean{left}, GLboolean{right}, GLboolean{left},
                   GLboolean{true});
    call<void>(wine(), "glDrawBuffer", left || right ? GLenum{GL_BACK} : mode);
}

extern "C" int WINAPI fake_wglDescribePixelFormat(HDC dc, int format, UINT bytes,
                                                  PIXELFORMATDESCRIPTOR* description) {
    const int count = call<int>(wine(), "wglDescribePixelFormat", dc, format, bytes, description);
    if (description && GetEnvironmentVariableA("FAKE_GENERIC", nullptr, 0)) {
        description->dwFlags |= PFD_GENERIC_FORMAT;
    }
    if (description && description->cAccumBits && has_stereo()) {
        description->dwFlags |= PFD_STEREO;
        std::fill(&description->cAccumBits, &description->cDepthBits, 0);
    }
    return count;
}

extern "C" int WINAPI fake_wglChoosePixelFormat(HDC dc, const PIXELFORMATDESCRIPTOR* wanted) {
    // GDI loads and frees the module around each such call.
    HMODULE loaded = LoadLibraryA("opengl32.dll");
    expect(DescribePixelFormat(dc, 1, 0, nullptr) == own_count(dc),
           "invented formats while choosing");
    FreeLibrary(loaded);
    return call<int>(wine(), "wglChoosePixelFormat", dc, wanted);
}

extern "C" BOOL WINAPI fake_wglMakeCurrent(HDC dc, HGLRC context) {
    expect_own_format(dc);
    expect(!context || !slow_swaps.unfinished, "a context made current during a swap");
    const BOOL succeeded = call<BOOL>(wine(), "wglMakeCurrent", dc, context);
    if (context) create_context_attribs(nullptr, nullptr, nullptr);  // Finds Wine's while it can.
    return succeeded;
}

extern "C" BOOL WINAPI fake_wglSwapBuffers(HDC dc) {
    expect_own_format(dc);
    if (GetEnvironmentVariableA("FAKE_SLOW_SWAP", nullptr, 0)) swap_slowly();
    return call<BOOL>(wine(), "wglSwapBuffers", dc);
}

extern "C" BOOL WINAPI fake_wglShareLists(HGLRC source, HGLRC joiner) {
    const std::lock_guard lock(mutex);
    for (const auto& [context, sharer] : sharers) {
        expect(sharer != joiner, "a context that shares already cannot join");
    }
    const BOOL joined = call<BOOL>(wine(), "wglShareLists", source, joiner);
    if (joined) sharers[joiner] = sharers.contains(source) ? sharers[source] : source;
    return joined;
}

extern "C" BOOL WINAPI fake_wglDeleteContext(HGLRC context) {
    const std::lock_guard lock(mutex);
    sharers.erase(context);
    return call<BOOL>(wine(), "wglDeleteContext", context);
}

extern "C" HGLRC WINAPI fake_wglGetCurrentContext() { return current(); }

extern "C" void* WINAPI fake_wglGetProcAddress(const char* text) {
    const std::string name = text;
    if (name == "glBindFramebuffer") {
        return bind_framebuffer_of_current(std::make_index_sequence<owners.size()>());
    }
    if (name == "wglCreateContextAttribsARB") {
        return reinterpret_cast<void*>(create_context_attribs);
    }
    if (name == "wglGetPixelFormatAttribivARB" &&
        GetEnvironmentVariableA("FAKE_ATTRIBUTES", nullptr, 0))
        return reinterpret_cast<void*>(get_format_attributes);
    if (name == "glDrawBuffer") return reinterpret_cast<void*>(fake_glDrawBuffer);
    void* exported = find(wine(), text);
    return exported ? exported : call<void*>(wine(), "wglGetProcAddress", text);
}
