#pragma once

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

    /// The callee of a nested call may be redefined later to hold a script, which only a command
    /// would notice. Lists that direct a frame make few calls and lists of geometry make
    /// thousands, so this is true for the first few.
    bool can_afford_nested_call();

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
    int nested_calls_ = 0;
    std::vector<bool> pushes_;
};

}  // namespace stereoshim
