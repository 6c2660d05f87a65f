#pragma once

#include "shim/present/desktop.hpp"
#include "shim/settings/live_settings.hpp"

namespace stereoshim {

/// A program's part in the whole desktop. It joins one that is running, or starts one if the
/// settings ask for that, and keeps the settings that they share in step.
class DesktopMember {
public:
    /// Returns whether the desktop now lays out our windows.
    bool update(Desktop& display, LiveSettings& live);

private:
    void exchange_settings(LiveSettings& live);
    void leave(LiveSettings& live);

    std::unique_ptr<DesktopLink> link_;
    int tries_left_ = 2;  ///< The desktop that we reach first may be just ending.
    bool was_asked_for_ = false;
    std::shared_ptr<const Settings> before_joining_;
    std::shared_ptr<const Settings> agreed_;  ///< Null until the desktop has greeted us.
};

}  // namespace stereoshim
