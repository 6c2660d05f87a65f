#include "platform/x11/desktop/window_surface.hpp"

#include <algorithm>
#include <stdexcept>

#include "platform/x11/desktop/refreshes.hpp"
#include "platform/x11/desktop/shared_memory_sink.hpp"
#include "platform/x11/formats.hpp"
#include "platform/x11/hidden_context.hpp"

namespace stereoshim::x11 {

WindowSurface::WindowSurface(XDesktop& desktop, Window window)
    : Listener(desktop), window_(window) {
    watch_lineage();
    XWindowAttributes attributes{};
    exists_ = xlib::GetWindowAttributes(display(), window_, &attributes);
    if (!exists_) {
        change_ = Change::destroyed;
        return;
    }
    while (ScreenOfDisplay(display(), screen_) != attributes.screen) ++screen_;
    depth_ = attributes.depth;
    visual_ = attributes.visual;
}

std::optional<Placement> WindowSurface::placement() {
    XWindowAttributes attributes{};
    if (!xlib::GetWindowAttributes(display(), window_, &attributes)) return std::nullopt;
    if (attributes.map_state != IsViewable) return std::nullopt;
    Rect area{0, 0, attributes.width, attributes.height};
    Window child = None;
    if (!xlib::TranslateCoordinates(display(), window_, root(), 0, 0, &area.x, &area.y, &child)) {
        return std::nullopt;
    }
    return place_on(desktop.monitors(root()), area);
}

bool WindowSurface::is_stereo() { return config() && attribute_of(display(), config_, GLX_STEREO); }

void WindowSurface::join(Anchor& anchor) {
    leave();
    if (!exists_) return;
    if (!config()) throw std::runtime_error("the driver has no config for the window's visual");
    double_buffered_ = attribute_of(display(), config_, GLX_DOUBLEBUFFER);
    context_ = static_cast<HiddenContext&>(anchor).create_sibling(display(), config_);
    if (!context_) {
        throw std::runtime_error("the driver gave no context that shares with the program's");
    }
}

bool WindowSurface::make_current() {
    if (!context_) return false;
    if (glx::GetCurrentContext() == context_) return true;
    return exists_ && glx::MakeCurrent(display(), window_, context_);
}

void WindowSurface::swap(std::optional<int> interval) {
    if (std::exchange(swap_interval_, interval) != interval)
        set_swap_interval(interval.value_or(1));
    double_buffered_ ? glx::SwapBuffers(display(), window_) : gl::Finish();
}

void WindowSurface::swap_in(Field field) {
    if (!double_buffered_ || !dates_swaps()) return swap(1);
    // With no interval, Mesa would swap at once and tear.
    if (std::exchange(swap_interval_, 1) != 1) set_swap_interval(1);
    glx::SwapBuffersMscOML(display(), window_, field, 2, field % 2);
}

std::unique_ptr<PixelSink> WindowSurface::open_sink() {
    const bool is_bgra = visual_ && visual_->red_mask == 0xff0000 && depth_ >= 24 &&
                         ImageByteOrder(display()) == LSBFirst;
    auto sink = is_bgra ? open_shared_memory_sink(desktop.connection(), window_, depth_) : nullptr;
    has_sink_ = sink != nullptr;
    return sink;
}

std::unique_ptr<RefreshSource> WindowSurface::watch_refreshes() {
    // A driver that lacks OML does not swap through Present, whose count is then made up.
    const bool present_counts = has_sink_ || dates_swaps() || !driver_has("GLX_SGI_video_sync");
    auto source = present_counts ? watch_by_present(desktop, window_) : nullptr;
    if (source || !context_ || !driver_has("GLX_SGI_video_sync")) return source;
    return watch_by_video_sync(desktop, *this);
}

void WindowSurface::note(const XEvent& event) {
    if (!lineage_.contains(event.xany.window)) return;
    const bool is_own = event.xany.window == window_;
    Change change = Change::moved;
    switch (event.type) {
        case ReparentNotify: watch_lineage(); break;
        case Expose: change = is_own ? Change::exposed : Change::none; break;
        case EnterNotify:
        case LeaveNotify: change = is_own ? Change::moved : Change::none; break;
        case DestroyNotify:
            exists_ &= !is_own;
            change = is_own ? Change::destroyed : Change::moved;
            break;
        default: break;
    }
    change_ = std::max(change_, change);
}

void WindowSurface::watch_lineage() {
    lineage_.clear();
    for (Window window = window_, parent = None; window != None; window = parent) {
        // One mask for all, because an ancestor may be a stereo window itself. None of these
        // events propagate, so the program gets the same ones as without us.
        xlib::SelectInput(display(), window,
                          StructureNotifyMask | ExposureMask | EnterWindowMask | LeaveWindowMask);
        lineage_.insert(window);
        Window root = None;
        Window* children = nullptr;
        unsigned count = 0;
        if (!xlib::QueryTree(display(), window, &root, &parent, &children, &count)) break;
        const Allocated<Window> owned(children);
        if (parent == root) top_level_ = window;
    }
}

GLXFBConfig WindowSurface::config() {
    if (!config_ && visual_) config_ = config_of_visual(display(), screen_, visual_->visualid);
    return config_;
}

void WindowSurface::leave() {
    if (!context_) return;
    if (glx::GetCurrentContext() == context_) glx::MakeCurrent(display(), None, nullptr);
    glx::DestroyContext(display(), std::exchange(context_, nullptr));
}

bool WindowSurface::driver_has(std::string_view extension) const {
    const char* list = glx::QueryExtensionsString(display(), screen_);
    return list && std::string_view(list).find(extension) != std::string_view::npos;
}

void WindowSurface::set_swap_interval(int interval) {
    if (driver_has("GLX_EXT_swap_control")) {
        glx::SwapIntervalEXT(display(), window_, interval);
    } else if (driver_has("GLX_MESA_swap_control")) {
        glx::SwapIntervalMESA(interval);
    } else if (driver_has("GLX_SGI_swap_control")) {
        glx::SwapIntervalSGI(interval);
    }
}

}  // namespace stereoshim::x11
