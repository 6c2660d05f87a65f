#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "shim/targets/destination_alpha.hpp"
#include "shim/targets/stand_in.hpp"

namespace stereoshim {

/// One context's view of framebuffer 0 while a stand-in is current on it.
///
/// The program's binding of 0 reaches the driver unchanged. A framebuffer object of ours takes its
/// place only when a command draws or reads, and steps aside whenever the driver's own window
/// gives the right answer or error.
class DefaultFramebuffer final : public BoundTarget {
public:
    /// One of the two binding points.
    class Port {
    public:
        Port(GLenum target, GLenum binding) : target_(target), binding_(binding) {}

        /// The stand-in that is current here, whatever the program has bound.
        [[nodiscard]] const std::shared_ptr<StandIn>& stand_in() const { return stand_in_; }
        /// A stand-in is current here, and the program has framebuffer 0 bound.
        [[nodiscard]] bool is_active() const { return stand_in_ && program_binding_ == 0; }
        /// Whether a call means the stand-in, if it names this framebuffer or else none.
        [[nodiscard]] bool is_meant_by(std::optional<GLuint> named) const {
            return stand_in_ && named.value_or(program_binding_) == 0;
        }
        [[nodiscard]] GLuint program_binding() const { return program_binding_; }
        /// The name that the driver has for the stand-in.
        [[nodiscard]] GLuint framebuffer() const { return framebuffer_; }

    private:
        friend class DefaultFramebuffer;

        void substitute(GLuint framebuffer);
        void step_aside();
        void attach(const std::vector<ImageRef>& colors, const ImageRef& depth_stencil);

        GLenum target_;
        GLenum binding_;
        std::shared_ptr<StandIn> stand_in_;
        GLuint program_binding_ = 0;
        GLuint framebuffer_ = 0;
        GLuint substitute_ = 0;  ///< What we have bound in place of the program's binding.
        std::size_t color_count_ = 0;
        std::optional<std::uint64_t> attached_at_;  ///< The stamp that the attachments are for.
    };

    explicit DefaultFramebuffer(Context& context) : context_(context) {}

    /// Either may be null, for a drawable of the driver's.
    void enter(std::shared_ptr<StandIn> draw, std::shared_ptr<StandIn> read);
    void leave();

    [[nodiscard]] const Port& draw() const { return draw_; }
    [[nodiscard]] const Port& read() const { return read_; }
    [[nodiscard]] bool is_in_use() const { return draw_.stand_in_ || read_.stand_in_; }

    void note_bindings_changed();
    /// Binds the driver's window wherever the program believes 0 to be.
    void step_aside();
    /// Takes it away again, also from a port that the command does not use. Mesa resizes the
    /// buffers of a window that is bound at all, and under Wine the presenter draws in those.
    void cover_window();
    /// Lets go of a name of ours that the program wants.
    void vacate(GLuint framebuffer);

    [[nodiscard]] const DrawSelection& draw_selection() const { return draw_selection_; }
    [[nodiscard]] const ReadSelection& read_selection() const { return read_selection_; }
    void select(DrawSelection selection);
    void select(const ReadSelection& selection);

    /// What glPushAttrib and glPopAttrib do with the selections. Call them before the driver's.
    void push_selections(GLbitfield mask);
    void pop_selections();

    [[nodiscard]] Context& context() const override { return context_; }
    [[nodiscard]] StandIn& target() const override { return *draw_.stand_in_; }
    [[nodiscard]] const std::vector<BufferSet>& outputs() const override {
        return draw_selection_.outputs;
    }
    [[nodiscard]] bool is_window() const override { return true; }
    [[nodiscard]] bool can_reproject() const override {
        return can_read_depths() && !(context_.capabilities().is_es && target().format().samples);
    }
    [[nodiscard]] bool has_right_eye() const override { return target().atlas().is_double(); }
    bool split_eyes(Size /*shape*/) override { return has_right_eye(); }
    void enter_right_eye(gl::BorrowedState& /*state*/) override {}
    void prepare_to_draw(Coverage coverage) override;
    [[nodiscard]] bool fans_out() const override { return fans_out_; }
    void attach_alone(const ImageRef& color, const ImageRef& depth_stencil) override;
    void work(const ImageTask& task) override { work_on(draw_, task); }

    void prepare_to_read(Reading reading);
    /// Has the next command read from a copy of the colours in an area, or of depth and stencil.
    void prepare_to_read_copy(const Rect& area, bool of_color);

private:
    struct Pushed {
        GLint stack_depth = 0;
        std::optional<DrawSelection> draw;
        std::optional<ReadSelection> read;
    };

    [[nodiscard]] std::uint64_t stamp(std::uint64_t revision) const {
        return revision + context_.group()->objects().renamings() + DestinationAlpha::may_be_used();
    }
    void release(Port& port);
    /// False if the task failed, and the port's stand-in has given up.
    bool work_on(const Port& port, const ImageTask& task);
    /// The fast way to prepare a command. False if the attachments must be made again.
    bool resume(Port& port);
    void attach_for_drawing(ImageOps& ops, Coverage coverage);
    void attach_for_reading(ImageOps& ops, Reading reading);
    void attach_copy(ImageOps& ops, const Rect& area, bool of_color);
    void finish_attaching(Port& port, std::optional<std::uint64_t> revision);

    Context& context_;
    Port draw_{GL_DRAW_FRAMEBUFFER, GL_DRAW_FRAMEBUFFER_BINDING};
    Port read_{GL_READ_FRAMEBUFFER, GL_READ_FRAMEBUFFER_BINDING};
    bool has_selections_ = false;
    DrawSelection draw_selection_;
    ReadSelection read_selection_;
    Reading reading_ = Reading::samples;
    bool fans_out_ = false;
    std::vector<Pushed> pushed_;
};

}  // namespace stereoshim
