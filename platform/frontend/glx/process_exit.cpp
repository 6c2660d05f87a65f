#include "platform/frontend/glx/process_exit.hpp"

#include <unistd.h>

#include <atomic>
#include <cstdlib>

#include "shim/control/controller.hpp"
#include "shim/support/scope_exit.hpp"

namespace stereoshim::x11 {
namespace {

std::atomic<bool> any_presenter = false;

void halt_presenters() noexcept {
    if (any_presenter) control::halt_presenters();
}

/// The main thread's objects go only when the process does.
[[gnu::constructor]] void watch_main_thread() {
    if (gettid() != getpid()) return;  // A worker is loading a plug-in that links us.
    thread_local const ScopeExit guard(halt_presenters);
}

}  // namespace

void halt_presenters_at_exit() {
    if (!any_presenter.exchange(true)) std::atexit(halt_presenters);
}

void await_presenters_at_thread_exit() {
    thread_local const ScopeExit guard(control::await_idle_presenters);
}

}  // namespace stereoshim::x11
