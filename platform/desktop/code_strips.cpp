#include "platform/desktop/code_strips.hpp"

#include "platform/wsi/x11/own_window.hpp"
#include "shim/present/output_plan.hpp"

namespace stereoshim::desktop {

CodeStrips::CodeStrips(x11::XDesktop& display, xcb_window_t overlay, const Settings& settings,
                       const Placement& placement) {
    for (const Rect& area : code_areas(settings, placement, {})) {
        Strip& strip = strips_.emplace_back();
        strip.surface = x11::open_own_window(display, display.connection().default_screen(),
                                             overlay, area, OwnSurface::Kind::pixels);
        strip.surface->reveal();
        strip.canvas = Canvas::open(*strip.surface, ComposerChoice::memory);
        strip.canvas->follow(plan_strip(area, settings, placement, {}));
        strip.canvas->keep_time(strip.canvas->alternates());
    }
}

Deadline CodeStrips::update() {
    std::vector<Canvas*> flipping;
    for (const Strip& strip : strips_) {
        Canvas& canvas = *strip.canvas;
        if (strip.surface->take_change() == Surface::Change::exposed) canvas.forget_picture();
        canvas.read_refreshes();
        if (canvas.clock().is_running()) {
            flipping.push_back(&canvas);
        } else {
            canvas.paint({}, std::nullopt);
        }
    }
    if (flipping.empty()) return std::nullopt;
    PixelQueue no_pairs;
    return flipper_.flip(flipping, flipping.front()->clock(), no_pairs, 1);
}

}  // namespace stereoshim::desktop
