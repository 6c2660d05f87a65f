#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "shim/present/surface.hpp"
#include "shim/present/window_marks.hpp"
#include "shim/settings/hotkeys.hpp"

/// The window system as the presenter sees it. Each platform implements it.
namespace stereoshim {

using WindowId = std::uintptr_t;

/// What the program's driver offers for one of its windows.
struct WindowTraits {
    bool double_buffered = true;
    bool has_quad_buffers = false;
    bool driver_has_quad_buffers = false;  ///< For other windows.
    bool driver_times_swaps = false;       ///< Its swaps can be made to follow the refreshes.
};

struct PointerState {
    Point on_desktop;
    bool is_over_window = false;
};

/// What lies between a window and the monitor.
struct DesktopKind {
    bool is_composited = false;
    bool composites_overlays = false;  ///< Even those that fill a monitor.
    bool is_wayland = false;
    bool is_remote = false;
};

/// A window of the program's. What it opens must go before it.
class ProgramWindow : public virtual Surface {
public:
    /// Empty while there is nothing to see.
    virtual std::optional<Placement> placement() = 0;
    virtual std::vector<Monitor> monitors() = 0;
    virtual DesktopKind desktop_kind() = 0;

    /// Above all else, on an area of the desktop. Null if there can be none of that kind.
    virtual std::unique_ptr<OwnSurface> open_overlay(const Rect& area, OwnSurface::Kind kind) = 0;
    /// Where it cannot be covered, the presenter takes turns with the program in the window itself.
    [[nodiscard]] virtual bool can_be_covered() const { return false; }
    /// A child that fills the window. Null if there can be none of that kind.
    virtual std::unique_ptr<OwnSurface> open_cover(Size /*size*/, OwnSurface::Kind /*kind*/) {
        return nullptr;
    }

    virtual PointerState pointer() = 0;
    /// It stays hidden only while this is called five times a second.
    virtual void hide_pointer(bool hidden) = 0;
    /// Asks the program for a new frame.
    virtual void request_repaint() = 0;
    /// What the program has drawn over this frame without GL, if it has drawn more since the last
    /// call.
    virtual std::optional<WindowMarks> take_marks(std::int64_t /*frame*/) { return std::nullopt; }
    /// Sends an event that means nothing, so that the program looks at its event queue.
    virtual void wake_program() {}
};

/// The presenter's own connection to the display. It is for the presenter's thread, except where
/// a function says otherwise.
class Desktop {
public:
    virtual ~Desktop() = default;

    /// Throws if the display cannot be reached.
    virtual std::unique_ptr<ProgramWindow> open(WindowId window) = 0;
    /// Sleeps until something may have happened, wake() has been called, or the deadline. Throws if
    /// the connection has been lost.
    virtual void wait(Deadline deadline) = 0;
    /// For any thread. False if the presenter can no longer be woken.
    virtual bool wake() = 0;
    /// For any thread, and without waiting: a count that grows whenever an open window may have
    /// been moved, resized, hidden or uncovered.
    virtual std::uint64_t count_changes() = 0;
    /// Passes on the changes that have come, and returns the count that it has reached.
    virtual std::uint64_t dispatch_changes() = 0;

    /// They work while a window that is open here has the keyboard.
    virtual void set_hotkeys(const Hotkeys& hotkeys) = 0;
    virtual std::vector<Action> take_actions() = 0;
    virtual void disconnect() = 0;
};

}  // namespace stereoshim
