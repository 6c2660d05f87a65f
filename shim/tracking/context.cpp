#include "shim/tracking/context.hpp"

namespace stereoshim {

Context::Context(std::shared_ptr<ContextGroup> group)
    : group_(std::move(group)), recorder_(group_->lists()) {
    group_->add_context();
}

const gl::Capabilities& Context::capabilities() {
    if (!capabilities_) capabilities_ = gl::Capabilities::of_current_context();
    return *capabilities_;
}

void Context::work(const ImageTask& task) {
    gl::BorrowedState state;
    if (recorder_.is_recording()) {
        state.at_end([this] { recorder_.resume(); });
        recorder_.pause();
    }
    if (auto condition = std::exchange(observed.condition, std::nullopt)) {
        condition->end();
        state.at_end([this, condition] {
            observed.condition = condition;
            begin_condition();
        });
    }
    ImageOps ops(group_, capabilities(), &scratch_);
    try {
        task(ops);
    } catch (const std::exception&) {
        // GL keeps only the first error, so any but this one was there before we began.
        const GLenum error = gl::GetError();
        if (error != GL_OUT_OF_MEMORY && !observed.held_error) observed.held_error = error;
        throw;
    }
}

void Context::stop_counting(gl::BorrowedState& state) {
    if (queries_.is_counting() || switches().feeds_back) queries_.suspend(state, capabilities());
}

void Context::hold_error() {
    const GLenum error = gl::GetError();
    if (!observed.held_error) observed.held_error = error;
}

void Context::begin_condition() {
    gl::BorrowedState state;
    if (observed.condition->has_passed) queries_.suspend(state, capabilities());
    observed.condition->begin();
}

void work_in(const std::shared_ptr<ShareGroup>& group, const ImageTask& task) {
    Context* context = Context::current();
    const bool is_at_hand = context && context->group() == group &&
                            !context->observed.in_primitive &&
                            context->capabilities().obstacle.empty();
    is_at_hand ? context->work(task) : work_in_hidden_context(group, task);
}

}  // namespace stereoshim
