#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <string>

#include "shim/images/eye_pair.hpp"
#include "shim/targets/accumulation.hpp"
#include "shim/targets/buffer_store.hpp"
#include "shim/targets/eye_target.hpp"
#include "shim/tracking/drawable.hpp"

namespace stereoshim {

/// The stereo default framebuffer of one drawable, common to all contexts and threads.
class StandIn : public EyeTarget, public ImageOwner, public std::enable_shared_from_this<StandIn> {
public:
    /// With `holds_right_eye`, each image has room for a right eye beside the program's picture.
    StandIn(const PixelFormat& format, std::shared_ptr<Drawable> drawable, bool holds_right_eye)
        : format_(format), drawable_(std::move(drawable)), holds_right_eye_(holds_right_eye) {}

    [[nodiscard]] const PixelFormat& format() const override { return format_; }
    [[nodiscard]] EyeAtlas atlas() const override;
    Size size(ImageOps& ops) override;
    DrawAttachments for_drawing(ImageOps& ops, const std::vector<BufferSet>& outputs,
                                Coverage coverage) override;
    ReadAttachments for_reading(ImageOps& ops, Buffer buffer, Reading reading) override;
    ImageRef depth_stencil(ImageOps& ops) override;
    ImageRef spare(ImageOps& ops, const ImageFormat& format) override;

    /// Hold it across calls that belong together. It comes before the hidden context's lock.
    [[nodiscard]] std::unique_lock<std::recursive_mutex> lock() const {
        return std::unique_lock(mutex_);
    }
    /// While it stays the same, the attachments that were returned still hold.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    /// Runs `work` on the accumulation buffer.
    void accumulate(ImageOps& ops, const std::function<void(Accumulation&)>& work);
    /// Has the size checked before the next drawing, if this viewport hints at a new one.
    void note_viewport(const Rect& viewport);
    /// The images shrink to the program's own picture before the next drawing.
    void drop_right_eye();
    /// Has the size checked before the next drawing.
    void recheck_size();
    /// Of the drawable, which may be larger than the driver's largest image.
    [[nodiscard]] Size drawable_size() const;

    /// Copies an area of the back buffers to the front, or else all of them.
    void copy_back_to_front(ImageOps& ops, const std::optional<Rect>& area);
    EyePair front_pair(ImageOps& ops);
    /// Ends a frame.
    void publish(ImageOps& ops, EyePair& pair, Image::Publication publication);
    [[nodiscard]] bool front_is_unshown() const { return front_is_unshown_; }
    /// Of the commands that drew to the front buffers alone or to the back ones alone.
    [[nodiscard]] bool front_was_drawn_last() const { return front_was_drawn_last_; }

    /// A context that can use it has been made current, with the drawable at this binding point.
    void note_use(GLenum target, const gl::Capabilities& capabilities);
    /// Until then, and after it has given up, the drawable is the driver's.
    [[nodiscard]] bool is_used() const { return used_ && !given_up_; }
    /// Another context may come next, and must find the drawing of this one complete.
    void note_release(ImageOps& ops);

    /// The group that stores the contents; null if none does.
    [[nodiscard]] std::shared_ptr<ShareGroup> home() const;
    void save_images_from(const ShareGroup& group) noexcept override;

    /// From now on the program draws its left eye straight into the driver's window.
    void give_up(const std::exception& error);
    /// After it has given up, because the driver's window may need the memory.
    void free_storage();
    [[nodiscard]] bool has_given_up() const { return given_up_; }

private:
    /// Brings the contents into the current share group, at the drawable's present size.
    void update_storage(ImageOps& ops);
    void move_to_memory();

    const PixelFormat format_;
    const std::shared_ptr<Drawable> drawable_;
    std::atomic<std::uint64_t> revision_ = 1;
    std::atomic<bool> front_is_unshown_ = false;
    std::atomic<bool> front_was_drawn_last_ = false;
    std::atomic<bool> used_ = false;
    std::atomic<bool> given_up_ = false;

    mutable std::recursive_mutex mutex_;
    std::shared_ptr<ShareGroup> home_;
    BufferStore store_;
    Accumulation accumulation_;
    std::shared_ptr<Fence> released_;
    bool holds_right_eye_;
    Size drawable_size_{1, 1};
    bool size_is_known_ = false;
    bool drawn_apart_ = false;
};

}  // namespace stereoshim
