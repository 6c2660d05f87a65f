#pragma once

#include <memory>

#include "shim/buffers/stand_in.hpp"
#include "shim/outputs/frame_tally.hpp"
#include "shim/outputs/presenter.hpp"

namespace stereoshim {

/// A window whose pairs go to a presenter. The platform adds how to measure it.
class PresentedWindow : public Drawable {
public:
    PresentedWindow(WindowId id, const std::shared_ptr<Presenter>& presenter)
        : id_(id), presenter_(presenter) {}

    void show(const EyePair& pair, Completion completion) override {
        if (const auto presenter = presenter_.lock()) presenter->show(id_, pair, completion);
        tally(pair);
    }
    void wait_until_shown() override {
        if (const auto presenter = presenter_.lock()) presenter->wait_until_shown(id_);
    }
    void set_swap_interval(int interval) override {
        if (const auto presenter = presenter_.lock()) presenter->set_swap_interval(id_, interval);
    }

    [[nodiscard]] WindowId id() const { return id_; }

private:
    WindowId id_;
    std::weak_ptr<Presenter> presenter_;
};

}  // namespace stereoshim
