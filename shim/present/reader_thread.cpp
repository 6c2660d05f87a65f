#include "shim/present/reader_thread.hpp"

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <utility>

#include "shim/support/detached_thread.hpp"
#include "shim/support/time.hpp"

namespace stereoshim {

struct ReaderThread::Queue {
    std::mutex mutex;
    std::condition_variable changed;
    std::deque<std::function<void()>> jobs;
    std::thread::id thread;
    bool is_working = false;
    bool is_stopped = false;
    int turns = 0;
    Instant pause_begins;  ///< If no turn is given until then.

    void wait_until_idle(std::unique_lock<std::mutex>& lock) {
        changed.wait_for(lock, Seconds(1), [this] { return !is_working && jobs.empty(); });
    }

    void serve() {
        std::unique_lock lock(mutex);
        for (;;) {
            changed.wait(lock, [this] { return is_stopped || !jobs.empty(); });
            if (is_stopped) return;
            if (turns == 0 && Clock::now() < pause_begins) {
                changed.wait_until(lock, pause_begins);
                continue;
            }
            std::function<void()> job = std::move(jobs.front());
            jobs.pop_front();
            is_working = true;
            lock.unlock();
            std::exchange(job, nullptr)();
            lock.lock();
            is_working = false;
            changed.notify_all();
        }
    }
};

ReaderThread::ReaderThread() : queue_(std::make_shared<Queue>()) {}

void ReaderThread::post(std::function<void()> job) {
    const std::lock_guard lock(queue_->mutex);
    if (queue_->is_stopped) return;
    if (queue_->thread == std::thread::id())
        queue_->thread = start_detached([queue = queue_] { queue->serve(); });
    queue_->jobs.push_back(std::move(job));
    queue_->changed.notify_all();
}

std::shared_ptr<void> ReaderThread::give_turn() {
    const std::lock_guard lock(queue_->mutex);
    ++queue_->turns;
    queue_->changed.notify_all();
    return {queue_.get(), [queue = queue_](void* /*unused*/) {
                std::unique_lock lock(queue->mutex);
                queue->wait_until_idle(lock);
                --queue->turns;
                queue->pause_begins = after(Clock::now(), Seconds(0.4));
            }};
}

void ReaderThread::wait_until_idle() {
    std::unique_lock lock(queue_->mutex);
    queue_->wait_until_idle(lock);
}

void ReaderThread::stop() {
    std::deque<std::function<void()>> dropped;
    std::unique_lock lock(queue_->mutex);
    if (std::exchange(queue_->is_stopped, true)) return;
    dropped.swap(queue_->jobs);
    queue_->changed.notify_all();
    if (queue_->thread == std::this_thread::get_id()) return;
    queue_->changed.wait_for(lock, std::chrono::seconds(1), [&] { return !queue_->is_working; });
}

}  // namespace stereoshim
