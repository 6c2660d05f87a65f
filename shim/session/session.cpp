#include "shim/session/session.hpp"

#include <algorithm>
#include <utility>

#include "shim/host/advice.hpp"
#include "shim/host/log.hpp"

namespace stereoshim {

Session::Session(const PixelFormat& format, std::shared_ptr<Drawable> drawable,
                 const std::shared_ptr<const LiveSettings>& settings, PairSinks sinks)
    : source_(settings ? make_eye_source(settings, [this] { return top_row(); }) : nullptr),
      stand_in_(std::make_shared<StandIn>(format, std::move(drawable),
                                          source_ && source_->draws_right_eye())),
      sinks_(std::move(sinks)) {}

bool Session::end_frame(const FrameEnd& end) {
    if (stand_in_->has_given_up()) return is_in_use();
    Frame frame{.time = Clock::now(),
                .completion = end.completion,
                .context = end.context,
                .swap = end.swap};
    try {
        auto lock = stand_in_->lock();
        const auto group = end.context ? end.context->group() : stand_in_->home();
        if (!group) return true;  // Nothing has been drawn that could be shown.
        work_in(group, [&](ImageOps& ops) {
            frame.pair = make_pair(ops, end);
            frame.driver = ops.capabilities().driver;
            frame.driver_is_software = ops.capabilities().software;
            frame.driver_is_thread_safe = ops.capabilities().thread_safe;
        });
        frame.window = stand_in_->drawable_size();
        lock.unlock();

        advice::note_frame(frame.pair.drawn_apart ? advice::Frame::stereo
                                                  : advice::Frame::same_for_both_eyes);
        for (const auto& sink : sinks_) sink->take(frame);
        return true;
    } catch (const std::exception& error) {
        stand_in_->give_up(error);
        const ImageRef left = std::exchange(frame.pair, {}).left;
        step_down();
        if (left) show_left_eye(*left, end);
        return false;
    }
}

bool Session::is_in_use() {
    if (stand_in_->has_given_up()) step_down();
    return stand_in_->is_used();
}

void Session::step_down() {
    if (has_stepped_down_.exchange(true)) return;
    for (const auto& sink : sinks_) sink->close();
    if (const auto lock = stand_in_->lock(); source_) source_.reset();
    stand_in_->free_storage();
    Context* context = Context::current();
    if (!context || context->observed.in_primitive) return;
    context->group()->objects().collect_garbage();
    gl::Finish();
}

EyePair Session::make_pair(ImageOps& ops, const FrameEnd& end) {
    const auto lock = stand_in_->lock();
    if (end.swap) ++swaps_;
    stand_in_->recheck_size();
    stand_in_->size(ops);
    const auto show_front = [&] {
        if (end.completion == Completion::swap) stand_in_->copy_back_to_front(ops, end.area);
        return stand_in_->front_pair(ops);
    };
    // Freezing the pair would cost a copy of it for each of the program's flushes.
    const bool is_passing = std::ranges::any_of(
        sinks_, [&](const auto& sink) { return sink->would_skip(end.completion); });
    EyeSource* source = this->source();
    if (source && is_passing) source->note_passing_flush();
    EyePair pair = source ? source->complete(ops, *stand_in_, show_front) : show_front();
    stand_in_->publish(ops, pair,
                       is_passing ? Image::Publication::live : Image::Publication::frozen);
    if (source && source->has_given_way()) {
        source_is_done_ = true;
        stand_in_->drop_right_eye();
        if (end.context) end.context->group()->twins().clear();
        advice::note_programs_stereo();
    }
    return pair;
}

int Session::top_row() const {
    for (const auto& sink : sinks_) {
        if (const std::optional<int> row = sink->top_row()) return *row;
    }
    return 0;
}

void Session::wait_until_shown() const {
    for (const auto& sink : sinks_) sink->wait_until_shown();
}

void Session::set_swap_interval(int interval) const {
    for (const auto& sink : sinks_) sink->set_swap_interval(interval);
}

/// Hands the frame that could not be shown to the driver's own window.
void Session::show_left_eye(const Image& left, const FrameEnd& end) const noexcept try {
    if (!end.context) return;
    const bool swaps = end.completion == Completion::swap && stand_in_->format().double_buffered;
    end.context->work([&](ImageOps& ops) { ops.copy_to_window(left, swaps ? GL_BACK : GL_FRONT); });
} catch (const std::exception&) {
    return;  // The program's next frame goes there by itself.
}

}  // namespace stereoshim
