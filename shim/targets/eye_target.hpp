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
};

/// An EyeTarget while the current context draws to it.
class BoundTarget {
public:
    virtual ~BoundTarget() = default;

    [[nodiscard]] virtual Context& context() const = 0;
    [[nodiscard]] virtual EyeTarget& target() const = 0;
    /// The buffers that the program has selected for each fragment output.
    [[nodiscard]] virtual const std::vector<BufferSet>& outputs() const = 0;

    /// Binds the selected buffers for the next command.
    virtual void prepare_to_draw(Coverage coverage) = 0;
    /// True if the first fragment output then has several images to reach.
    [[nodiscard]] virtual bool fans_out() const = 0;
    /// Binds just these, until the next command is prepared.
    virtual void attach_alone(const ImageRef& color, const ImageRef& depth_stencil) = 0;
    /// Runs GL commands of our own. If they fail, the target gives up on stereo.
    virtual void work(const ImageTask& task) = 0;
};

}  // namespace stereoshim
