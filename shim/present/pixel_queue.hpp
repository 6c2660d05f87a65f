#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include "shim/present/pair_feed.hpp"

namespace stereoshim {

/// The pixels that a view has: of the pair that it shows, and of one that waits for a left field.
class PixelQueue {
public:
    /// Null while the reader has the memory, and before the first pair.
    [[nodiscard]] const PairPixels* current() const { return current_.get(); }
    [[nodiscard]] const PairPixels* next() const { return next_.get(); }
    /// The serial of the last pair that the reader has been given.
    [[nodiscard]] std::uint64_t fetched() const { return fetched_; }
    /// The serial of the last pair that has been current.
    [[nodiscard]] std::uint64_t reached() const { return reached_; }

    /// Has the feed's pair read, once there is room for it. Fields need the current one meanwhile.
    void fetch(PairFeed& feed, std::uint64_t serial, bool keeps_current) {
        if (is_fetching_ || next_ || serial == fetched_) return;
        if (!keeps_current) spare_ = std::move(current_);
        fetched_ = feed.fetch(std::move(spare_));
        is_fetching_ = true;
    }

    void receive(std::unique_ptr<PairPixels> pixels) {
        is_fetching_ = false;
        if (!pixels->is_empty()) {
            next_ = std::move(pixels);
        } else {
            reached_ = pixels->serial;  // It can never be shown.
        }
    }

    void advance() {
        if (!next_) return;
        spare_ = std::exchange(current_, std::move(next_));
        reached_ = current_->serial;
    }

    void free_spare() { spare_.reset(); }

    void free_memory() {
        if (is_fetching_) return;
        for (auto* pixels : {&current_, &next_, &spare_}) pixels->reset();
        fetched_ = 0;
    }

private:
    std::unique_ptr<PairPixels> current_;
    std::unique_ptr<PairPixels> next_;
    std::unique_ptr<PairPixels> spare_;
    std::uint64_t fetched_ = 0;
    std::uint64_t reached_ = 0;
    bool is_fetching_ = false;
};

}  // namespace stereoshim
