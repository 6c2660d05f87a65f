#include "shim/buffers/list_recorder.hpp"

#include <utility>

#include "shim/gl/state.hpp"

namespace stereoshim {

void ListRecorder::begin(GLuint list, GLenum mode) {
    list_ = list;
    mode_ = mode;
    nested_calls_ = 0;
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

bool ListRecorder::can_afford_nested_call() {
    constexpr int affordable = 32;
    return ++nested_calls_ <= affordable;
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
