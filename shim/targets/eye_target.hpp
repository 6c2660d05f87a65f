#pragma once

#include <cstdint>
#include <vector>

#include "shim/targets/buffer_names.hpp"
#include "shim/targets/eye_atlas.hpp"
#include "shim/tracking/context.hpp"

namespace stereoshim {

/// How much of its colour buffers a command replaces.
enum class Coverage { partial, total };

/// What a command reads from. A multisampled framebuffer object allows only blits.
enum class Reading { samples, resolved_color, resolved_all };

/// Where drawing goes. Both eyes of a quad buffer share one depth and stencil buffer.
struct DrawAttachments {
    std::vector<std::vector<ImageRef>> colors;  ///< For each fragment output.
    ImageRef depth_stencil;
    std::uint64_t revision = 0;
};

struct ReadAttachments {
    ImageRef color;
    ImageRef depth_stencil;
    std::uint64_t revision = 0;
};

/// A framebuffer that can be drawn for each eye: its images, and where each eye lies in them.
class EyeTarget {
public:
    virtual ~EyeTarget() = default;

    [[nodiscard]] virtual const PixelFormat& format() const = 0;
    /// Each eye's origin and clip, as the last command that was prepared found them.
    [[nodiscard]] virtual EyeAtlas atlas() const = 0;
    virtual Size size(ImageOps& ops) = 0;

    virtual DrawAttachments for_drawing(ImageOps& ops, const std::vector<BufferSet>& outputs,
                                        Coverage coverage) = 0;
    virtual ReadAttachments for_reading(ImageOps& ops, Buffer buffer, Reading reading) = 0;
    /// Null if the format has none.
    virtual ImageRef depth_stencil(ImageOps& ops) = 0;
    /// An image of the same size as the others, with undefined contents.
    virtual ImageRef spare(ImageOps& ops, const ImageFormat& format) = 0;
    /// The image that holds the right eye of one of the above, at the atlas's right origin.
    [[nodiscard]] virtual ImageRef right_eye_of(const ImageRef& image) const { return image; }
};

/// An EyeTarget while the current context draws to it.
class BoundTarget {
public:
    virtual ~BoundTarget() = default;

    [[nodiscard]] virtual Context& context() const = 0;
    [[nodiscard]] virtual EyeTarget& target() const = 0;
    /// The buffers that the program has selected for each fragment output.
    [[nodiscard]] virtual const std::vector<BufferSet>& outputs() const = 0;

    /// False for a framebuffer object of the program's.
    [[nodiscard]] virtual bool is_window() const = 0;
    [[nodiscard]] bool can_read_depths() const {
        const gl::Capabilities& capabilities = context().capabilities();
        return capabilities.depth_reads && !(capabilities.is_es && target().format().depth > 24);
    }
    /// Whether we can read its colours and depths into memory, and write them back.
    [[nodiscard]] virtual bool can_reproject() const = 0;

    /// Whether it keeps a right eye beside the program's picture, which every command must reach.
    [[nodiscard]] virtual bool has_right_eye() const = 0;
    /// Gives it one if it can, for a picture of this size.
    virtual bool split_eyes(Size shape) = 0;
    /// Binds that eye for the length of `state`. It lies at the atlas's right origin.
    virtual void enter_right_eye(gl::BorrowedState& state) = 0;

    /// For one draw that goes to both eyes and reads neither. Returns where they lie for the length
    /// of `state`, which may be a quicker place than usual.
    virtual EyeAtlas batch(gl::BorrowedState& /*state*/) { return target().atlas(); }
    /// A part of the scene has to be drawn without that.
    virtual void rule_out_batches() {}

    /// Binds the selected buffers for the next command.
    virtual void prepare_to_draw(Coverage coverage) = 0;
    /// True if the first fragment output then has several images to reach.
    [[nodiscard]] virtual bool fans_out() const = 0;
    /// Binds just these, until the next command is prepared. Only a target that fans out or has a
    /// double atlas is asked to.
    virtual void attach_alone(const ImageRef& /*color*/, const ImageRef& /*depth_stencil*/) {}
    /// Runs GL commands of our own. If they fail, the target gives up on stereo.
    virtual void work(const ImageTask& task) = 0;
};

}  // namespace stereoshim
