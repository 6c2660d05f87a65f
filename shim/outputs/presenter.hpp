#pragma once

#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <thread>
#include <vector>

#include "shim/buffers/eye_pair.hpp"
#include "shim/outputs/surface.hpp"

namespace stereoshim {

class Stage;

/// Shows pairs from a thread, connection and contexts of its own, so that a window stays right
/// while the program is idle or busy. The program's threads never wait for it for long.
class Presenter {
public:
    /// It runs on the presenter's thread, and must not throw.
    using HotkeyHandler = std::function<void(Action, Stage&)>;

    Presenter(std::unique_ptr<Desktop> desktop, HotkeyHandler on_hotkey);
    Presenter(const Presenter&) = delete;
    Presenter& operator=(const Presenter&) = delete;
    ~Presenter();

    void add(WindowId window);
    void remove(WindowId window);
    /// The windows that have been destroyed since the last call. They still need remove().
    std::vector<WindowId> take_destroyed();

    /// A swap returns when the presenter's own swap has, and so waits just as the driver would.
    /// Throws if this window cannot be drawn on.
    void show(WindowId window, const EyePair& pair, Completion completion);
    void wait_until_shown(WindowId window);
    void set_swap_interval(WindowId window, int interval);

    /// Runs `errand` on the presenter's thread, and then catches up with the live settings.
    std::future<void> visit(std::function<void(Stage&)> errand);

    /// Has it let go of its pairs and contexts in some groups. Those windows wait for a new pair.
    void withdraw_from(const GroupTest& is_ending);

    /// Waits until it has dealt with all that it was given.
    void settle();
    /// Keeps it out of the driver until the result is destroyed, but for a moment at most.
    [[nodiscard]] std::shared_ptr<void> pause();
    /// Leaves the driver and the display alone for good, because the process is ending.
    void halt();

private:
    class Exchange;

    std::shared_ptr<Exchange> exchange_;
    std::thread thread_;
};

}  // namespace stereoshim
