#include "platform/x11/desktop/window_surface.hpp"

#include <algorithm>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "platform/x11/formats.hpp"
#include "platform/x11/hidden_context.hpp"

namespace stereoshim::x11 {

WindowSurface::WindowSurface(XDesktop& desktop, Window window)
    : desktop_(desktop), display_(desktop.display()), window_(window) {
    watch_lineage();
    XWindowAttributes attributes{};
    exists_ = xlib::GetWindowAttributes(display_, window_, &attributes);
    if (!exists_) {
        change_ = Change::destroyed;
        return;
    }
    while (ScreenOfDisplay(display_, screen_) != attributes.screen) ++screen_;
    visual_ = attributes.visual->visualid;
}

WindowSurface::~WindowSurface() {
    destroy_context();
    desktop_.forget(*this);
}

std::optional<Placement> WindowSurface::placement() {
    XWindowAttributes attributes{};
    if (!xlib::GetWindowAttributes(display_, window_, &attributes)) return std::nullopt;
    if (attributes.map_state != IsViewable) return std::nullopt;
    Rect area{0, 0, attributes.width, attributes.height};
    Window child = None;
    if (!xlib::TranslateCoordinates(display_, window_, attributes.root, 0, 0, &area.x, &area.y,
                                    &child)) {
        return std::nullopt;
    }
    return place_on(desktop_.monitors(attributes.root), area);
}

void WindowSurface::join(Anchor& anchor) {
    destroy_context();
    if (!config_) config_ = config_of_visual(display_, screen_, visual_);
    if (!config_) throw std::runtime_error("the driver has no config for the window's visual");
    double_buffered_ = attribute_of(display_, config_, GLX_DOUBLEBUFFER);
    context_ = static_cast<HiddenContext&>(anchor).create_sibling(display_, config_);
    if (!context_) {
        throw std::runtime_error("the driver gave no context that shares with the program's");
    }
}

bool WindowSurface::make_current() {
    if (!context_) return false;
    if (glx::GetCurrentContext() == context_) return true;
    return exists_ && glx::MakeCurrent(display_, window_, context_);
}

void WindowSurface::swap(std::optional<int> interval) {
    if (interval && interval != swap_interval_) set_swap_interval(*interval);
    swap_interval_ = interval;
    double_buffered_ ? glx::SwapBuffers(display_, window_) : gl::Finish();
}

void WindowSurface::note(const XEvent& event) {
    if (!lineage_.contains(event.xany.window)) return;
    const bool is_own = event.xany.window == window_;
    Change change = Change::moved;
    if (event.type == ReparentNotify) watch_lineage();
    if (event.type == Expose) change = is_own ? Change::exposed : Change::none;
    if (event.type == DestroyNotify && is_own) {
        change = Change::destroyed;
        exists_ = false;
    }
    change_ = std::max(change_, change);
}

void WindowSurface::watch_lineage() {
    lineage_.clear();
    for (Window window = window_; window != None;) {
        // One mask for all, because an ancestor may be a stereo window itself.
        xlib::SelectInput(display_, window, StructureNotifyMask | ExposureMask);
        lineage_.insert(window);
        Window root = None;
        Window* children = nullptr;
        unsigned count = 0;
        if (!xlib::QueryTree(display_, window, &root, &window, &children, &count)) break;
        const Allocated<Window> owned(children);
    }
}

void WindowSurface::destroy_context() {
    if (!context_) return;
    if (glx::GetCurrentContext() == context_) glx::MakeCurrent(display_, None, nullptr);
    glx::DestroyContext(display_, std::exchange(context_, nullptr));
}

void WindowSurface::set_swap_interval(int interval) {
    const char* list = glx::QueryExtensionsString(display_, screen_);
    const auto has = [&](const char* extension) {
        return list && std::string_view(list).find(extension) != std::string_view::npos;
    };
    if (has("GLX_EXT_swap_control")) {
        glx::SwapIntervalEXT(display_, window_, interval);
    } else if (has("GLX_MESA_swap_control")) {
        glx::SwapIntervalMESA(interval);
    } else if (has("GLX_SGI_swap_control")) {
        glx::SwapIntervalSGI(interval);
    }
}

}  // namespace stereoshim::x11
