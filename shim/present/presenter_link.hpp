#pragma once

#include <condition_variable>
#include <future>
#include <memory>
#include <mutex>
#include <vector>

#include "shim/present/mailbox.hpp"

namespace stereoshim {

class ViewSet;

/// What the presenter's thread shares with all others. It outlives the Presenter if that thread has
/// to be left behind. The presenter works in rounds, and nobody waits for it longer than
/// `patience`.
struct PresenterLink {
    using Lock = std::unique_lock<std::mutex>;

    PresenterLink(std::unique_ptr<Desktop> desktop, std::chrono::seconds patience)
        : desktop(std::move(desktop)), patience(patience) {}

    /// These need the lock.
    void wake() {
        ++requested_round;
        if (!desktop->wake() && !failure) failure = "the program has closed our descriptors";
    }
    [[nodiscard]] bool answers() const { return !stalled && !halted && !stopped && !failure; }

    /// Returns done(). Once a wait has run out, later ones are skipped until the presenter is back.
    template <class Done>
    bool await(Lock& lock, Done done) {
        if (done()) return true;
        if (!answers()) return false;
        bool is_done = false;
        stalled =
            !changed.wait_for(lock, patience, [&] { return (is_done = done()) || !answers(); }) ||
            stalled;
        return is_done;
    }

    void await_round(Lock& lock) {
        wake();
        await(lock, [this, round = requested_round] { return finished_round >= round; });
    }

    const std::unique_ptr<Desktop> desktop;
    /// If the program has grabbed the display, the presenter cannot answer until it goes on.
    const std::chrono::seconds patience;
    const std::shared_ptr<ReaderThread> reader = std::make_shared<ReaderThread>();

    std::mutex mutex;  ///< It guards the rest, and is never held while the display is asked.
    std::condition_variable changed;
    std::vector<std::shared_ptr<Mailbox>> mailboxes;
    std::vector<std::packaged_task<void(ViewSet&)>> visits;
    std::optional<std::string> failure;  ///< What has ended the thread.
    std::uint64_t requested_round = 0;
    std::uint64_t finished_round = 0;
    std::uint64_t changes_seen = 0;  ///< The routes take account of this many of the desktop's.
    int pauses = 0;
    bool stalled = false;  ///< A wait has run out, and the thread has not come round since.
    bool working = false;
    bool halted = false;
    bool parked = false;  ///< It has obeyed a halt.
    bool stopping = false;
    bool stopped = false;
};

}  // namespace stereoshim
