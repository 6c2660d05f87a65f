#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "shim/buffers/stand_in.hpp"

namespace stereoshim {

/// One context's view of framebuffer 0 while a stand-in is current on it.
///
/// The program's binding of 0 reaches the driver unchanged. A framebuffer object of ours takes its
/// place only when a command draws or reads, and steps aside whenever the driver's own window
/// gives the right answer or error.
class DefaultFramebuffer {
public:
    /// One of the two binding points.
    class Port {
    public:
        Port(GLenum target, GLenum binding) : target_(target), binding_(binding) {}

        /// The stand-in that is current here, whatever the program has bound.
        [[nodiscard]] const std::shared_ptr<StandIn>& stand_in() const { return stand_in_; }
        /// A stand-in is current here, and the program has framebuffer 0 bound.
        [[nodiscard]] bool is_active() const { return stand_in_ && program_binding_ == 0; }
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

    explicit DefaultFramebuffer(ObjectNames& objects) : objects_(objects) {}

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

    /// The fast way to prepare a command. False if it takes attach_for_drawing() or _reading().
    bool resume_drawing();
    bool resume_reading(Reading reading);
    void attach_for_drawing(Workbench& bench, Coverage coverage);
    void attach_for_reading(Workbench& bench, Reading reading);
    void attach_copy(Workbench& bench, const Rect& area, bool of_color);

    /// True if the first fragment output has several images to reach.
    [[nodiscard]] bool fans_out() const { return fans_out_; }
    /// Attaches just one of those, until the next command is prepared.
    void attach_alone(const ImageRef& color, const ImageRef& depth_stencil);

private:
    struct Pushed {
        GLint stack_depth = 0;
        std::optional<DrawSelection> draw;
        std::optional<ReadSelection> read;
    };

    [[nodiscard]] std::uint64_t stamp(std::uint64_t revision) const {
        return revision + objects_.renamings();
    }
    void release(Port& port);
    bool resume(Port& port);
    void finish_attaching(Port& port, std::optional<std::uint64_t> revision);

    ObjectNames& objects_;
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
