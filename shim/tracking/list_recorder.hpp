#pragma once

#include <functional>
#include <vector>

#include "shim/tracking/list_table.hpp"

namespace stereoshim {

/// Splits the display list that a context is compiling into a script.
class ListRecorder {
public:
    explicit ListRecorder(ListTable& table) : table_(table) {}

    /// A sorted list is also split wherever its content changes kind. A source then sees the state
    /// that each piece is drawn with, and can repeat the drawing without the changes of state.
    void begin(GLuint list, GLenum mode, bool sorted);
    void end();

    /// True while the driver puts commands in a list.
    [[nodiscard]] bool is_recording() const { return list_ != 0 && !paused_; }
    [[nodiscard]] bool is_sorting() const { return is_recording() && sorted_; }
    /// False while commands only go into a list.
    [[nodiscard]] bool executes() const { return !is_recording() || mode_ != GL_COMPILE; }
    [[nodiscard]] GLuint list() const { return list_; }

    /// Appends a command of ours, and runs it if the list's mode says so.
    void record(const ListCommand& command);

    /// Mesa's time grows with the square of its count of small lists. So we keep the changes of
    /// state around a segment ourselves, where they would need segments of their own.
    enum class Change { independent_of_attributes, other };
    [[nodiscard]] bool can_defer(Change change) const;
    void defer(Change change, ListCommand command);
    /// Call before the driver gets any other command.
    void note_command() {
        if (is_sorting()) use_segment(Use::commands);
    }

    /// Call before the driver gets a command of this content.
    void admit(const Content& content);
    /// Of the segment that is being compiled. Null unless it is sorted or caught.
    Content* open_content(bool for_attribute = false);

    /// Between these, commands take effect at once and stay out of the list.
    void pause();
    void resume();

    /// Compiles the commands between these into a segment, unrun, for `play` to call.
    void begin_catching(const Content& content);
    void end_catching(const std::function<void(const Segment&)>& play);
    [[nodiscard]] bool is_catching() const { return catching_; }

    /// Pairs glPushAttrib with glPopAttrib: a pop must be a command unless its push was not one.
    void note_push(bool is_command) { pushes_.push_back(is_command); }
    bool pop_is_command();

private:
    enum class Use { none, attributes, commands };

    void open(GLuint name, GLenum mode);
    [[nodiscard]] bool only_sorts() const { return is_sorting() && mode_ == GL_COMPILE; }
    [[nodiscard]] bool may_precede_segment(Change change) const;
    void use_segment(Use use);
    Segment& open_segment() { return std::get<Segment>(script_.back()); }

    ListTable& table_;
    GLuint list_ = 0;
    GLenum mode_ = GL_NONE;
    bool sorted_ = false;
    bool paused_ = false;
    bool catching_ = false;
    ListScript script_;
    Use use_ = Use::none;                ///< Of the open segment.
    std::vector<ListCommand> deferred_;  ///< They come after it.
    std::vector<bool> pushes_;
};

}  // namespace stereoshim
