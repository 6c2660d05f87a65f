#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <vector>

#include "shim/layout/layout.hpp"
#include "shim/support/shared_bytes.hpp"
#include "shim/timing/field_clock.hpp"

/// The windows that the presenter draws in. It uses them on its own thread alone.
namespace stereoshim {

/// A surface has gone while we were drawing. The news of it will follow.
struct SurfaceGone : std::runtime_error {
    SurfaceGone() : std::runtime_error("the window has gone") {}
};

/// Takes a surface's pictures from memory, without GL.
class PixelOutput {
public:
    virtual ~PixelOutput() = default;

    /// Whether the display reads our memory itself, which is fast enough for every frame.
    [[nodiscard]] virtual bool shares_memory() const = 0;
    /// Where to write the next picture, as BGRA. Throws if there is no memory for it.
    virtual Pixels begin(Size size) = 0;
    /// What holds that picture. Null unless the display shares it.
    [[nodiscard]] virtual SharedBytes memory() const = 0;
    /// Frees it. What is on the screen stays there.
    virtual void free_picture() = 0;
    /// Returns when that picture is on the screen.
    virtual void show() = 0;
    /// The same where only this part is new. More may be shown.
    virtual void show_part(const Rect& /*part*/) { show(); }
    /// Has the display store it, in place of the slot's last one. What is queued stays as it was.
    virtual void keep(int slot) = 0;
    /// Shows a stored picture in this field, or else in the next one of the same parity. It takes
    /// the place of one that is queued for that field. Only for windows of our own.
    virtual void queue(int slot, Field field) = 0;
};

/// A GL context of the presenter's on a surface. It shares with no other.
class GlOutput {
public:
    virtual ~GlOutput() = default;

    /// False if the surface has gone.
    virtual bool make_current() = 0;
    [[nodiscard]] virtual bool is_double_buffered() const = 0;
    /// Puts the drawing on the screen. With no interval, it waits as the driver does by default.
    virtual void swap(std::optional<int> interval) = 0;
    /// False if a swap shows at once, whatever the interval.
    [[nodiscard]] virtual bool waits_for_refresh() const = 0;
    /// Swaps in this field where the driver can be told so, and else in the next.
    virtual void swap_in(Field /*field*/) { swap(1); }
};

/// Tells when the monitor under a surface refreshes.
class RefreshSource {
public:
    virtual ~RefreshSource() = default;

    [[nodiscard]] virtual const char* name() const = 0;
    /// Since the last call. Desktop::wait returns when there are more.
    virtual std::vector<Refresh> take() = 0;
};

class Surface {
public:
    /// What has happened to it, in order of weight. The pointer's coming and going count as moves.
    enum class Change { none, moved, exposed, destroyed };

    virtual ~Surface() = default;

    /// Since the last call.
    virtual Change take_change() = 0;
    /// These two are null if the surface cannot be drawn in that way.
    virtual std::unique_ptr<PixelOutput> open_pixel_output() { return nullptr; }
    virtual std::unique_ptr<GlOutput> open_gl_output() = 0;
    /// `gl` is the surface's output, if it has one. Null if the display reports no refreshes.
    virtual std::unique_ptr<RefreshSource> watch_refreshes(GlOutput* gl) = 0;
};

/// A window of our own, which takes no focus and no clicks.
class OwnSurface : public virtual Surface {
public:
    enum class Kind { pixels, gl, quad_buffers };

    /// It is hidden until then.
    virtual void reveal() = 0;
    virtual void resize(Size size) = 0;
    /// What lies under it shows in these areas of it, where the system can do that.
    virtual void leave_open(const std::vector<Rect>& /*areas*/) {}
};

}  // namespace stereoshim
