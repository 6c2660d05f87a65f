#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "shim/targets/attachments.hpp"
#include "shim/targets/draw_batch.hpp"
#include "shim/targets/eye_target.hpp"

namespace stereoshim {

inline constexpr GLbitfield all_buffers =
    GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT;

/// Runs GL commands of ours on twins. If they fail, all twins go, and the program is shown flat.
void work_on_twins(Context& context, const ImageTask& task);

/// The framebuffer object that the program has at one binding point. Its images are the left eye,
/// and their twins are attached to a framebuffer object of ours.
class ProgramFramebuffer final : public BoundTarget, public EyeTarget {
public:
    /// `binding` is GL_DRAW_FRAMEBUFFER or GL_READ_FRAMEBUFFER.
    ProgramFramebuffer(Context& context, GLenum binding) : context_(context), binding_(binding) {}

    [[nodiscard]] const Attachments& attachments() const { return attachments_; }
    void follow(Attachments attachments);
    /// Catches up with the images' storage and twins, which any context may have changed.
    void refresh();
    /// Deletes our framebuffer object, which keeps the twins that are attached to it alive.
    void release();
    [[nodiscard]] GLuint right_framebuffer() const { return right_framebuffer_; }
    /// Lets go of a name of ours that the program wants.
    void vacate(GLuint framebuffer);
    /// Call before a clear of colour that replaces all of these buffers. True if a batch has taken
    /// it.
    bool begin_picture(GLbitfield replaced, const Command& clear);
    /// Has the program's images and their twins hold all that has been drawn.
    void end_batch();
    /// Follows nothing, and frees what it kept for these images.
    void forget();

    /// False for faces of cubes, layers, smaller levels, and formats that we cannot copy.
    [[nodiscard]] bool can_have_twins() const { return can_have_twins_; }
    [[nodiscard]] bool has_attached(ObjectName object) const;
    /// Of the images behind these bits of a mask.
    [[nodiscard]] std::vector<TwinRef> twins(GLbitfield buffers) const;
    /// For images that are about to be the same in both eyes.
    void remove_twins(GLbitfield buffers);

    [[nodiscard]] Context& context() const override { return context_; }
    [[nodiscard]] EyeTarget& target() const override { return target_; }
    /// Each has the bit of its own index.
    [[nodiscard]] const std::vector<BufferSet>& outputs() const override { return outputs_; }
    [[nodiscard]] bool is_window() const override { return false; }
    [[nodiscard]] bool can_reproject() const override;
    [[nodiscard]] bool has_right_eye() const override;
    bool split_eyes(Size shape) override;
    void enter_right_eye(gl::BorrowedState& state) override;
    EyeAtlas batch(gl::BorrowedState& state) override;
    void rule_out_batches() override { batch_.rule_out(); }
    void prepare_to_draw(Coverage /*coverage*/) override { end_batch(); }
    [[nodiscard]] bool fans_out() const override { return false; }
    void work(const ImageTask& task) override;

    [[nodiscard]] const PixelFormat& format() const override { return format_; }
    [[nodiscard]] EyeAtlas atlas() const override { return {size_}; }
    Size size(ImageOps& /*ops*/) override { return size_; }
    DrawAttachments for_drawing(ImageOps& ops, const std::vector<BufferSet>& outputs,
                                Coverage coverage) override;
    ReadAttachments for_reading(ImageOps& ops, Buffer buffer, Reading reading) override;
    ImageRef depth_stencil(ImageOps& /*ops*/) override;
    ImageRef spare(ImageOps& ops, const ImageFormat& format) override {
        return ops.create(size_, format);
    }
    [[nodiscard]] ImageRef right_eye_of(const ImageRef& image) const override;

private:
    struct Slot {
        Attachment attachment;
        ImageRef image;  ///< Null unless it could have a twin.
        TwinRef twin;
    };

    [[nodiscard]] TwinTable& table() const { return context_.group()->twins(); }
    [[nodiscard]] ImageRef image_at(GLenum point) const;
    void describe_images();
    [[nodiscard]] std::vector<GLenum> attached_buffers() const;
    void bind_right_framebuffer(gl::BorrowedState& state, std::optional<GLuint> bound);
    void attach_right_eyes();
    bool right_eye_is_complete();
    void open_batch(Coverage coverage);
    [[nodiscard]] bool is_split() const;

    Context& context_;
    EyeTarget& target_ = *this;
    const GLenum binding_;
    Attachments attachments_;
    std::optional<std::uint64_t> described_at_;  ///< The revision of the twins.
    std::vector<Slot> slots_;
    std::vector<BufferSet> outputs_;
    PixelFormat format_;
    Size size_{1, 1};
    Size shape_;  ///< The largest since the attachments changed.
    bool can_have_twins_ = false;
    DrawBatch batch_;
    bool is_drawing_in_batch_ = false;
    GLuint right_framebuffer_ = 0;
    std::uint64_t attached_at_ = 0;  ///< The count of our objects' renamings.
};

}  // namespace stereoshim
