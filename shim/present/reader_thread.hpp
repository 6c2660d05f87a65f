#pragma once

#include <functional>
#include <memory>

namespace stereoshim {

/// The one thread of ours that enters the program's share groups. It waits for fences and reads
/// pixels, so that neither the program nor a field ever has to. It starts with its first job.
class ReaderThread {
public:
    ReaderThread();
    ReaderThread(const ReaderThread&) = delete;
    ReaderThread& operator=(const ReaderThread&) = delete;
    ~ReaderThread() { stop(); }

    /// Jobs run in order, and must not throw. Call it only from threads of our own.
    void post(std::function<void()> job);
    /// For a driver that only one thread can be in. From now on, jobs run only while a result of
    /// this exists, or once the program has paused. The result goes when they are done.
    [[nodiscard]] std::shared_ptr<void> give_turn();
    /// For a second at most.
    void wait_until_idle();
    /// Drops the jobs that have not begun. It waits for one that has, but a second at most.
    void stop();

private:
    struct Queue;
    std::shared_ptr<Queue> queue_;
};

}  // namespace stereoshim
