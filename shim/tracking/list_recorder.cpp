#include "shim/tracking/list_recorder.hpp"

#include <algorithm>
#include <utility>

#include "shim/gl/state.hpp"

namespace stereoshim {

void ListRecorder::begin(GLuint list, GLenum mode, bool sorted) {
    list_ = list;
    mode_ = mode;
    sorted_ = sorted;
    pushes_.clear();
    open(table_.first_segment(list), mode);
}

void ListRecorder::end() {
    pause();
    paused_ = false;
    table_.define(std::exchange(list_, 0), std::exchange(script_, {}));
}

void ListRecorder::record(const ListCommand& command) {
    if (only_sorts()) return defer(Change::other, command);
    gl::BorrowedState state;
    state.at_end([this] { resume(); });
    pause();
    script_.emplace_back(command);
    if (mode_ == GL_COMPILE_AND_EXECUTE) command();
}

bool ListRecorder::can_defer(Change change) const {
    return only_sorts() && (may_precede_segment(change) || !deferred_.empty() ||
                            std::get<Segment>(script_.back()).content.draws());
}

void ListRecorder::defer(Change change, ListCommand command) {
    if (!may_precede_segment(change)) return deferred_.push_back(std::move(command));
    script_.emplace(script_.end() - 1, std::move(command));
}

bool ListRecorder::may_precede_segment(Change change) const {
    return deferred_.empty() &&
           (use_ == Use::none ||
            (use_ == Use::attributes && change == Change::independent_of_attributes));
}

void ListRecorder::use_segment(Use use) {
    if (!deferred_.empty()) {
        pause();
        resume();
    }
    use_ = std::max(use_, use);
}

void ListRecorder::admit(const Content& content) {
    if (!is_sorting()) return;
    const Content::Kind so_far = open_segment().content.kind;
    if (so_far != Content::Kind::nothing && so_far != content.kind) {
        pause();
        resume();
    }
    use_segment(Use::commands);
    Content& segment = open_segment().content;
    segment.mode = segment.kind == Content::Kind::nothing || segment.mode == content.mode
                       ? content.mode
                       : std::nullopt;
    segment.kind = content.kind;
    segment.add(content);
}

Content* ListRecorder::open_content(bool for_attribute) {
    if (is_sorting()) use_segment(for_attribute ? Use::attributes : Use::commands);
    return is_sorting() || catching_ ? &open_segment().content : nullptr;
}

void ListRecorder::pause() {
    gl::EndList();
    paused_ = true;
    for (ListCommand& command : std::exchange(deferred_, {}))
        script_.emplace_back(std::move(command));
}

void ListRecorder::resume() {
    paused_ = false;
    open(table_.hidden_segment(), mode_);
}

void ListRecorder::begin_catching(const Content& content) {
    pause();
    catching_ = true;
    open(table_.hidden_segment(), GL_COMPILE);
    open_segment().content = {content.kind, content.mode};
    open_segment().content.add(content);
}

void ListRecorder::end_catching(const std::function<void(const Segment&)>& play) {
    gl::EndList();
    catching_ = false;
    gl::BorrowedState state;
    state.at_end([this] { resume(); });
    play(open_segment());
}

bool ListRecorder::pop_is_command() {
    if (pushes_.empty()) return true;
    const bool is_command = pushes_.back();
    pushes_.pop_back();
    return is_command;
}

void ListRecorder::open(GLuint name, GLenum mode) {
    script_.emplace_back(
        Segment{name, {sorted_ ? Content::Kind::nothing : Content::Kind::unknown}});
    use_ = Use::none;
    gl::NewList(name, mode);
}

}  // namespace stereoshim
