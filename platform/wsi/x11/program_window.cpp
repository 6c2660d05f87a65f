#include "platform/wsi/x11/program_window.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "platform/wsi/x11/desktop_link.hpp"
#include "platform/wsi/x11/hidden_pointer.hpp"
#include "platform/wsi/x11/mark_pixmaps.hpp"
#include "platform/wsi/x11/neighbours.hpp"
#include "platform/wsi/x11/own_window.hpp"
#include "platform/wsi/x11/pixel_output.hpp"
#include "platform/wsi/x11/window_watch.hpp"
#include "shim/support/text.hpp"

namespace stereoshim::x11 {
namespace {

class XProgramWindow : public ProgramWindow, WindowWatch {
public:
    XProgramWindow(XDesktop& desktop, xcb_window_t window) : WindowWatch(desktop, window) {
        move_key_grabs(top_level());
    }
    ~XProgramWindow() override { move_key_grabs(XCB_NONE); }

    void note(const xcb_generic_event_t& event) override {
        WindowWatch::note(event);
        has_new_neighbours_ |= follows_neighbours_ && rearranges_windows(event);
        if (const auto news = MarksNews::in(event, id(), marks_atom_)) marks_news_ = news;
        move_key_grabs(top_level());
    }

    Change take_change() override {
        const bool has_new_neighbours = std::exchange(has_new_neighbours_, false);
        return std::max(WindowWatch::take_change(),
                        has_new_neighbours ? Change::moved : Change::none);
    }

    std::unique_ptr<PixelOutput> open_pixel_output() override {
        const auto attributes = xcb::get_window_attributes(connection(), id());
        if (!attributes) throw SurfaceGone();
        return x11::open_pixel_output(desktop.connection(), id(), screen(), attributes->visual);
    }
    std::unique_ptr<GlOutput> open_gl_output() override { return nullptr; }
    std::unique_ptr<RefreshSource> watch_refreshes(GlOutput* /*gl*/) override { return nullptr; }

    std::optional<Placement> placement() override {
        const auto attributes = xcb::get_window_attributes(connection(), id());
        if (!attributes || attributes->map_state != XCB_MAP_STATE_VIEWABLE) return std::nullopt;
        const auto size = xcb::get_geometry(connection(), id());
        const auto origin = xcb::translate_coordinates(connection(), id(), root(), 0, 0);
        if (!size || !origin) return std::nullopt;
        return place_on(desktop.monitors(screen()),
                        {origin->dst_x, origin->dst_y, size->width, size->height});
    }

    std::vector<Monitor> monitors() override { return desktop.monitors(screen()); }

    DesktopKind desktop_kind() override { return desktop.kind(screen()); }

    std::unique_ptr<OwnSurface> open_overlay(const Rect& area, OwnSurface::Kind kind) override {
        return open_own_window(desktop, screen(), root(), area, kind);
    }
    [[nodiscard]] bool can_be_covered() const override { return true; }
    std::unique_ptr<OwnSurface> open_cover(Size size, OwnSurface::Kind kind) override {
        return open_own_window(desktop, screen(), id(), whole(size), kind);
    }

    std::vector<Rect> areas_above() override {
        if (!std::exchange(follows_neighbours_, true))
            desktop.listen_to_root(screen(), XCB_EVENT_MASK_SUBSTRUCTURE_NOTIFY);
        return x11::areas_above(desktop.connection(), root(), top_level());
    }

    std::unique_ptr<PairStream> open_pair_stream() override {
        return open_stream_to_desktop(desktop, id());
    }

    PointerState pointer() override {
        const auto pointer = xcb::query_pointer(connection(), root());
        if (!pointer) return {};
        return {{pointer->root_x, pointer->root_y},
                pointer->same_screen && pointer->child == top_level()};
    }

    void hide_pointer(bool hidden) override try {
        if (!hidden) return hidden_pointer_.reset();
        if (!hidden_pointer_) hidden_pointer_.emplace(desktop.display_name(), root());
        hidden_pointer_->renew();
    } catch (const std::runtime_error&) {
        return;  // The server takes no more clients, so the real pointer shows too.
    }

    void request_repaint() override {
        if (const std::optional<Placement> place = placement()) {
            xcb_expose_event_t expose{};
            expose.response_type = XCB_EXPOSE;
            expose.window = id();
            expose.width = place->window.width;
            expose.height = place->window.height;
            send(expose, XCB_EVENT_MASK_EXPOSURE);
        }
    }

    std::optional<WindowMarks> take_marks(std::int64_t frame) override {
        const std::optional<MarksNews> news = std::exchange(marks_news_, std::nullopt);
        if (!news || news->frame != static_cast<std::uint32_t>(frame)) return std::nullopt;
        return read_marks(connection(), *news);
    }

    /// Every program expects this one after copying an area, and ignores it.
    void wake_program() override {
        xcb_no_exposure_event_t nothing{};
        nothing.response_type = XCB_NO_EXPOSURE;
        nothing.drawable = id();
        send(nothing, XCB_EVENT_MASK_NO_EVENT);
    }

private:
    [[nodiscard]] xcb_connection_t* connection() const { return desktop.connection().get(); }
    [[nodiscard]] xcb_window_t root() const { return desktop.connection().screen(screen()).root; }

    /// With no mask, it goes to the client that made the window.
    template <class Event>
    void send(const Event& event, std::uint32_t mask) {
        std::array<char, 32> wire{};
        std::memcpy(wire.data(), &event, sizeof event);
        xcb::send_event(connection(), false, id(), mask, wire.data());
    }

    /// Toolkits give the focus to some other window under the same top level.
    void move_key_grabs(xcb_window_t window) {
        if (window == grabbed_) return;
        if (grabbed_ != XCB_NONE) desktop.key_grabs().remove(grabbed_);
        if (window != XCB_NONE) desktop.key_grabs().add(window);
        grabbed_ = window;
    }

    const xcb_atom_t marks_atom_ = atom_named(desktop.connection(), marks_atom_name);
    std::optional<MarksNews> marks_news_;
    xcb_window_t grabbed_ = XCB_NONE;
    bool follows_neighbours_ = false;
    bool has_new_neighbours_ = false;
    std::optional<HiddenPointer> hidden_pointer_;
};

}  // namespace

std::unique_ptr<ProgramWindow> adopt_program_window(XDesktop& desktop, xcb_window_t window) {
    return std::make_unique<XProgramWindow>(desktop, window);
}

}  // namespace stereoshim::x11
