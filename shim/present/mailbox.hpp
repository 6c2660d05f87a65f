#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "shim/present/desktop.hpp"
#include "shim/present/pair_feed.hpp"
#include "shim/present/window_route.hpp"

namespace stereoshim {

/// How far the presenter has come with a window's pairs, by their serials.
struct ViewProgress {
    std::uint64_t taken = 0;  ///< The program may draw its next frame.
    std::uint64_t shown = 0;
    bool lags_settings = false;  ///< The screen does not show the last change of them yet.
};

/// Says who may draw in a window that the program and the presenter take turns in.
class WindowTurn {
public:
    [[nodiscard]] bool try_take() { return !is_taken_.exchange(true); }
    void give_back() { is_taken_ = false; }

private:
    std::atomic<bool> is_taken_ = false;
};

/// What the program's threads and the presenter share for one window.
struct Mailbox {
    const WindowId window;
    const WindowTraits traits;
    const std::shared_ptr<PairFeed> feed;
    WindowTurn turn{};
    std::atomic<bool> is_destroyed = false;

    // The PresenterLink's lock guards the rest.
    std::optional<int> swap_interval{};
    bool wants_window_uncovered = false;
    bool is_watched = false;  ///< The desktop counts its changes.
    std::shared_ptr<const WindowRoute> route{};
    int top_row = 0;  ///< On its monitor, when it was last seen.
    ViewProgress progress{};
    std::optional<std::string> failure{};
};

}  // namespace stereoshim
