#pragma once

#include <pthread.h>

#include "shim/session/host_sessions.hpp"

namespace stereoshim::x11 {

/// The one object of its type. It is never deleted, because the program may call GL from its exit
/// handlers. A forked child gets a new one: it has none of our threads, and may have inherited
/// locks that are held.
template <class State>
State& of_this_process() {
    static State* state = [] {
        pthread_atfork(nullptr, nullptr, [] {
            state = new State;
            forget_host_tracker();
        });
        host_tracker();
        return new State;
    }();
    return *state;
}

}  // namespace stereoshim::x11
