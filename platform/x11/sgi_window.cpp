#include "platform/x11/sgi_window.hpp"

#include <utility>

#include "shim/buffers/context.hpp"
#include "shim/host/advice.hpp"

namespace stereoshim::x11 {

class SgiWindow::Half : public Drawable {
public:
    Half(const std::shared_ptr<SgiWindow>& owner, Eye eye)
        : owner_(owner), window_(owner->window_), eye_(eye) {}

    std::optional<Size> size() override { return window_->size(); }
    void show(const EyePair& half, Completion completion) override {
        if (const auto owner = owner_.lock()) {
            window_->show(owner->join(eye_, half, completion), completion);
        }
    }
    void wait_until_shown() override { window_->wait_until_shown(); }
    void set_swap_interval(int interval) override { window_->set_swap_interval(interval); }

private:
    std::weak_ptr<SgiWindow> owner_;
    std::shared_ptr<Drawable> window_;
    Eye eye_;
};

std::shared_ptr<StandIn> SgiWindow::select(Eye eye) {
    const std::lock_guard lock(mutex_);
    selected_ = eye;
    if (eye == right_eye) {
        right_had_a_turn_ = true;
        right_is_stale_ = false;
    }
    if (!halves_[eye]) {
        halves_[eye] =
            std::make_shared<StandIn>(format_, std::make_shared<Half>(shared_from_this(), eye));
    }
    return halves_[eye];
}

EyePair SgiWindow::join(Eye eye, const EyePair& half, Completion completion) {
    const std::lock_guard lock(mutex_);
    const std::shared_ptr<StandIn>& partner = halves_[other(eye)];
    const std::shared_ptr<ShareGroup> home = halves_[eye]->home();
    if (!partner || !partner->is_used() || !home) return half;

    std::array<EyePair, 2> eyes{half, half};
    work_in(home, [&](Workbench& bench) {
        eyes[other(eye)] =
            completion == Completion::swap ? partner->swap(bench) : partner->flush(bench);
    });
    EyePair pair = eyes[other(eye)];  // Its fence is the later one.
    pair.drawn_apart = is_stereo(eyes[left_eye], completion);
    pair.left = eyes[left_eye].left;
    pair.right = eyes[pair.drawn_apart ? right_eye : left_eye].left;
    if (pair.drawn_apart) advice::note_frame(advice::Frame::stereo);
    return pair;
}

/// Most programs left stereo by running setmon, which we cannot see. They then draw only the left.
bool SgiWindow::is_stereo(const EyePair& left, Completion completion) {
    if (completion == Completion::swap) {
        const bool left_is_new = std::exchange(last_left_, left.left.get()) != left.left.get();
        const bool right_had_a_turn = std::exchange(right_had_a_turn_, selected_ == right_eye);
        if (left_is_new && !right_had_a_turn) right_is_stale_ = true;
    }
    return mode != 0 && !right_is_stale_;
}

}  // namespace stereoshim::x11
