#include "shim/buffers/list_recorder.hpp"

#include <utility>

#include "shim/gl/state.hpp"

namespace stereoshim {

void ListRecorder::begin(GLuint list, GLenum mode) {
    list_ = list;
    mode_ = mode;
    pushes_.clear();
    open(table_.first_segment(list));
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

void ListRecorder::pause() {
    gl::EndList();
    paused_ = true;
}

void ListRecorder::resume() {
    paused_ = false;
    open(table_.hidden_segment());
}

void ListRecorder::begin_catching() {
    if (list_) pause();
    caught_ = table_.hidden_segment();
    if (list_) script_.emplace_back(caught_);
    gl::NewList(caught_, GL_COMPILE);
}

void ListRecorder::end_catching(const std::function<void(GLuint)>& play) {
    const GLuint segment = std::exchange(caught_, 0);
    gl::EndList();
    play(segment);
    list_ ? resume() : table_.drop_hidden_segment(segment);
}

bool ListRecorder::pop_is_command() {
    if (pushes_.empty()) return true;
    const bool is_command = pushes_.back();
    pushes_.pop_back();
    return is_command;
}

void ListRecorder::open(GLuint segment) {
    script_.emplace_back(segment);
    gl::NewList(segment, mode_);
}

}  // namespace stereoshim
