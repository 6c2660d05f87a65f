#pragma once

#include <list>

#include "platform/wsi/x11/desktop.hpp"
#include "shim/present/field_flipper.hpp"

namespace stereoshim::desktop {

/// The sync code, in small children of the overlay. DLP's changes with each refresh.
class CodeStrips {
public:
    CodeStrips(x11::XDesktop& display, xcb_window_t overlay, const Settings& settings,
               const Placement& placement);

    /// Returns when to call it again.
    Deadline update();

private:
    struct Strip {
        std::unique_ptr<OwnSurface> surface;
        std::unique_ptr<Canvas> canvas;
    };

    std::list<Strip> strips_;
    FieldFlipper flipper_;
};

}  // namespace stereoshim::desktop
