#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <utility>

#include "shim/support/pixels.hpp"
#include "shim/support/shared_bytes.hpp"

namespace stereoshim {

/// Two pairs in shared memory, as RGBA. The reader holds one for as long as it likes, and the
/// writer fills the other, so neither ever waits.
class PairRing {
public:
    static std::size_t bytes_for(Size size) { return header + 4 * size.area() * sizeof(Pixel); }
    PairRing(SharedBytes memory, Size size) : memory_(std::move(memory)), size_(size) {}

    [[nodiscard]] Size size() const { return size_; }

    /// For the writer. A pair that has not been taken is lost.
    std::array<Pixels, 2> begin() { return pair_in(~state().fetch_and(~fresh) & readers_slot); }
    void publish() { state().fetch_or(fresh); }
    [[nodiscard]] bool has_untaken_pair() const { return state().load() & fresh; }

    /// For the reader. False if there is no new pair.
    bool take() {
        std::uint32_t seen = state().load();
        return (seen & fresh) && state().compare_exchange_strong(seen, ~seen & readers_slot);
    }
    [[nodiscard]] std::array<Pixels, 2> taken() const {
        return pair_in(state().load() & readers_slot);
    }

private:
    static constexpr std::uint32_t readers_slot = 1;
    static constexpr std::uint32_t fresh = 2;  ///< The other slot has a whole new pair.
    static constexpr std::size_t header = 64;

    [[nodiscard]] std::atomic_ref<std::uint32_t> state() const {
        return std::atomic_ref(*reinterpret_cast<std::uint32_t*>(memory_.get()));
    }

    [[nodiscard]] std::array<Pixels, 2> pair_in(std::size_t slot) const {
        const std::size_t eye = size_.area() * sizeof(Pixel);
        std::uint8_t* left = memory_.get() + header + 2 * slot * eye;
        return {{{left, size_, size_.width * 4}, {left + eye, size_, size_.width * 4}}};
    }

    SharedBytes memory_;
    Size size_;
};

}  // namespace stereoshim
