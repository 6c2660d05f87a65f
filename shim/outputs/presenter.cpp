#include "shim/outputs/presenter.hpp"

#include <chrono>
#include <condition_variable>
#include <map>
#include <mutex>
#include <stdexcept>
#include <utility>

#include "shim/outputs/view.hpp"

namespace stereoshim {
namespace {

using Clock = std::chrono::steady_clock;

/// If the program has grabbed the display, the presenter cannot answer until the program goes on.
constexpr std::chrono::seconds patience(1);

/// Flushes closer together than this are not waited for, and only the newest is shown.
constexpr std::chrono::milliseconds flush_storm(20);

struct Mailbox {
    std::optional<EyePair> pair;
    std::optional<int> swap_interval;
    bool busy = false;  ///< A pair is waiting or being shown.
    std::optional<std::string> failure;
    Clock::time_point last_post;
};

}  // namespace

/// What the two sides share. It outlives the Presenter if the thread has to be left behind.
class Presenter::Exchange {
public:
    Exchange(std::unique_ptr<Desktop> desktop, const Settings& settings)
        : desktop_(std::move(desktop)), settings_(settings) {}

    /// The presenter's thread.
    void serve() {
        std::unique_lock lock(mutex);
        while (!stopping && !halted) {
            const std::uint64_t round = requested_round;
            working = true;
            tend_views(lock);
            working = false;
            finished_round = round;
            progress.notify_all();

            lock.unlock();
            desktop_->wait();
            lock.lock();
        }
        // After a halt, even cleaning up would call into a driver that may be gone.
        progress.wait(lock, [this] { return !halted; });
        lock.unlock();
        views_.clear();
        desktop_->disconnect();
        lock.lock();
        stopped = true;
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
    std::vector<WindowId> destroyed;
    std::uint64_t requested_round = 0;
    std::uint64_t finished_round = 0;
    bool stalled = false;  ///< A wait has run out, and the thread has not come round since.
    bool working = false;
    bool halted = false;
    bool stopping = false;
    bool stopped = false;

private:
    /// Called with the lock, which it gives up around all that talks to the driver or the display.
    void tend_views(std::unique_lock<std::mutex>& lock) {
        const auto open = mailboxes;
        lock.unlock();
        std::erase_if(views_, [&](const auto& view) {
            const auto found = open.find(view.first.first);
            return found == open.end() || found->second != view.first.second;
        });
        lock.lock();
        for (const auto& [window, mailbox] : open) {
            if (!mailbox->failure && !halted) tend(lock, window, mailbox);
        }
        stalled = false;
    }

    void tend(std::unique_lock<std::mutex>& lock, WindowId window,
              const std::shared_ptr<Mailbox>& mailbox) {
        std::optional<EyePair> pair = std::exchange(mailbox->pair, std::nullopt);
        const std::optional<int> swap_interval = mailbox->swap_interval;
        bool exists = true;
        lock.unlock();
        try {
            const auto [view, is_new] = views_.try_emplace({window, mailbox});
            if (is_new) view->second.emplace(desktop_->open(window), settings_);
            if (view->second && !view->second->update(std::move(pair), swap_interval)) {
                view->second.reset();
                exists = false;
            }
            lock.lock();
        } catch (const std::exception& error) {
            views_.erase({window, mailbox});
            lock.lock();
            mailbox->failure = error.what();
            mailbox->pair.reset();
        }
        if (!exists) destroyed.push_back(window);
        mailbox->busy = mailbox->pair.has_value();
        progress.notify_all();
    }

    std::unique_ptr<Desktop> desktop_;
    const Settings& settings_;
    /// The mailbox tells a window from an earlier one of the same id. Empty once it is destroyed.
    std::map<std::pair<WindowId, std::shared_ptr<Mailbox>>, std::optional<View>> views_;
};

Presenter::Presenter(std::unique_ptr<Desktop> desktop, const Settings& settings)
    : exchange_(std::make_shared<Exchange>(std::move(desktop), settings)),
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
    exchange_->mailboxes[window] = std::make_shared<Mailbox>();
    exchange_->wake();
}

void Presenter::remove(WindowId window) {
    std::unique_lock lock(exchange_->mutex);
    exchange_->mailboxes.erase(window);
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
    if (mailbox->failure) throw std::runtime_error(*mailbox->failure);

    mailbox->pair = pair;
    mailbox->busy = true;
    exchange_->wake();
    if (completion != Completion::flush || Clock::now() - mailbox->last_post > flush_storm) {
        exchange_->await(lock, [&] { return !mailbox->busy; });
    }
    mailbox->last_post = Clock::now();
    if (mailbox->failure) throw std::runtime_error(*mailbox->failure);
}

void Presenter::wait_until_shown(WindowId window) {
    std::unique_lock lock(exchange_->mutex);
    const auto found = exchange_->mailboxes.find(window);
    if (found == exchange_->mailboxes.end()) return;
    exchange_->await(lock, [mailbox = found->second] { return !mailbox->busy; });
}

void Presenter::set_swap_interval(WindowId window, int interval) {
    const std::lock_guard lock(exchange_->mutex);
    const auto found = exchange_->mailboxes.find(window);
    if (found != exchange_->mailboxes.end()) found->second->swap_interval = interval;
}

void Presenter::settle() {
    std::unique_lock lock(exchange_->mutex);
    exchange_->await_round(lock);
}

void Presenter::halt() {
    std::unique_lock lock(exchange_->mutex);
    if (std::exchange(exchange_->halted, true)) return;
    exchange_->progress.wait_for(lock, patience, [&] { return !exchange_->working; });
}

}  // namespace stereoshim
