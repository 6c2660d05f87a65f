#include "shim/present/presenter.hpp"

#include <algorithm>
#include <utility>

namespace stereoshim {

Presenter::Presenter(std::unique_ptr<Desktop> desktop, std::shared_ptr<LiveSettings> settings,
                     HotkeyHandler on_hotkey)
    : link_(std::make_shared<PresenterLink>(std::move(desktop),
                                            std::chrono::seconds(settings->at_start().patience))),
      settings_(std::move(settings)),
      thread_([link = link_, settings = settings_, on_hotkey = std::move(on_hotkey)] {
          PresenterLoop(*link, settings, on_hotkey).run();
          const std::lock_guard lock(link->mutex);
          link->stopped = true;
          link->changed.notify_all();
      }) {}

Presenter::~Presenter() { stop() ? thread_.join() : thread_.detach(); }

bool Presenter::stop() {
    link_->reader->stop();
    PresenterLink::Lock lock(link_->mutex);
    link_->stopping = true;
    link_->mailboxes.clear();
    link_->wake();
    return link_->await(lock, [&] { return link_->stopped; });
}

std::shared_ptr<WindowSink> Presenter::add(WindowId window, const WindowTraits& traits) {
    auto feed = std::make_shared<PairFeed>(link_->reader, [weak = std::weak_ptr(link_)] {
        if (const auto link = weak.lock()) link->desktop->wake();
    });
    // NOLINTNEXTLINE(modernize-make-shared): it cannot take an aggregate
    const std::shared_ptr<Mailbox> mailbox(new Mailbox{window, traits, std::move(feed)});
    const std::lock_guard lock(link_->mutex);
    link_->mailboxes.push_back(mailbox);
    link_->wake();
    return std::make_shared<WindowSink>(link_, mailbox, settings_);
}

std::future<void> Presenter::visit(std::function<void(ViewSet&)> task) {
    const std::lock_guard lock(link_->mutex);
    link_->wake();
    if (link_->failure) throw std::runtime_error(*link_->failure);
    return link_->visits.emplace_back(std::move(task)).get_future();
}

void Presenter::wait_until_shown() {
    PresenterLink::Lock lock(link_->mutex);
    link_->await_round(lock);
    link_->await(lock, [this] {
        return std::ranges::none_of(link_->mailboxes, [](const auto& each) {
            return each->progress.lags_settings && !each->failure && !each->is_destroyed;
        });
    });
}

void Presenter::wait_until_idle() {
    PresenterLink::Lock lock(link_->mutex);
    link_->await_round(lock);
    lock.unlock();
    link_->reader->wait_until_idle();
    lock.lock();
    link_->await_round(lock);
}

std::shared_ptr<void> Presenter::pause() {
    std::shared_ptr<void> token(this, [link = link_](void* /*unused*/) {
        const std::lock_guard lock(link->mutex);
        --link->pauses;
        link->changed.notify_all();
    });
    PresenterLink::Lock lock(link_->mutex);
    ++link_->pauses;
    link_->await(lock, [&] { return !link_->working; });
    return token;
}

void Presenter::halt() {
    link_->reader->stop();
    PresenterLink::Lock lock(link_->mutex);
    if (std::exchange(link_->halted, true) || thread_.get_id() == std::this_thread::get_id())
        return;
    // Even waiting for news takes the display's locks, which a killed thread would keep.
    link_->wake();
    link_->changed.notify_all();
    link_->changed.wait_for(lock, link_->patience,
                            [&] { return link_->parked || link_->stopped || link_->failure; });
}

}  // namespace stereoshim
