#pragma once

#include <pthread.h>

#include <csignal>

namespace stereoshim::posix {

/// A thread that starts while this exists never takes a signal that is meant for the program.
class BlockedSignals {
public:
    BlockedSignals() {
        sigset_t all{};
        sigfillset(&all);
        pthread_sigmask(SIG_SETMASK, &all, &before_);
    }
    BlockedSignals(const BlockedSignals&) = delete;
    BlockedSignals& operator=(const BlockedSignals&) = delete;
    ~BlockedSignals() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

private:
    sigset_t before_{};
};

}  // namespace stereoshim::posix
