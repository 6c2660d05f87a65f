#pragma once

#include <future>
#include <thread>
#include <utility>

namespace stereoshim {

/// Runs `job` on a thread that nobody joins. The thread does not end until it is detached:
/// MinGW's library would give its record to the next thread too early, and both would crash.
template <class Job>
std::thread::id start_detached(Job job) {
    std::promise<void> detached;
    std::thread thread([job = std::move(job), is_detached = detached.get_future()]() mutable {
        job();
        is_detached.wait();
    });
    const std::thread::id id = thread.get_id();
    thread.detach();
    detached.set_value();
    return id;
}

}  // namespace stereoshim
