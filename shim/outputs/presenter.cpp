#include "shim/outputs/presenter.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <future>
#include <map>
#include <mutex>
#include <stdexcept>
#include <utility>

#include "shim/outputs/stage.hpp"

namespace stereoshim {
namespace {

/// If the program has grabbed the display, the presenter cannot answer until the program goes on.
constexpr std::chrono::seconds patience(1);

/// Flushes closer together than this are not waited for, and only the newest is shown.
constexpr std::chrono::milliseconds flush_storm(20);

struct Mailbox {
    WindowId window = 0;
    View* view = nullptr;  ///< For the presenter's thread alone.
    std::optional<EyePair> pair;
    std::optional<int> swap_interval;
    bool busy = false;  ///< A swap must still wait for its pair.
    bool owes_picture = false;
    bool is_destroyed = false;
    std::optional<std::string> failure;
    Clock::time_point last_post;
};

}  // namespace

/// What the two sides share. It outlives the Presenter if the thread has to be left behind.
class Presenter::Exchange {
public:
    Exchange(std::unique_ptr<Desktop> desktop, HotkeyHandler on_hotkey)
        : desktop_(std::move(desktop)), on_hotkey_(std::move(on_hotkey)) {}

    /// The presenter's thread.
    void serve() noexcept try {
        std::optional<Stage> stage(*desktop_);
        std::unique_lock lock(mutex);
        while (!stopping && !halted) {
            const std::uint64_t round = requested_round;
            working = true;
            const Deadline deadline = run_round(*stage, lock);
            working = false;
            stalled = false;
            finished_round = round;
            progress.notify_all();

            lock.unlock();
            desktop_->wait(deadline);
            lock.lock();
            progress.wait_for(lock, patience, [this] { return pauses == 0 || halted; });
        }
        // After a halt, even cleaning up would call into a driver that may be gone.
        parked = halted;
        progress.notify_all();
        progress.wait(lock, [this] { return !halted; });
        lock.unlock();
        stage.reset();
        desktop_->disconnect();
        lock.lock();
        stopped = true;
        progress.notify_all();
    } catch (const std::exception& error) {
        const std::lock_guard lock(mutex);
        failure = error.what();
        halted = true;
        progress.notify_all();
    }

    void wake() {
        ++requested_round;
        desktop_->wake();
    }

    template <class Done>
    bool await(std::unique_lock<std::mutex>& lock, Done done) {
        if (stalled && !done()) return false;
        stalled = !progress.wait_for(lock, patience, [&] { return halted || done(); });
        return done();
    }

    void await_round(std::unique_lock<std::mutex>& lock) {
        wake();
        await(lock, [this, round = requested_round] { return finished_round >= round; });
    }

    std::mutex mutex;
    std::condition_variable progress;
    std::map<WindowId, std::shared_ptr<Mailbox>> mailboxes;
    std::vector<std::shared_ptr<Mailbox>> removed;
    std::vector<std::packaged_task<void(Stage&)>> visits;
    std::vector<WindowId> destroyed;
    std::optional<std::string> failure;  ///< What ended the thread.
    std::uint64_t requested_round = 0;
    std::uint64_t finished_round = 0;
    int pauses = 0;
    bool stalled = false;  ///< A wait has run out, and the thread has not come round since.
    bool working = false;
    bool halted = false;
    bool parked = false;  ///< It has obeyed a halt.
    bool stopping = false;
    bool stopped = false;

private:
    /// Called with the lock, which it gives up around all that talks to the driver or the display.
    Deadline run_round(Stage& stage, std::unique_lock<std::mutex>& lock) {
        const auto closed = std::exchange(removed, {});
        auto errands = std::exchange(visits, {});
        std::vector<std::shared_ptr<Mailbox>> open;
        for (const auto& [window, mailbox] : mailboxes) {
            if (!mailbox->failure && !mailbox->is_destroyed) open.push_back(mailbox);
        }
        lock.unlock();
        for (const auto& mailbox : closed) close(stage, *mailbox);
        for (auto& errand : errands) errand(stage);
        for (const Action action : desktop_->take_actions()) on_hotkey_(action, stage);
        lock.lock();

        for (const auto& mailbox : open)
            tend(stage, lock, *mailbox, [&] { deliver(stage, *mailbox); });
        lock.unlock();
        stage.begin_round();
        lock.lock();
        for (const auto& mailbox : open) {
            if (mailbox->view) tend(stage, lock, *mailbox, [&] { stage.update(*mailbox->view); });
        }
        const bool more_have_come = std::ranges::any_of(open, [](const auto& mailbox) {
            return mailbox->pair && mailbox->view && mailbox->view->has_room();
        });
        lock.unlock();
        const Deadline deadline = stage.end_round();
        lock.lock();
        return more_have_come ? Clock::now() : deadline;
    }

    /// Takes one step without the lock, and tells the program's threads what came of it.
    void tend(Stage& stage, std::unique_lock<std::mutex>& lock, Mailbox& mailbox,
              const std::function<void()>& step) {
        if (halted) return;
        lock.unlock();
        std::optional<std::string> fault;
        try {
            step();
        } catch (const std::exception& error) {
            fault = error.what();
        }
        const bool is_destroyed = mailbox.view && mailbox.view->is_destroyed();
        if (fault || is_destroyed) close(stage, mailbox);
        lock.lock();
        mailbox.failure = fault;
        mailbox.is_destroyed = is_destroyed;
        if (is_destroyed) destroyed.push_back(mailbox.window);
        if (!mailbox.view) mailbox.pair.reset();
        const bool was_awaited = mailbox.busy || mailbox.owes_picture;
        mailbox.busy = mailbox.pair || (mailbox.view && mailbox.view->holds_program());
        mailbox.owes_picture = mailbox.view && mailbox.view->owes_picture();
        if (was_awaited && !mailbox.busy) progress.notify_all();
    }

    void deliver(Stage& stage, Mailbox& mailbox) {
        if (!mailbox.view) mailbox.view = &stage.open(mailbox.window);
        const std::lock_guard lock(mutex);
        if (!mailbox.pair || !mailbox.view->has_room()) return;
        mailbox.view->offer(*std::exchange(mailbox.pair, std::nullopt), mailbox.swap_interval);
    }

    static void close(Stage& stage, Mailbox& mailbox) {
        if (mailbox.view) stage.close(*std::exchange(mailbox.view, nullptr));
    }

    std::unique_ptr<Desktop> desktop_;
    HotkeyHandler on_hotkey_;
};

Presenter::Presenter(std::unique_ptr<Desktop> desktop, HotkeyHandler on_hotkey)
    : exchange_(std::make_shared<Exchange>(std::move(desktop), std::move(on_hotkey))),
      thread_([exchange = exchange_] { exchange->serve(); }) {}

Presenter::~Presenter() {
    std::unique_lock lock(exchange_->mutex);
    exchange_->stopping = true;
    exchange_->wake();
    const bool stopped = exchange_->await(lock, [&] { return exchange_->stopped; });
    lock.unlock();
    stopped ? thread_.join() : thread_.detach();
}

void Presenter::add(WindowId window) {
    const std::lock_guard lock(exchange_->mutex);
    std::shared_ptr<Mailbox>& mailbox = exchange_->mailboxes[window];
    if (mailbox) exchange_->removed.push_back(mailbox);
    mailbox = std::make_shared<Mailbox>();
    mailbox->window = window;
    exchange_->wake();
}

void Presenter::remove(WindowId window) {
    std::unique_lock lock(exchange_->mutex);
    if (const auto entry = exchange_->mailboxes.extract(window))
        exchange_->removed.push_back(entry.mapped());
    exchange_->await_round(lock);
    std::erase(exchange_->destroyed, window);
}

std::vector<WindowId> Presenter::take_destroyed() {
    const std::lock_guard lock(exchange_->mutex);
    return std::exchange(exchange_->destroyed, {});
}

void Presenter::show(WindowId window, const EyePair& pair, Completion completion) {
    std::unique_lock lock(exchange_->mutex);
    const auto found = exchange_->mailboxes.find(window);
    if (found == exchange_->mailboxes.end()) return;
    const std::shared_ptr<Mailbox> mailbox = found->second;
    if (exchange_->failure) mailbox->failure = exchange_->failure;
    if (mailbox->failure) throw std::runtime_error(*mailbox->failure);
    if (mailbox->is_destroyed) return;

    mailbox->pair = pair;
    mailbox->busy = true;
    exchange_->wake();
    if (completion != Completion::flush || Clock::now() - mailbox->last_post > flush_storm) {
        exchange_->await(lock, [&] {
            return !mailbox->busy && (completion != Completion::finish || !mailbox->owes_picture);
        });
    }
    mailbox->last_post = Clock::now();
    if (mailbox->failure) throw std::runtime_error(*mailbox->failure);
}

void Presenter::wait_until_shown(WindowId window) {
    std::unique_lock lock(exchange_->mutex);
    const auto found = exchange_->mailboxes.find(window);
    if (found == exchange_->mailboxes.end()) return;
    exchange_->await(
        lock, [mailbox = found->second] { return !mailbox->busy && !mailbox->owes_picture; });
}

void Presenter::set_swap_interval(WindowId window, int interval) {
    const std::lock_guard lock(exchange_->mutex);
    const auto found = exchange_->mailboxes.find(window);
    if (found != exchange_->mailboxes.end()) found->second->swap_interval = interval;
}

std::future<void> Presenter::visit(std::function<void(Stage&)> errand) {
    const std::lock_guard lock(exchange_->mutex);
    exchange_->wake();
    return exchange_->visits.emplace_back(std::move(errand)).get_future();
}

void Presenter::withdraw_from(const GroupTest& is_ending) {
    visit([is_ending](Stage& stage) { stage.withdraw_from(is_ending); });
    settle();
}

void Presenter::settle() {
    std::unique_lock lock(exchange_->mutex);
    exchange_->await_round(lock);
}

std::shared_ptr<void> Presenter::pause() {
    std::shared_ptr<void> token(this, [exchange = exchange_](void* /*unused*/) {
        const std::lock_guard lock(exchange->mutex);
        --exchange->pauses;
        exchange->progress.notify_all();
    });
    std::unique_lock lock(exchange_->mutex);
    ++exchange_->pauses;
    exchange_->await(lock, [&] { return !exchange_->working; });
    return token;
}

void Presenter::halt() {
    std::unique_lock lock(exchange_->mutex);
    if (std::exchange(exchange_->halted, true) || thread_.get_id() == std::this_thread::get_id())
        return;
    // Even waiting for news takes the display's locks, which a killed thread would keep.
    exchange_->wake();
    exchange_->progress.notify_all();
    exchange_->progress.wait_for(lock, patience,
                                 [&] { return exchange_->parked || exchange_->stopped; });
}

}  // namespace stereoshim
