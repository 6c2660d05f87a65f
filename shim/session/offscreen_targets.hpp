#pragma once

#include <memory>
#include <optional>

#include "shim/session/eye_choice.hpp"
#include "shim/session/session.hpp"
#include "shim/targets/program_framebuffer.hpp"

namespace stereoshim {

/// The framebuffer that a call names; empty if it means the one that is bound.
using NamedFramebuffer = std::optional<GLuint>;

/// Follows one context through the program's own framebuffer objects, and has its commands reach
/// both of their eyes.
class OffscreenTargets {
public:
    explicit OffscreenTargets(Context& context) : context_(context) {}

    /// Its source takes the drawing. With a null session, the context gets a source of its own.
    void bind(std::shared_ptr<Session> session) { session_ = std::move(session); }
    void leave();
    /// False for most programs, whose framebuffer objects we then never look at.
    bool are_followed();

    /// A binding, an attachment or a selection of buffers may have changed.
    void note_change() { draw_.read_at = read_.read_at = std::nullopt; }
    /// Call before the program deletes an image, or gives it new storage.
    void let_go_of(ObjectName image);
    /// Lets go of a name of ours that the program wants.
    void vacate(GLuint framebuffer);
    /// Finishes our work in the framebuffer that was last drawn to. Call before its images are
    /// used.
    void settle();

    /// Less than settling: the program may then read and write its images, and go on drawing.
    void end_batch() { draw_.framebuffer.end_batch(); }

    ProgramFramebuffer& for_drawing(NamedFramebuffer named = {}) { return follow(draw_, named); }
    ProgramFramebuffer& for_reading(NamedFramebuffer named = {}) { return follow(read_, named); }
    /// For glDrawBuffer. False if the driver must have the name.
    bool choose_eye(NamedFramebuffer named, GLenum name);
    EyeChoice& choice() { return choice_; }

    void draw(const Draw& draw);
    /// Has each command write its eye of the target, which gets a right eye if it needs one.
    /// `shape` is the size of a picture whose eyes differ, and is otherwise empty.
    void write_each_eye(ProgramFramebuffer& target, std::optional<Size> shape, const Command& left,
                        const Command& right);

    /// Calls tell(source), if there is one that draws a right eye. Returns whether there is.
    template <class Tell>
    bool tell_source(const Tell& tell) {
        EyeSource* source = choice_.makes_stereo() ? nullptr : this->source();
        if (!source) return false;
        const auto lock =
            session_ ? session_->stand_in()->lock() : std::unique_lock<std::recursive_mutex>();
        tell(*source);
        return true;
    }

private:
    struct Port {
        const GLenum binding;
        ProgramFramebuffer framebuffer;
        std::optional<std::uint64_t> read_at{};  ///< The revision of the twins. Empty if in doubt.
    };

    EyeSource* source();
    ProgramFramebuffer& follow(Port& port, NamedFramebuffer named);
    void draw_without_camera(ProgramFramebuffer& target, const Draw& draw);

    Context& context_;
    Port draw_{GL_DRAW_FRAMEBUFFER, {context_, GL_DRAW_FRAMEBUFFER}};
    Port read_{GL_READ_FRAMEBUFFER, {context_, GL_READ_FRAMEBUFFER}};
    EyeChoice choice_;
    std::shared_ptr<Session> session_;
    std::unique_ptr<EyeSource> own_source_;
    bool is_settled_ = true;
    bool has_drawn_ = false;  ///< Since the context was made current.
};

}  // namespace stereoshim
