#include "shim/present/presenter_loop.hpp"

#include <algorithm>
#include <utility>

namespace stereoshim {

void PresenterLoop::run() noexcept {
    PresenterLink::Lock lock(link_.mutex);
    try {
        while (!link_.stopping && !link_.halted) {
            const std::uint64_t round = link_.requested_round;
            link_.working = true;
            lock.unlock();
            const std::uint64_t changes = link_.desktop->dispatch_changes();
            const Deadline deadline = run_round();

            lock.lock();
            link_.working = link_.stalled = false;
            link_.finished_round = round;
            link_.changes_seen = changes;
            link_.changed.notify_all();
            lock.unlock();
            link_.desktop->wait(deadline);

            lock.lock();
            link_.changed.wait_for(lock, link_.patience,
                                   [this] { return link_.pauses == 0 || link_.halted; });
        }
    } catch (const std::exception& error) {
        if (!lock) lock.lock();
        link_.failure = error.what();
    }
    // After a halt, even cleaning up would call into a driver that may be gone.
    link_.parked = link_.halted;
    link_.changed.notify_all();
    link_.changed.wait(lock, [this] { return !link_.halted; });
    const auto unanswered = std::exchange(link_.visits, {});
    lock.unlock();
    while (!open_.empty()) close(std::shared_ptr(open_.begin()->first));
    link_.desktop->disconnect();
}

Deadline PresenterLoop::run_round() {
    PresenterLink::Lock lock(link_.mutex);
    auto mailboxes = link_.mailboxes;
    std::erase_if(mailboxes, [](const auto& each) { return each->failure || each->is_destroyed; });
    auto visits = std::exchange(link_.visits, {});
    lock.unlock();

    for (const auto& [mailbox, view] : std::map(open_)) {
        if (std::ranges::count(mailboxes, mailbox) == 0) close(mailbox);
    }
    for (auto& visit : visits) visit(views_);
    for (const Action action : link_.desktop->take_actions()) on_hotkey_(action, views_);
    views_.begin_round();
    for (const auto& mailbox : mailboxes) update(mailbox);
    return views_.end_round();
}

void PresenterLoop::update(const std::shared_ptr<Mailbox>& mailbox) {
    PresenterLink::Lock lock(link_.mutex);
    if (link_.halted) return;
    const std::optional<int> swap_interval = mailbox->swap_interval;
    const bool uncovers = std::exchange(mailbox->wants_window_uncovered, false);
    lock.unlock();

    try {
        if (!open_.contains(mailbox)) open_[mailbox] = &views_.open(mailbox);
        View& view = *open_[mailbox];
        if (uncovers) view.uncover_window();
        views_.update(view, swap_interval);
        auto route = std::make_shared<WindowRoute>(view.route());

        lock.lock();
        mailbox->is_watched = true;
        mailbox->is_destroyed = view.is_destroyed();
        mailbox->route = std::move(route);
        if (const auto& placement = view.window_placement()) mailbox->top_row = placement->window.y;
        mailbox->progress = view.progress();
    } catch (const std::exception& error) {
        lock.lock();
        mailbox->failure = error.what();
    }
    const bool has_ended = mailbox->failure || mailbox->is_destroyed;
    if (has_ended) {
        lock.unlock();
        close(mailbox);
    }
    link_.changed.notify_all();
}

void PresenterLoop::close(const std::shared_ptr<Mailbox>& mailbox) {
    if (const auto entry = open_.extract(mailbox)) views_.close(*entry.mapped());
}

}  // namespace stereoshim
