#pragma once

#include <functional>
#include <vector>

#include "shim/buffers/list_table.hpp"

namespace stereoshim {

/// Splits the display list that a context is compiling into a script.
class ListRecorder {
public:
    explicit ListRecorder(ListTable& table) : table_(table) {}

    void begin(GLuint list, GLenum mode);
    void end();

    /// True while the driver puts commands in a list.
    [[nodiscard]] bool is_recording() const { return list_ != 0 && !paused_; }
    /// False while commands only go into a list.
    [[nodiscard]] bool executes() const { return !is_recording() || mode_ != GL_COMPILE; }
    [[nodiscard]] GLuint list() const { return list_; }

    /// Appends a command of ours, and runs it if the list's mode says so.
    void record(const ListCommand& command);

    /// Between these, commands take effect at once and stay out of the list.
    void pause();
    void resume();

    /// Compiles the commands between these into a segment, unrun, for `play` to call.
    void begin_catching();
    void end_catching(const std::function<void(GLuint)>& play);
    [[nodiscard]] bool is_catching() const { return caught_ != 0; }

    /// Pairs glPushAttrib with glPopAttrib: a pop must be a command unless its push was not one.
    void note_push(bool is_command) { pushes_.push_back(is_command); }
    bool pop_is_command();

private:
    void open(GLuint segment);

    ListTable& table_;
    GLuint list_ = 0;
    GLenum mode_ = GL_NONE;
    bool paused_ = false;
    ListScript script_;
    GLuint caught_ = 0;
    std::vector<bool> pushes_;
};

}  // namespace stereoshim
