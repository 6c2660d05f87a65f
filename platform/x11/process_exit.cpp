#include "platform/x11/process_exit.hpp"

#include <atomic>
#include <cstdlib>

#include "platform/x11/registry.hpp"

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
    thread_local const AtThreadExit<&Presenter::halt> guard;
}

}  // namespace

void halt_presenters_at_exit() {
    if (!any_presenter.exchange(true)) std::atexit(tell_presenters<&Presenter::halt>);
}

void settle_presenters_at_thread_exit() {
    thread_local const AtThreadExit<&Presenter::settle> guard;
}

}  // namespace stereoshim::x11
