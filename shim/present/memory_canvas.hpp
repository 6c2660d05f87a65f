#pragma once

#include <array>
#include <utility>

#include "shim/layout/memory_composer.hpp"
#include "shim/layout/sync_codes.hpp"
#include "shim/present/canvas.hpp"

namespace stereoshim {

/// Composes on the processor. The display stores the pictures of a cycle, and flips them itself.
class MemoryCanvas : public Canvas {
public:
    MemoryCanvas(Surface& surface, std::unique_ptr<PixelOutput> output)
        : Canvas(surface), output_(std::move(output)) {}

    [[nodiscard]] ComposerChoice composer() const override { return ComposerChoice::memory; }
    void free_memory() override { output_->free_picture(); }
    /// Long enough to compose a new pair in, and to ride out a busy scheduler.
    [[nodiscard]] int lead() const override { return 12; }

private:
    [[nodiscard]] PixelOutput* pixel_output() const override { return output_.get(); }

    void show(const PairPixels& pixels, const Plan& plan,
              std::optional<int> /*swap_interval*/) override {
        draw(pixels, plan.layouts.front());
        output_->show();
    }

    void prepare_slot(const PairPixels& pixels, const Layout& layout, int slot) override {
        prepared_ = slot;
        if (!slots_.at(slot).becomes(pixels, layout)) return;
        draw(pixels, layout);
        output_->keep(slot);
    }

    void submit_prepared(Field field) override { output_->queue(prepared_, field); }

    void draw(const PairPixels& pixels, const Layout& layout) {
        compose(layout, pixels.eyes(), output_->begin(layout.size), ChannelOrder::bgra);
    }

    std::unique_ptr<PixelOutput> output_;
    std::array<Stored, fields_in_a_cycle> slots_;
    int prepared_ = 0;
};

}  // namespace stereoshim
