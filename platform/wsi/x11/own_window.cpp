#include "platform/wsi/x11/own_window.hpp"

#include <array>

#include "platform/wsi/x11/gl_output.hpp"
#include "platform/wsi/x11/pixel_output.hpp"
#include "platform/wsi/x11/plain_window.hpp"
#include "platform/wsi/x11/refreshes.hpp"
#include "platform/wsi/x11/window_watch.hpp"

namespace stereoshim::x11 {
namespace {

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

    void leave_open(const std::vector<Rect>& areas) override {
        const Connection& connection = desktop_.connection();
        if (std::exchange(open_areas_, areas) == areas || !connection.extension("xcb_xfixes_id"))
            return;
        std::vector<xcb_rectangle_t> holes(areas.size());
        std::ranges::transform(areas, holes.begin(), [](const Rect& area) {
            return xcb_rectangle_t{
                static_cast<std::int16_t>(area.x), static_cast<std::int16_t>(area.y),
                static_cast<std::uint16_t>(area.width), static_cast<std::uint16_t>(area.height)};
        });
        const xcb_xfixes_region_t shape = connection.new_id();
        xcb::xfixes_create_region(connection.get(), shape, holes.size(), holes.data());
        xcb::xfixes_invert_region(connection.get(), shape,
                                  xcb_rectangle_t{0, 0, INT16_MAX, INT16_MAX}, shape);
        xcb::xfixes_set_window_shape_region(connection.get(), window_.id(), XCB_SHAPE_SK_BOUNDING,
                                            0, 0,
                                            areas.empty() ? xcb_xfixes_region_t{XCB_NONE} : shape);
        xcb::xfixes_destroy_region(connection.get(), shape);
    }

private:
    XDesktop& desktop_;
    const OpaqueVisual visual_;
    PlainWindow window_;
    WindowWatch watch_;
    std::optional<PlainWindow> undrawn_;
    std::vector<Rect> open_areas_;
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
