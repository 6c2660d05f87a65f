#pragma once

#include <mutex>
#include <optional>
#include <string>

#include "shim/capture/movie_link.hpp"
#include "shim/host/helper.hpp"
#include "shim/present/pair_pixels.hpp"

namespace stereoshim {

/// One movie, as the program sees it: a recorder in another process, and the pair stream to that.
/// Any thread may use it.
class Movie {
public:
    struct Outcome {
        bool has_succeeded = false;
        std::string message;  ///< For the user.
    };

    /// It keeps the size of its first pair. Throws if the recorder cannot be started.
    Movie(const MovieOrder& order, const PairPixels& first);

    [[nodiscard]] const MovieOrder& order() const { return order_; }
    [[nodiscard]] Size eye() const { return eye_; }
    [[nodiscard]] int recorder() const { return recorder_.process; }
    /// When the frame after this moment begins.
    [[nodiscard]] Instant next_frame(Instant now) const;

    /// Waits for the recorder only if every frame is kept.
    void add(const PairPixels& pair);
    void end();
    [[nodiscard]] bool has_ended() const { return link_.ended().has_value(); }

    /// Empty while the recorder is at work.
    [[nodiscard]] std::optional<Outcome> outcome() const;
    [[nodiscard]] std::optional<Outcome> await_outcome(Seconds longest) const;

private:
    Movie(MovieOrder order, Size eye);
    bool await_room();

    const MovieOrder order_;
    const Size eye_;
    const helper::Started recorder_;
    MovieLink link_;
    std::mutex writing_;
    std::atomic<bool> is_given_up_ = false;
};

}  // namespace stereoshim
