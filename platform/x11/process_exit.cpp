#include "platform/x11/process_exit.hpp"

#include <unistd.h>

#include <atomic>
#include <cstdlib>

#include "platform/x11/registry.hpp"
#include "shim/control/keeping.hpp"

namespace stereoshim::x11 {
namespace {

std::atomic<bool> any_presenter = false;

template <void (Presenter::*Step)()>
void tell_presenters() noexcept {
    if (any_presenter) Registry::get().for_each_presenter(Step);
}

template <void (Presenter::*Step)()>
struct AtThreadExit {
    ~AtThreadExit() { tell_presenters<Step>(); }
};

/// The main thread's objects go only when the process does.
[[gnu::constructor]] void watch_main_thread() {
    if (gettid() != getpid()) return;  // A worker is loading a plug-in that links us.
    thread_local const AtThreadExit<&Presenter::halt> guard;
}

}  // namespace

void halt_presenters_at_exit() {
    if (any_presenter.exchange(true)) return;
    std::atexit(control::await_background_writes);
    std::atexit(tell_presenters<&Presenter::halt>);
}

void settle_presenters_at_thread_exit() {
    thread_local const AtThreadExit<&Presenter::settle> guard;
}

}  // namespace stereoshim::x11
