#include "platform/frontend/wgl/hidden_context.hpp"

#include <stdexcept>

#include "platform/wsi/win32/window_dc.hpp"
#include "shim/support/scope_exit.hpp"

namespace stereoshim::win32 {
namespace {

/// The system destroys it when the thread ends.
HWND window_of_this_thread(int format) {
    thread_local HWND window = nullptr;
    thread_local int its_format = 0;
    if (window && its_format == format) return window;

    if (window) DestroyWindow(window);
    // Our threads answer no messages, and a child gets no broadcasts. Wine gives a message-only
    // window no drawable, and the X errors that follow can deadlock Xlib.
    window = CreateWindowExW(WS_EX_NOPARENTNOTIFY, L"STATIC", L"", WS_CHILD, 0, 0, 1, 1,
                             GetDesktopWindow(), nullptr, nullptr, nullptr);
    if (!window) throw std::runtime_error("the system gave us no window of our own");
    const WindowDc dc(window);
    PIXELFORMATDESCRIPTOR description{};
    wgl::DescribePixelFormat(dc.get(), format, sizeof description, &description);
    SetPixelFormat(dc.get(), format, &description);  // GDI's, which must learn of it too.
    its_format = format;
    return window;
}

/// Null if the driver refuses.
HGLRC create_context(HDC dc, const Sharer& sharer) {
    if (!sharer.attributes.empty()) {
        static constinit gl::Function<HGLRC(HDC, HGLRC, const int*)> create(
            "wglCreateContextAttribsARB");
        return create(dc, sharer.context, sharer.attributes.data());
    }
    HGLRC created = wgl::CreateContext(dc);
    if (!created || !sharer.context || wgl::ShareLists(sharer.context, created)) return created;
    wgl::delete_context(created);
    return nullptr;
}

}  // namespace

WglHiddenContext::WglHiddenContext(int format, const Sharer& sharer) : format_(format) {
    const hooks::Reentry reentry;
    context_ = create_context(WindowDc(window_of_this_thread(format)).get(), sharer);
}

void WglHiddenContext::run_while_current(const std::function<void()>& work) {
    const hooks::Reentry reentry;
    if (!context_) throw std::runtime_error("the driver gave us no context of our own");
    const WindowDc dc(window_of_this_thread(format_));
    const ScopeExit restore([draw = wgl::GetCurrentDC(), read = wgl::current_read_dc(),
                             context = wgl::GetCurrentContext()] {
        draw == read ? wgl::MakeCurrent(draw, context)
                     : wgl::MakeContextCurrentARB(draw, read, context);
    });
    if (!wgl::MakeCurrent(dc.get(), context_))
        throw std::runtime_error("the driver would not make a context of ours current");
    work();
}

void WglHiddenContext::destroy() {
    const hooks::Reentry reentry;
    if (context_) wgl::delete_context(context_);
}

std::string find_obstacle(int format) try {
    return stereoshim::find_obstacle(WglHiddenContext(format, {}));
} catch (const std::runtime_error& error) {
    return error.what();
}

}  // namespace stereoshim::win32
