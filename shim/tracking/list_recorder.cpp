#include "shim/tracking/list_recorder.hpp"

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
    gl::EndList();
    table_.define(std::exchange(list_, 0), std::exchange(script_, {}));
}

void ListRecorder::record(const ListCommand& command) {
    script_.emplace_back(command);
    gl::BorrowedState state;
    state.at_end([this] { resume(); });
    pause();
    if (mode_ == GL_COMPILE_AND_EXECUTE) command();
}

void ListRecorder::admit(const Content& content) {
    if (!is_sorting()) return;
    const Content::Kind so_far = open_segment().content.kind;
    if (so_far != Content::Kind::nothing && so_far != content.kind) {
        pause();
        resume();
    }
    Content& segment = open_segment().content;
    segment.mode = segment.kind == Content::Kind::nothing || segment.mode == content.mode
                       ? content.mode
                       : std::nullopt;
    segment.kind = content.kind;
    segment.add(content);
}

Content* ListRecorder::open_content() {
    return is_sorting() || catching_ ? &open_segment().content : nullptr;
}

void ListRecorder::pause() {
    gl::EndList();
    paused_ = true;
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
    gl::NewList(name, mode);
}

}  // namespace stereoshim
