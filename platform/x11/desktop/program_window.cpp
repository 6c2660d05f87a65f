#include "platform/x11/desktop/program_window.hpp"

#include "platform/x11/desktop/own_window.hpp"
#include "platform/x11/desktop/window_surface.hpp"
#include "shim/support/text.hpp"

namespace stereoshim::x11 {
namespace {

class XProgramWindow : public WindowSurface, public ProgramWindow {
public:
    XProgramWindow(XDesktop& desktop, Window window) : WindowSurface(desktop, window) {
        move_key_grabs(top_level());
    }
    ~XProgramWindow() override { move_key_grabs(None); }

    void note(const XEvent& event) override {
        WindowSurface::note(event);
        move_key_grabs(top_level());
    }

    std::unique_ptr<Surface> open_overlay(const Rect& area, bool stereo) override {
        return x11::open_overlay(desktop, screen(), area, stereo);
    }

    std::unique_ptr<Surface> open_stereo_cover() override { return open_cover(*this, *this); }

    std::vector<Monitor> monitors() override { return desktop.monitors(root()); }

    bool is_composited() override {
        const std::string selection = "_NET_WM_CM_S" + to_text(screen());
        return xlib::GetSelectionOwner(display(),
                                       xlib::InternAtom(display(), selection.c_str(), False));
    }

    PointerState pointer() override {
        PointerState state;
        Window its_root = None;
        Window under_it = None;
        Point ignored;
        unsigned buttons = 0;
        state.is_over_window =
            xlib::QueryPointer(display(), root(), &its_root, &under_it, &state.on_desktop.x,
                               &state.on_desktop.y, &ignored.x, &ignored.y, &buttons) &&
            under_it == top_level();
        return state;
    }

    void hide_pointer(bool hidden) override {
        hidden ? xlib::FixesHideCursor(display(), root())
               : xlib::FixesShowCursor(display(), root());
    }

    void request_repaint() override {
        const std::optional<Placement> place = placement();
        if (!place) return;
        XEvent event{};
        event.xexpose = {
            Expose, 0, True, display(), id(), 0, 0, place->window.width, place->window.height, 0};
        xlib::SendEvent(display(), id(), False, ExposureMask, &event);
    }

private:
    /// Toolkits give the focus to some other window under the same top level.
    void move_key_grabs(Window window) {
        if (window == grabbed_) return;
        if (grabbed_ != None) desktop.key_grabs().remove(grabbed_);
        if (window != None) desktop.key_grabs().add(window);
        grabbed_ = window;
    }

    Window grabbed_ = None;
};

}  // namespace

std::unique_ptr<ProgramWindow> adopt_program_window(XDesktop& desktop, Window window) {
    return std::make_unique<XProgramWindow>(desktop, window);
}

}  // namespace stereoshim::x11
