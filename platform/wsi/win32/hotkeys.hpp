#pragma once

#include <optional>

#include "platform/os/win32/system.hpp"
#include "shim/settings/hotkeys.hpp"

namespace stereoshim::win32 {

/// Has the system post WM_HOTKEY to this thread, with the Action, for as long as it exists. They
/// are taken from the whole desktop, so it must exist only while the program is in the foreground.
class HotkeyClaim {
public:
    explicit HotkeyClaim(const Hotkeys& hotkeys);
    HotkeyClaim(const HotkeyClaim&) = delete;
    HotkeyClaim& operator=(const HotkeyClaim&) = delete;
    ~HotkeyClaim();

private:
    HWINEVENTHOOK foreground_watch_;
};

}  // namespace stereoshim::win32
