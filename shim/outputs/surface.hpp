#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "shim/buffers/share_group.hpp"
#include "shim/outputs/layout.hpp"

/// The window system as the presenter sees it. All but Desktop::wake run on its thread.
namespace stereoshim {

using WindowId = std::uintptr_t;

/// Something that the presenter draws on.
class Surface {
public:
    /// What has happened to it, in order of weight.
    enum class Change { none, moved, exposed, destroyed };

    virtual ~Surface() = default;

    /// Since the last call.
    virtual Change take_change() = 0;

    /// Empty while there is nothing to see.
    virtual std::optional<Placement> placement() = 0;

    /// Replaces its context with one in the anchor's share group. Throws if it cannot.
    virtual void join(Anchor& anchor) = 0;

    /// False if the surface has gone.
    virtual bool make_current() = 0;

    /// Puts the drawing on the screen. With no interval, it waits as the driver does by default.
    virtual void swap(std::optional<int> interval) = 0;
};

/// The presenter's own connection to the display.
class Desktop {
public:
    virtual ~Desktop() = default;

    /// Throws if the display cannot be reached.
    virtual std::unique_ptr<Surface> open(WindowId window) = 0;

    /// Sleeps until a surface may have changed, or until wake() has been called.
    virtual void wait() = 0;
    virtual void wake() = 0;

    virtual void disconnect() = 0;
};

}  // namespace stereoshim
