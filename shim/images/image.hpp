#pragma once

#include <memory>

#include "shim/images/fence.hpp"
#include "shim/images/pixel_format.hpp"
#include "shim/images/share_group.hpp"
#include "shim/support/geometry.hpp"

namespace stereoshim {

using ImageRef = std::shared_ptr<Image>;

/// The storage of one buffer: a texture or a renderbuffer.
class Image {
public:
    enum class Owner { us, program };

    Image(std::shared_ptr<ShareGroup> group, ObjectName object, Size size, ImageFormat format,
          Owner owner = Owner::us)
        : group_(std::move(group)),
          kind_(object.kind),
          name_(object.name),
          size_(size),
          format_(format),
          owner_(owner) {}
    /// One eye of a double atlas, which starts in that column. It has no storage of its own.
    Image(ImageRef atlas, int origin, Size size)
        : Image(atlas->group(), {atlas->kind_, 0}, size, atlas->format(), atlas->owner_) {
        atlas_ = std::move(atlas);
        origin_ = origin;
    }
    Image(const Image&) = delete;
    Image& operator=(const Image&) = delete;
    ~Image() {
        if (is_ours() && !is_part()) group_->objects().drop(object());
    }

    [[nodiscard]] bool is_ours() const { return owner_ == Owner::us; }
    [[nodiscard]] const std::shared_ptr<ShareGroup>& group() const { return group_; }
    [[nodiscard]] bool is_part() const { return atlas_ != nullptr; }
    [[nodiscard]] const Image& storage() const { return atlas_ ? *atlas_ : *this; }
    [[nodiscard]] Image& storage() { return atlas_ ? *atlas_ : *this; }
    [[nodiscard]] Rect in_storage(const Rect& area) const { return area.moved(origin_, 0); }
    [[nodiscard]] ObjectName object() const { return {kind_, storage().name_}; }
    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] const ImageFormat& format() const { return format_; }

    /// Fits a framebuffer object to images like this one. Only for one that has just been bound:
    /// Mesa 22 deadlocks if it still holds vertices for it.
    void orient(GLenum target) const {
        if (format_.top_down) {
            gl::FramebufferParameteri(target, GL_FRAMEBUFFER_FLIP_Y_MESA, GL_TRUE);
        }
    }

    /// Attaches it to the framebuffer object that is bound to `target`.
    void attach(GLenum target, GLenum attachment) const {
        if (kind_ == ObjectKind::texture) {
            gl::FramebufferTexture2D(target, attachment, format_.target(), object().name, 0);
        } else {
            gl::FramebufferRenderbuffer(target, attachment, GL_RENDERBUFFER, object().name);
        }
    }

    void trade_objects_with(Image& other) { other.name_ = name_.exchange(other.name_); }

    /// A single-sampled copy of a multisampled image, until the image is drawn to again.
    ImageRef resolved;
    /// Whether it is in a pair, until its lease has ended.
    enum class Publication {
        none,
        live,    ///< More may be drawn over it, as in a real front buffer. A clear goes elsewhere.
        frozen,  ///< Nothing may draw to it.
    } publication = Publication::none;
    mutable std::atomic<bool> has_been_mounted = false;
    /// Follows the last commands of a sink's that read it. The next lease waits for it.
    std::shared_ptr<Fence> last_read;

private:
    std::shared_ptr<ShareGroup> group_;
    ObjectKind kind_;
    std::atomic<GLuint> name_;
    Size size_;
    ImageFormat format_;
    Owner owner_;
    ImageRef atlas_;
    int origin_ = 0;
};

}  // namespace stereoshim
