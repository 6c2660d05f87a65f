#include "shim/session/split_screen.hpp"

#include <utility>

#include "shim/host/advice.hpp"
#include "shim/host/host_settings.hpp"

namespace stereoshim {

/// Takes one half's pairs, and gives the window's sinks both halves.
class SplitScreen::HalfSink : public PairSink {
public:
    HalfSink(const std::shared_ptr<SplitScreen>& owner, Eye eye)
        : owner_(owner), sinks_(owner->sinks_), eye_(eye) {}

    void take(const Frame& half) override {
        const auto owner = owner_.lock();
        if (!owner) return;
        Frame both = half;
        both.pair = owner->join(eye_, half);
        for (const auto& sink : sinks_) sink->take(both);
    }
    void wait_until_shown() override {
        for (const auto& sink : sinks_) sink->wait_until_shown();
    }
    void close() override {
        for (const auto& sink : sinks_) sink->close();
    }
    void set_swap_interval(int interval) override {
        for (const auto& sink : sinks_) sink->set_swap_interval(interval);
    }

private:
    std::weak_ptr<SplitScreen> owner_;
    PairSinks sinks_;
    Eye eye_;
};

std::atomic<SgiMode>& SplitScreen::mode() {
    static std::atomic<SgiMode> of_process = host_settings().sgi_mode;
    return of_process;
}

std::shared_ptr<Session> SplitScreen::seen_by(Eye eye) {
    const std::lock_guard lock(mutex_);
    if (mode() == SgiMode::off || right_is_stale_) eye = left_eye;
    return halves_[eye] ? halves_[eye] : halves_[other(eye)];
}

std::shared_ptr<Session> SplitScreen::select(Eye eye) {
    const std::lock_guard lock(mutex_);
    selected_ = eye;
    if (eye == right_eye) {
        right_had_a_turn_ = true;
        right_is_stale_ = false;
    }
    if (!halves_[eye]) {
        halves_[eye] = std::make_shared<Session>(
            format_, window_, nullptr,
            PairSinks{std::make_shared<HalfSink>(shared_from_this(), eye)});
    }
    return halves_[eye];
}

EyePair SplitScreen::join(Eye eye, const Frame& half) {
    const std::lock_guard lock(mutex_);
    const std::shared_ptr<Session>& partner = halves_[other(eye)];
    if (!partner || !partner->stand_in()->is_used()) return half.pair;

    std::array<EyePair, 2> eyes{half.pair, half.pair};
    const auto partners_lock = partner->stand_in()->lock();
    work_in(half.pair.left->group(), [&](ImageOps& ops) {
        eyes[other(eye)] = partner->make_pair(ops, {half.completion, nullptr, half.swap});
    });
    EyePair pair = eyes[other(eye)];  // Its fence is the later one.
    pair.drawn_apart = is_stereo(eyes[left_eye], half.completion);
    pair.left = eyes[left_eye].left;
    pair.right = eyes[pair.drawn_apart ? right_eye : left_eye].left;
    if (!pair.drawn_apart) return pair;

    advice::note_frame(advice::Frame::stereo);
    // The video mode doubled the height of each row, so programs that know of it draw squeezed.
    const Size size = pair.left->size();
    if (settings_->at_start().sgi_mode != SgiMode::off)
        pair.unsqueezed = {size.width, 2 * size.height};
    return pair;
}

/// Most programs left stereo by running setmon, which we cannot see. They then draw only the left.
bool SplitScreen::is_stereo(const EyePair& left, Completion completion) {
    if (completion == Completion::swap) {
        const bool left_is_new = std::exchange(last_left_, left.left.get()) != left.left.get();
        const bool right_had_a_turn = std::exchange(right_had_a_turn_, selected_ == right_eye);
        if (left_is_new && !right_had_a_turn) right_is_stale_ = true;
    }
    return mode() != SgiMode::off && !right_is_stale_;
}

}  // namespace stereoshim
