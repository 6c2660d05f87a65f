#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "shim/present/surface.hpp"
#include "shim/present/window_marks.hpp"
#include "shim/settings/hotkeys.hpp"
#include "shim/settings/settings.hpp"

/// The window system as the presenter sees it. Each platform implements it.
namespace stereoshim {

using WindowId = std::uintptr_t;

/// What the program's driver offers for one of its windows.
struct WindowTraits {
    bool double_buffered = true;
    bool has_quad_buffers = false;
    bool driver_has_quad_buffers = false;  ///< For other windows.
    bool driver_times_swaps = false;       ///< Its swaps can be made to follow the refreshes.
    bool needs_programs_swap = false;      ///< That is what sends a frame to a remote user.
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
    bool lets_windows_be_read = false;
};

/// Takes a window's pairs to another process, and never waits for that.
class PairStream {
public:
    virtual ~PairStream() = default;

    /// Where to write the next pair, as RGBA. Throws if there is no memory for it.
    virtual std::array<Pixels, 2> begin(Size size) = 0;
    virtual void publish() = 0;
};

/// To the process that lays out the whole desktop. It carries lines of NAME=VALUE, and never waits.
class DesktopLink {
public:
    virtual ~DesktopLink() = default;

    virtual void send(const std::string& settings) = 0;
    /// Throws if the desktop cannot be laid out.
    virtual std::optional<std::string> receive() = 0;
    [[nodiscard]] virtual bool is_closed() const = 0;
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

    /// The dialogs, menus and other windows that lie above it. From then on, their changes count as
    /// moves.
    virtual std::vector<Rect> areas_above() { return {}; }
    /// To the whole desktop. Null if there is none.
    virtual std::unique_ptr<PairStream> open_pair_stream() { return nullptr; }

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
    /// Null if none is running, unless there are settings to start one with. Throws if that fails.
    /// wait() returns when the link has news.
    virtual std::unique_ptr<DesktopLink> link_to_whole_desktop(const Settings* /*to_start_with*/) {
        return nullptr;
    }

    virtual void disconnect() = 0;
};

}  // namespace stereoshim
