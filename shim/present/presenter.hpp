#pragma once

#include <future>
#include <memory>
#include <thread>

#include "shim/present/presenter_loop.hpp"
#include "shim/present/window_sink.hpp"

namespace stereoshim {

/// A thread with its own connection to one display. It follows the program's windows, and does all
/// that must go on while the program is idle or busy. It never enters the program's contexts.
class Presenter {
public:
    Presenter(std::unique_ptr<Desktop> desktop, std::shared_ptr<LiveSettings> settings,
              HotkeyHandler on_hotkey);
    Presenter(const Presenter&) = delete;
    Presenter& operator=(const Presenter&) = delete;
    ~Presenter();

    /// The sink may outlive the presenter.
    std::shared_ptr<WindowSink> add(WindowId window, const WindowTraits& traits);

    /// Runs `task` on the presenter's thread, and then catches up with the live settings.
    std::future<void> visit(std::function<void(ViewSet&)> task);
    /// Waits until every window shows the present settings.
    void wait_until_shown();
    /// Waits until it has done what it had to, unless fields keep it busy.
    void wait_until_idle();
    /// Keeps it out of the driver until the result is destroyed, but for a moment at most.
    [[nodiscard]] std::shared_ptr<void> pause();
    /// Closes its windows and ends its threads. False if they are stuck, and have yet to end.
    bool stop();
    /// Leaves the driver and the display alone for good, because the process is ending.
    void halt();

private:
    std::shared_ptr<PresenterLink> link_;
    std::shared_ptr<LiveSettings> settings_;
    std::thread thread_;
};

}  // namespace stereoshim
