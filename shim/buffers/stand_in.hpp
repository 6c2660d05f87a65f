#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "shim/buffers/accumulation.hpp"
#include "shim/buffers/buffer_store.hpp"
#include "shim/buffers/eye_source.hpp"

namespace stereoshim {

/// A window or pbuffer of the program's, as the program's own threads see it.
class Drawable {
public:
    virtual ~Drawable() = default;

    /// Asks the window system. Empty if the drawable is gone.
    virtual std::optional<Size> size() = 0;

    /// Throws if pairs cannot be shown here.
    virtual void show(const EyePair& pair, Completion completion) = 0;
    virtual void wait_until_shown() = 0;
    virtual void set_swap_interval(int interval) = 0;
};

/// Where drawing goes. Both eyes of a quad buffer share one depth and stencil buffer.
struct EyeTarget {
    std::vector<std::vector<ImageRef>> colors;  ///< For each fragment output.
    ImageRef depth_stencil;
    std::uint64_t revision = 0;
};

/// What a command reads from. A multisampled framebuffer object allows only blits.
enum class Reading { samples, resolved_color, resolved_all };

struct ReadSource {
    ImageRef color;
    ImageRef depth_stencil;
    std::uint64_t revision = 0;
};

/// The stereo default framebuffer of one drawable, common to all contexts and threads.
class StandIn : public std::enable_shared_from_this<StandIn> {
public:
    StandIn(const PixelFormat& format, std::shared_ptr<Drawable> drawable);

    [[nodiscard]] const PixelFormat& format() const { return format_; }
    [[nodiscard]] Drawable& drawable() const { return *drawable_; }

    /// Null where the program draws both eyes itself.
    [[nodiscard]] EyeSource* eye_source() const { return given_up_ ? nullptr : eye_source_.get(); }
    /// Hold it while using the eye source.
    [[nodiscard]] std::unique_lock<std::recursive_mutex> lock() const {
        return std::unique_lock(mutex_);
    }

    /// While it stays the same, what target() and source() returned still holds.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    EyeTarget target(Workbench& bench, const std::vector<BufferSet>& outputs, Coverage coverage);
    ReadSource source(Workbench& bench, Buffer buffer, Reading reading);
    ImageRef spare(Workbench& bench, const ImageFormat& format);
    ImageRef depth_stencil(Workbench& bench);
    Size size(Workbench& bench);
    /// As the last command that was prepared found it.
    [[nodiscard]] Spread spread() const;

    /// Runs `work` on the accumulation buffer.
    void accumulate(Workbench& bench, const std::function<void(Accumulation&)>& work);

    /// Has the size checked before the next drawing, if `reach` lies outside it.
    void suspect_resize(std::optional<Size> reach = std::nullopt);

    /// Each returns the new front pair.
    EyePair swap(Workbench& bench);
    EyePair copy_to_front(Workbench& bench, const Rect& area);
    EyePair flush(Workbench& bench);
    [[nodiscard]] bool front_is_unshown() const { return front_is_unshown_; }

    [[nodiscard]] std::int64_t swaps() const { return swaps_; }

    /// A context that can use it has been made current, with the drawable at this binding point.
    void note_use(GLenum target, const gl::Capabilities& capabilities);
    /// Until then, and after it has given up, the drawable is the driver's.
    [[nodiscard]] bool is_used() const { return used_ && !given_up_; }

    /// Another context may come next, and must find the drawing of this one complete.
    void note_release(Workbench& bench);

    /// The group that stores the contents; null if none does.
    [[nodiscard]] std::shared_ptr<ShareGroup> home() const;
    /// Takes the contents out of a group that is about to lose its last context.
    void move_out_of(const ShareGroup& group);

    /// From now on the program draws its left eye straight into the driver's window.
    void give_up(const std::string& reason);
    [[nodiscard]] bool has_given_up() const { return given_up_; }

private:
    void settle(Workbench& bench);
    void park();
    EyePair complete(Workbench& bench, const std::function<void()>& change_front);
    EyePair front_pair(Workbench& bench);

    const PixelFormat format_;
    const std::shared_ptr<Drawable> drawable_;
    std::atomic<std::uint64_t> revision_ = 1;
    std::atomic<bool> front_is_unshown_ = false;
    std::atomic<std::int64_t> swaps_ = 0;
    std::atomic<bool> used_ = false;
    std::atomic<bool> given_up_ = false;

    mutable std::recursive_mutex mutex_;
    std::shared_ptr<ShareGroup> home_;
    BufferStore store_;
    Accumulation accumulation_;
    std::shared_ptr<Fence> released_;
    bool size_is_known_ = false;
    bool drawn_apart_ = false;
    std::unique_ptr<EyeSource> eye_source_;
};

}  // namespace stereoshim
