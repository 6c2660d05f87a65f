#include "platform/wsi/x11/own_window.hpp"

#include <array>
#include <string_view>

#include "platform/wsi/x11/gl_output.hpp"
#include "platform/wsi/x11/pixel_output.hpp"
#include "platform/wsi/x11/refreshes.hpp"
#include "platform/wsi/x11/window_watch.hpp"

namespace stereoshim::x11 {
namespace {

/// A window with no background, which lets all input through.
class PlainWindow {
public:
    PlainWindow(const Connection& connection, xcb_window_t parent, const Rect& area,
                const OpaqueVisual& visual)
        : connection_(connection), id_(connection.new_id()), colormap_(connection.new_id()) {
        xcb_connection_t* server = connection.get();
        xcb::create_colormap(server, XCB_COLORMAP_ALLOC_NONE, colormap_, parent, visual.id);
        const std::array<std::uint32_t, 3> values{0, true, colormap_};
        xcb::create_window(server, visual.depth, id_, parent, static_cast<std::int16_t>(area.x),
                           static_cast<std::int16_t>(area.y), area.width, area.height, 0,
                           XCB_WINDOW_CLASS_INPUT_OUTPUT, visual.id,
                           XCB_CW_BORDER_PIXEL | XCB_CW_OVERRIDE_REDIRECT | XCB_CW_COLORMAP,
                           values.data());
        constexpr std::string_view name = "stereoshim";
        xcb::change_property(server, XCB_PROP_MODE_REPLACE, id_, XCB_ATOM_WM_NAME, XCB_ATOM_STRING,
                             8, name.size(), name.data());
        constexpr std::string_view bypass = "_NET_WM_BYPASS_COMPOSITOR";
        constexpr std::uint32_t yes = 1;
        if (const auto atom = xcb::intern_atom(server, false, bypass.size(), bypass.data()))
            xcb::change_property(server, XCB_PROP_MODE_REPLACE, id_, atom->atom, XCB_ATOM_CARDINAL,
                                 32, 1, &yes);
        if (!connection.extension("xcb_xfixes_id")) return;
        const xcb_xfixes_region_t nowhere = connection.new_id();
        xcb::xfixes_create_region(server, nowhere, 0, nullptr);
        xcb::xfixes_set_window_shape_region(server, id_, XCB_SHAPE_SK_INPUT, 0, 0, nowhere);
        xcb::xfixes_destroy_region(server, nowhere);
    }
    PlainWindow(const PlainWindow&) = delete;
    PlainWindow& operator=(const PlainWindow&) = delete;
    ~PlainWindow() {
        xcb::destroy_window(connection_.get(), id_);
        xcb::free_colormap(connection_.get(), colormap_);
        connection_.sync();  // The program may draw in its own window next.
    }

    [[nodiscard]] xcb_window_t id() const { return id_; }

private:
    const Connection& connection_;
    const xcb_window_t id_;
    const xcb_colormap_t colormap_;
};

class OwnWindow : public OwnSurface {
public:
    OwnWindow(XDesktop& desktop, xcb_window_t parent, const Rect& area, const OpaqueVisual& visual)
        : desktop_(desktop),
          visual_(visual),
          window_(desktop.connection(), parent, area, visual),
          watch_(desktop, window_.id()) {
        if (!watch_.exists()) throw SurfaceGone();
    }

    Change take_change() override { return watch_.take_change(); }

    std::unique_ptr<PixelOutput> open_pixel_output() override {
        return x11::open_pixel_output(desktop_.connection(), window_.id(), watch_.screen(),
                                      visual_.id);
    }

    std::unique_ptr<GlOutput> open_gl_output() override {
        return visual_.config ? x11::open_gl_output(watch_, visual_.config) : nullptr;
    }

    std::unique_ptr<RefreshSource> watch_refreshes(GlOutput* gl) override {
        const auto timing = gl ? swap_timing(desktop_.gl_display(), watch_.screen()) : SwapTiming();
        // A driver that lacks OML does not swap through Present, whose count is then made up.
        if (timing.video_sync && !timing.sync_control) return watch_by_video_sync(desktop_, *gl);
        if (!gl || is_revealed_) return watch_by_present(desktop_, window_.id());
        // The driver gets a window's Present events too, and reads them only when it swaps.
        if (!undrawn_)
            undrawn_.emplace(desktop_.connection(), window_.id(), whole({1, 1}), visual_);
        return watch_by_present(desktop_, undrawn_->id());
    }

    void reveal() override {
        const bool is_top_level = watch_.top_level() == window_.id();
        const std::uint32_t place = is_top_level ? XCB_STACK_MODE_ABOVE : XCB_STACK_MODE_BELOW;
        const Connection& connection = desktop_.connection();
        xcb::configure_window(connection.get(), window_.id(), XCB_CONFIG_WINDOW_STACK_MODE, &place);
        xcb::map_window(connection.get(), window_.id());
        connection.sync();  // GL draws through another connection.
        is_revealed_ = true;
    }

    void resize(Size size) override {
        const std::array values{size.width, size.height};
        xcb::configure_window(desktop_.connection().get(), window_.id(),
                              XCB_CONFIG_WINDOW_WIDTH | XCB_CONFIG_WINDOW_HEIGHT, values.data());
        desktop_.connection().sync();
    }

private:
    XDesktop& desktop_;
    const OpaqueVisual visual_;
    PlainWindow window_;
    WindowWatch watch_;
    std::optional<PlainWindow> undrawn_;
    bool is_revealed_ = false;
};

}  // namespace

std::unique_ptr<OwnSurface> open_own_window(XDesktop& desktop, int screen, xcb_window_t parent,
                                            const Rect& area, OwnSurface::Kind kind) {
    const std::optional<OpaqueVisual> visual =
        kind == OwnSurface::Kind::pixels
            ? choose_visual_for_pixels(desktop.connection(), screen)
            : choose_visual_for_gl(desktop.gl_display(), screen,
                                   kind == OwnSurface::Kind::quad_buffers);
    return visual ? std::make_unique<OwnWindow>(desktop, parent, area, *visual) : nullptr;
}

}  // namespace stereoshim::x11
