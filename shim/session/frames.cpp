#include "shim/session/frames.hpp"

#include "shim/session/dispatcher.hpp"

namespace stereoshim {
namespace {

Context* context_on(const Session& session) {
    Dispatcher* dispatcher = Dispatcher::ready();
    return dispatcher && dispatcher->session().get() == &session ? &dispatcher->context() : nullptr;
}

}  // namespace

bool swap_buffers(Session& session, const Command& swap, const std::optional<Rect>& area) {
    return session.end_frame(
        {Completion::swap, context_on(session), [&] { Dispatcher::pass_all_through(swap); }, area});
}

void settle_offscreen() {
    if (Dispatcher* dispatcher = Dispatcher::ready()) dispatcher->offscreen().settle();
}

bool copy_sub_buffer(Session& session, const Rect& area) {
    return session.end_frame({Completion::swap, context_on(session), nullptr, area});
}

void set_current_swap_interval(int interval) {
    Dispatcher* dispatcher = Dispatcher::current();
    if (dispatcher && dispatcher->session()) dispatcher->session()->set_swap_interval(interval);
}

}  // namespace stereoshim
