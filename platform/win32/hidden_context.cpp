#include "platform/win32/hidden_context.hpp"

#include <stdexcept>
#include <utility>

#include "shim/gl/state.hpp"

namespace stereoshim::win32 {
namespace {

/// An invisible window that lasts as long as `state`.
HWND borrow_window(gl::BorrowedState& state, int format) {
    HWND window = CreateWindowExW(WS_EX_TOOLWINDOW, L"STATIC", L"", WS_POPUP, 0, 0, 1, 1, nullptr,
                                  nullptr, nullptr, nullptr);
    if (!window) throw std::runtime_error("the system gave us no window of our own");
    state.at_end([window] { DestroyWindow(window); });
    const WindowDc dc(window);
    PIXELFORMATDESCRIPTOR description{};
    wgl::DescribePixelFormat(dc.get(), format, sizeof description, &description);
    SetPixelFormat(dc.get(), format, &description);  // GDI's, which must learn of it too.
    return window;
}

}  // namespace

HGLRC Sharing::create_context(HDC dc) const {
    if (!attributes.empty()) {
        static constinit gl::Function<HGLRC(HDC, HGLRC, const int*)> create(
            "wglCreateContextAttribsARB");
        return create(dc, context, attributes.data());
    }
    HGLRC created = wgl::CreateContext(dc);
    if (!created || !context || wgl::ShareLists(context, created)) return created;
    wgl::delete_context(created);
    return nullptr;
}

HiddenContext::HiddenContext(HWND window, const Sharing& sharing) : window_(window) {
    const hooks::Reentry reentry;
    const WindowDc dc(window);
    format_ = wgl::GetPixelFormat(dc.get());
    sharing_ = {sharing.create_context(dc.get()), sharing.attributes};
}

void HiddenContext::run(const std::function<void()>& work) {
    const hooks::Reentry reentry;
    const std::lock_guard lock(mutex_);
    if (!sharing_.context) throw std::runtime_error("the driver gave us no context of our own");
    gl::BorrowedState borrowed;
    const WindowDc dc(IsWindow(window_) ? window_ : borrow_window(borrowed, format_));

    gl::BorrowedState state;
    state.at_end([draw = wgl::GetCurrentDC(), read = wgl::current_read_dc(),
                  context = wgl::GetCurrentContext()] {
        draw == read ? wgl::MakeCurrent(draw, context)
                     : wgl::MakeContextCurrentARB(draw, read, context);
    });
    if (!wgl::MakeCurrent(dc.get(), sharing_.context)) {
        throw std::runtime_error("the driver would not make a context of ours current");
    }
    work();
}

void HiddenContext::close() {
    const hooks::Reentry reentry;
    const std::lock_guard lock(mutex_);
    if (sharing_.context) wgl::delete_context(std::exchange(sharing_.context, nullptr));
}

HGLRC HiddenContext::create_sibling(HDC dc) {
    const std::lock_guard lock(mutex_);
    return sharing_.context ? sharing_.create_context(dc) : nullptr;
}

std::string find_obstacle(int format) try {
    gl::BorrowedState state;
    return stereoshim::find_obstacle(HiddenContext(borrow_window(state, format), {}));
} catch (const std::runtime_error& error) {
    return error.what();
}

}  // namespace stereoshim::win32
