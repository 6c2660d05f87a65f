#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "shim/buffers/share_group.hpp"
#include "shim/outputs/layout.hpp"
#include "shim/sync/field_clock.hpp"
#include "shim/sync/port.hpp"

/// The window system as the presenter sees it. All but Desktop::wake run on its thread.
namespace stereoshim {

using WindowId = std::uintptr_t;
using GroupTest = std::function<bool(const ShareGroup&)>;

/// Takes a surface's pictures from memory, without GL.
class PixelSink {
public:
    virtual ~PixelSink() = default;

    /// Where to write the next picture, as BGRA. Throws if there is no memory for it.
    virtual Pixels begin(Size size) = 0;

    /// Returns when that picture is on the screen.
    virtual void show() = 0;

    /// Has the display store it, in place of the slot's last one. What is queued stays as it was.
    virtual void keep(int slot) = 0;
    /// Shows a stored picture in this field, or else in the next one of the same parity.
    virtual void queue(int slot, Field field) = 0;
};

/// Tells when the monitor under a surface refreshes.
class RefreshSource {
public:
    virtual ~RefreshSource() = default;

    [[nodiscard]] virtual const char* name() const = 0;

    /// Since the last call. Desktop::wait returns when there are more.
    virtual std::vector<Refresh> take() = 0;
};

/// Something that the presenter draws on.
class Surface {
public:
    /// What has happened to it, in order of weight. The pointer's coming and going count as moves.
    enum class Change { none, moved, exposed, destroyed };

    virtual ~Surface() = default;

    /// Since the last call.
    virtual Change take_change() = 0;
    /// A window of our own is hidden until then.
    virtual void reveal() {}

    /// Empty while there is nothing to see.
    virtual std::optional<Placement> placement() = 0;

    /// Whether it has the driver's own quad buffers.
    virtual bool is_stereo() = 0;

    /// Replaces its context with one in the anchor's share group. Throws if it cannot.
    virtual void join(Anchor& anchor) = 0;
    /// Destroys its context.
    virtual void leave() = 0;

    /// False if the surface has gone.
    virtual bool make_current() = 0;

    /// Puts the drawing on the screen. With no interval, it waits as the driver does by default.
    virtual void swap(std::optional<int> interval) = 0;

    /// Whether the driver can be told the field of a swap. Else swap_in takes the next one.
    virtual bool dates_swaps() { return false; }
    virtual void swap_in(Field /*field*/) { swap(1); }

    /// Null if there is none.
    virtual std::unique_ptr<PixelSink> open_sink() { return nullptr; }
    virtual std::unique_ptr<RefreshSource> watch_refreshes() = 0;
};

struct PointerState {
    Point on_desktop;
    bool is_over_window = false;
};

/// A window of the program's. What it opens takes no focus and no clicks, and must go before it.
class ProgramWindow : public virtual Surface {
public:
    /// Above all else, on an area of the desktop. Null if the driver has no such format.
    virtual std::unique_ptr<Surface> open_overlay(const Rect& area, bool stereo) = 0;
    /// Quad buffers that lie exactly over the window. Null if there can be none.
    virtual std::unique_ptr<Surface> open_stereo_cover() { return nullptr; }

    virtual std::vector<Monitor> monitors() = 0;
    virtual bool is_composited() = 0;

    virtual PointerState pointer() = 0;
    virtual void hide_pointer(bool hidden) = 0;

    /// Asks the program for a new frame.
    virtual void request_repaint() = 0;
};

/// The presenter's own connection to the display.
class Desktop {
public:
    virtual ~Desktop() = default;

    /// Throws if the display cannot be reached.
    virtual std::unique_ptr<ProgramWindow> open(WindowId window) = 0;

    /// Sleeps until something may have happened, wake() has been called, or the deadline.
    virtual void wait(Deadline deadline) = 0;
    virtual void wake() = 0;

    /// They work while a window that is open here has the keyboard.
    virtual void set_hotkeys(const Hotkeys& hotkeys) = 0;
    virtual std::vector<Action> take_actions() = 0;

    virtual void disconnect() = 0;
};

}  // namespace stereoshim
