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
    if (const auto condition = std::exchange(observed.condition, std::nullopt)) {
        state.at_end([this, condition] {
            gl::BeginConditionalRender(condition->first, condition->second);
            observed.condition = condition;
        });
        gl::EndConditionalRender();
    }
    ImageOps ops(group_, capabilities());
    task(ops);
}

void work_in(const std::shared_ptr<ShareGroup>& group, const ImageTask& task) {
    Context* context = Context::current();
    const bool is_at_hand = context && context->group() == group &&
                            !context->observed.in_primitive &&
                            context->capabilities().obstacle.empty();
    is_at_hand ? context->work(task) : work_in_hidden_context(group, task);
}

}  // namespace stereoshim
