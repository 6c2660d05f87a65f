#pragma once

#include "shim/layout/memory_composer.hpp"
#include "shim/present/canvas.hpp"

namespace stereoshim {

/// Composes each eye into a pair stream, by a plan for quad buffers.
class StreamCanvas : public Canvas {
public:
    StreamCanvas(Surface& window, std::unique_ptr<PairStream> stream)
        : Canvas(window), stream_(std::move(stream)) {}

    [[nodiscard]] ComposerChoice composer() const override { return ComposerChoice::memory; }
    [[nodiscard]] int lead() const override { return 0; }

private:
    void show(const PairPixels& pixels, const Plan& plan,
              std::optional<int> /*swap_interval*/) override {
        const std::array<Pixels, 2> eyes = stream_->begin(plan.layouts.front().size);
        compose(plan.layouts.front(), pixels.eyes(), eyes[left_eye]);
        compose(plan.layouts.back(), pixels.eyes(), eyes[right_eye]);
        stream_->publish();
    }

    // Its plans never alternate.
    void prepare_slot(const PairPixels& /*pixels*/, const Layout& /*layout*/,
                      int /*slot*/) override {}
    void submit_prepared(Field /*field*/) override {}

    std::unique_ptr<PairStream> stream_;
};

}  // namespace stereoshim
