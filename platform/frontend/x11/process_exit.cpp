#include "platform/frontend/x11/process_exit.hpp"

#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <thread>

#include "platform/os/posix/blocked_signals.hpp"
#include "shim/control/controller.hpp"
#include "shim/host/log.hpp"
#include "shim/support/detached_thread.hpp"
#include "shim/support/guest_scope.hpp"
#include "shim/support/scope_exit.hpp"

namespace stereoshim::x11 {
namespace {

std::atomic<bool> any_presenter = false;
std::atomic<bool> main_thread_has_ended = false;

void halt_presenters() noexcept {
    const GuestScope scope;
    if (any_presenter) control::halt_presenters();
}

void await_presenters() noexcept {
    const GuestScope scope;
    control::await_idle_presenters();
}

/// Our threads and the drivers' block every signal, even these, which programs leave alone.
bool is_programs_thread(const std::filesystem::path& task) {
    constexpr auto harmless = 1ULL << (SIGURG - 1) | 1ULL << (SIGWINCH - 1);
    std::ifstream status(task / "status");
    for (std::string line; std::getline(status, line) && !line.starts_with("State:\tZ");) {
        if (line.starts_with("SigBlk:"))
            return ~std::stoull(line.substr(7), nullptr, 16) & harmless;
    }
    return false;
}

void end_after_programs_threads() noexcept try {
    for (bool any = true; any;) {
        std::this_thread::sleep_for(std::chrono::milliseconds(200));
        const std::filesystem::directory_iterator tasks("/proc/self/task");
        any = std::any_of(begin(tasks), end(tasks), is_programs_thread);
    }
    control::end_threads();
} catch (const std::exception& error) {
    log_once(error.what());
}

/// After pthread_exit in main, the process ends with its last thread, which must not be ours.
void watch_for_last_thread() {
    static std::atomic<bool> is_watching = false;
    if (!any_presenter || !main_thread_has_ended || is_watching.exchange(true)) return;
    const posix::BlockedSignals blocked;
    start_detached(end_after_programs_threads);
}

void note_end_of_main_thread(void* /*unused*/) noexcept try {
    main_thread_has_ended = true;
    watch_for_last_thread();
} catch (const std::exception& error) {
    log_once(error.what());
}

/// The main thread's objects go only at exit, and its keys' values only at pthread_exit.
[[gnu::constructor]] void watch_main_thread() {
    if (syscall(SYS_gettid) != getpid()) return;  // A worker is loading a plug-in that links us.
    thread_local const ScopeExit guard(halt_presenters);
    static pthread_key_t key = 0;
    if (pthread_key_create(&key, note_end_of_main_thread) == 0) pthread_setspecific(key, &key);
}

}  // namespace

void halt_presenters_at_exit() {
    if (!any_presenter.exchange(true)) std::atexit(halt_presenters);
    watch_for_last_thread();
}

void await_presenters_at_thread_exit() { thread_local const ScopeExit guard(await_presenters); }

}  // namespace stereoshim::x11
