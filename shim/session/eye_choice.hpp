#pragma once

#include <map>
#include <optional>
#include <utility>

#include "shim/layout/layout.hpp"
#include "shim/targets/buffer_names.hpp"

namespace stereoshim {

/// A program's own quad-buffer mode, inside a toolkit that has bound a framebuffer object in the
/// window's place. The program chooses its eyes there as it would in a window.
class EyeChoice {
public:
    /// For glDrawBuffer on that framebuffer. False if the name is the driver's to take or refuse.
    /// `has_source` says that the program is taken to be mono until it chooses a right buffer.
    bool take(GLuint framebuffer, GLenum name, bool has_source) {
        const bool is_right = left_counterpart(name) != name;
        const bool is_left = name == GL_BACK_LEFT || name == GL_FRONT_LEFT || name == GL_LEFT;
        const bool is_both = name == GL_BACK || name == GL_FRONT || name == GL_FRONT_AND_BACK;
        has_chosen_right_ |= is_right;
        has_ever_chosen_right_ |= is_right;
        const bool is_taken = is_left || is_right || (is_both && makes_stereo());
        if (!is_taken && framebuffer != framebuffer_) return false;
        const bool is_one_eye = is_right || (is_left && (!has_source || makes_stereo()));
        framebuffer_ = framebuffer;
        eye_ = is_one_eye ? std::optional(is_right ? right_eye : left_eye) : std::nullopt;
        has_chosen_left_ |= eye_ == left_eye;
        return is_taken;
    }

    /// Call these before the driver's glPushAttrib of the colour buffer's state, and glPopAttrib.
    void push(int stack_depth) { pushed_[stack_depth + 1] = eye_; }
    void pop(int stack_depth) {
        if (const auto pushed = pushed_.extract(stack_depth)) eye_ = pushed.mapped();
    }

    [[nodiscard]] bool has_pushed() const { return !pushed_.empty(); }

    /// Empty if drawing goes to both.
    [[nodiscard]] std::optional<Eye> eye_in(GLuint framebuffer) const {
        return framebuffer == framebuffer_ ? eye_ : std::nullopt;
    }
    [[nodiscard]] bool is_in_use() const { return eye_ || makes_stereo(); }
    /// Then it needs no camera of ours.
    [[nodiscard]] bool makes_stereo() const { return has_chosen_right_ || chose_right_before_; }
    [[nodiscard]] bool has_ever_made_stereo() const { return has_ever_chosen_right_; }

    /// A toolkit releases the context after each frame. Returns the framebuffer in which the frame
    /// chose only the left eye, if it did. That is a mono picture.
    std::optional<GLuint> end_frame() {
        chose_right_before_ = std::exchange(has_chosen_right_, false);
        eye_.reset();
        pushed_.clear();
        const bool is_mono = std::exchange(has_chosen_left_, false) && !chose_right_before_;
        return is_mono ? std::optional(framebuffer_) : std::nullopt;
    }

private:
    GLuint framebuffer_ = 0;
    std::optional<Eye> eye_;
    std::map<int, std::optional<Eye>> pushed_;  ///< By the depth of the attribute stack.
    bool has_chosen_left_ = false;              ///< These two are of this frame.
    bool has_chosen_right_ = false;
    bool chose_right_before_ = false;
    bool has_ever_chosen_right_ = false;
};

}  // namespace stereoshim
