#include "platform/x11/registry.hpp"

#include <algorithm>

#include <pthread.h>

#include "platform/x11/hidden_context.hpp"
#include "platform/x11/xlib_internals.hpp"
#include "shim/hooks/entry_point.hpp"

namespace stereoshim::x11 {
namespace {

/// HOST:0 and HOST:0.1 are one server.
std::string server_name(Display* display) {
    const std::string name = DisplayString(display);
    return name.substr(0, name.find('.', name.rfind(':')));
}

}  // namespace

Registry& Registry::get() {
    // Never deleted: the program may call GLX from its exit handlers.
    static Registry* registry = [] {
        // A forked child has none of our threads, and may have inherited locks that are held.
        pthread_atfork(nullptr, nullptr, [] {
            registry = new Registry;
            Context::forget_current();
        });
        return new Registry;
    }();
    return *registry;
}

std::shared_ptr<Server> Registry::server_of(Display* display) {
    std::unique_lock lock(mutex_);
    if (const auto found = servers_.find(display); found != servers_.end()) return found->second;

    const std::string name = server_name(display);
    const auto same = std::find_if(servers_.begin(), servers_.end(),
                                   [&](const auto& entry) { return entry.second->name() == name; });
    auto server = same == servers_.end() ? std::make_shared<Server>(name) : same->second;
    servers_[display] = server;
    lock.unlock();

    glx::QueryExtensionsString(display, DefaultScreen(display));  // Starts the driver before us.
    call_at_close(display, [](Display* closing, XExtCodes* /*codes*/) {
        try {
            get().close(closing);
            return 0;
        } catch (const std::exception& error) {
            return hooks::contain<int>(error);
        }
    });
    return server;
}

void Registry::add_context(GLXContext handle, std::shared_ptr<GlxContext> context) {
    const std::lock_guard lock(mutex_);
    contexts_[handle] = {std::move(context)};
}

std::shared_ptr<GlxContext> Registry::find_context(GLXContext handle) {
    const std::lock_guard lock(mutex_);
    const auto found = contexts_.find(handle);
    return found == contexts_.end() ? nullptr : found->second.context;
}

void Registry::destroy_context(GLXContext handle) { update(handle, &Entry::destroyed, true); }

void Registry::note_current(GLXContext handle) { update(handle, &Entry::current, true); }

void Registry::note_released(GLXContext handle) { update(handle, &Entry::current, false); }

void Registry::update(GLXContext handle, bool Entry::*flag, bool value) {
    std::unique_lock lock(mutex_);
    const auto found = contexts_.find(handle);
    if (found == contexts_.end()) return;
    found->second.*flag = value;
    if (found->second.current || !found->second.destroyed) return;

    const auto retired = contexts_.extract(found);
    lock.unlock();
    retired.mapped().context->context.retire();
}

void Registry::for_each_presenter(void (Presenter::*step)()) {
    std::unique_lock lock(mutex_);
    const auto servers = servers_;
    lock.unlock();
    for (const auto& [display, server] : servers) {
        if (const auto presenter = server->presenter()) std::invoke(step, *presenter);
    }
}

void Registry::close(Display* display) {
    std::unique_lock lock(mutex_);
    const auto server = servers_.extract(display);
    const auto contexts = contexts_;
    lock.unlock();
    if (!server) return;

    server.mapped()->forget(display);
    for (const auto& [handle, entry] : contexts) {
        Context& context = entry.context->context;
        if (entry.context->display == display) {
            if (Context::current() == &context) {
                Context::forget_current();
                note_released(handle);
            }
            destroy_context(handle);
        }
        context.group()->drop_anchor_if([&](const Anchor& anchor) {
            return static_cast<const HiddenContext&>(anchor).display() == display;
        });
    }
    // Mesa crashes if a context of ours outlasts the connection that made its objects.
    if (const auto presenter = server.mapped()->presenter()) {
        presenter->withdraw_from([](const ShareGroup& group) { return !group.anchor(); });
    }
    configs_.forget(display);
}

}  // namespace stereoshim::x11
