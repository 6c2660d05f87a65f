#include "shim/buffers/context.hpp"

#include <stdexcept>
#include <utility>

#include "shim/buffers/frames.hpp"
#include "shim/host/log.hpp"

namespace stereoshim {

Context::Context(std::shared_ptr<ShareGroup> group)
    : group_(std::move(group)), framebuffer_(group_->objects()), recorder_(group_->lists()) {
    group_->add_context();
}

void Context::enter(std::shared_ptr<StandIn> draw, std::shared_ptr<StandIn> read) {
    current_ = this;
    entered_ = true;
    if (!draw && !read) return;
    if (!capabilities().obstacle.empty()) {
        return log_once("no stereo in this context: " + capabilities().obstacle);
    }
    group_->mark_stereo();
    group_->objects().collect_garbage();
    if (draw) draw->note_use(GL_DRAW_FRAMEBUFFER, capabilities());
    if (read) read->note_use(GL_READ_FRAMEBUFFER, capabilities());
    framebuffer_.enter(std::move(draw), std::move(read));
    enter_again();
}

void Context::enter_again() {
    for (const auto* port : {&framebuffer_.draw(), &framebuffer_.read()}) {
        if (port->stand_in()) port->stand_in()->suspect_resize();
    }
}

void Context::leave() {
    if (const auto& stand_in = framebuffer_.draw().stand_in(); stand_in && !observed.in_primitive) {
        // The presenter may need the anchor, which goes with the last context.
        show_front(*this, Completion::finish);
        work_on(*stand_in, [&](Workbench& bench) { stand_in->note_release(bench); });
    }
    framebuffer_.leave();
    current_ = nullptr;
    entered_ = false;
}

void Context::retire() {
    if (!group_->remove_context()) return;
    for (const auto& tenant : group_->tenants()) {
        try {
            tenant->move_out_of(*group_);
        } catch (const std::exception& error) {
            tenant->give_up(error.what());
        }
    }
    group_->drop_anchor_if([](const Anchor& /*anchor*/) { return true; });
}

const gl::Capabilities& Context::capabilities() {
    if (!capabilities_) capabilities_ = gl::Capabilities::of_current_context();
    return *capabilities_;
}

void Context::work(const std::function<void(Workbench&)>& task) {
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
    framebuffer_.cover_window();
    Workbench bench(group_, capabilities());
    task(bench);
}

bool Context::work_on(StandIn& stand_in, const std::function<void(Workbench&)>& task) {
    try {
        work(task);
        return true;
    } catch (const std::exception& error) {
        stand_in.give_up(error.what());
        return false;
    }
}

void Context::attach(const DefaultFramebuffer::Port& port,
                     const std::function<void(Workbench&)>& task) {
    if (!work_on(*port.stand_in(), task)) framebuffer_.step_aside();
}

void Context::prepare_to_draw(Coverage coverage) {
    if (coverage == Coverage::partial && framebuffer_.resume_drawing()) return;
    attach(framebuffer_.draw(),
           [&](Workbench& bench) { framebuffer_.attach_for_drawing(bench, coverage); });
}

void Context::prepare_to_read(Reading reading) {
    if (framebuffer_.resume_reading(reading)) return;
    attach(framebuffer_.read(),
           [&](Workbench& bench) { framebuffer_.attach_for_reading(bench, reading); });
}

void Context::prepare_to_read_copy(const Rect& area, bool of_color) {
    if (framebuffer_.read().stand_in()->has_given_up()) return prepare_to_read(Reading::samples);
    attach(framebuffer_.read(),
           [&](Workbench& bench) { framebuffer_.attach_copy(bench, area, of_color); });
}

void work_in(const std::shared_ptr<ShareGroup>& group,
             const std::function<void(Workbench&)>& task) {
    Context* context = Context::current();
    if (context && context->group() == group && context->capabilities().obstacle.empty()) {
        return context->work(task);
    }
    const auto anchor = group->anchor();
    if (!anchor) throw std::runtime_error("no context is left that can reach the window's buffers");
    anchor->run([&] {
        const auto capabilities = gl::Capabilities::of_current_context();
        Workbench bench(group, capabilities);
        task(bench);
    });
}

}  // namespace stereoshim
