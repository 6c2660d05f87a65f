#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "shim/images/pixel_format.hpp"
#include "shim/support/scope_exit.hpp"
#include "shim/tracking/context_group.hpp"
#include "shim/tracking/drawable.hpp"

namespace stereoshim {

/// A GLXContext or an HGLRC.
using ContextHandle = const void*;

/// A window or pbuffer. The ids of two X servers may be the same.
struct DrawableId {
    const void* server = nullptr;
    std::uintptr_t id = 0;

    auto operator<=>(const DrawableId&) const = default;
};

/// What a context or a drawable was created with.
struct Origin {
    NativeConnection connection = nullptr;
    std::optional<PixelFormat> format{};  ///< Empty for a context that has no config.
    int screen = 0;
    bool stereo = false;
    bool from_twin = false;
    std::vector<int> sharing_attributes{};
};

/// Follows the program's contexts, share groups and stereo drawables through their lives, for every
/// window system. `ContextState` and `DrawableState` are what the layers above keep for each.
template <class ContextState, class DrawableState>
class Tracker {
public:
    struct TrackedContext {
        TrackedContext(Origin origin, std::shared_ptr<ContextGroup> group)
            : origin(std::move(origin)), group(group), state(std::move(group)) {}

        const Origin origin;
        const std::shared_ptr<ContextGroup> group;
        ContextState state;
    };

    /// What a context has been made current on. Null stands for a drawable of the driver's.
    struct Binding {
        std::shared_ptr<DrawableState> draw;
        std::shared_ptr<DrawableState> read;
        bool shows_at_flush = false;  ///< It draws in a single-buffered window of the driver's.
    };
    using FindBinding = std::function<Binding(TrackedContext&)>;

    explicit Tracker(bool groups_have_sources) : groups_have_sources_(groups_have_sources) {}

    void add_context(ContextHandle handle, ContextHandle sharer, Origin origin) {
        const auto shared = find_context(sharer);
        add_to_group(handle, std::move(origin),
                     shared ? shared->group : std::make_shared<ContextGroup>(groups_have_sources_));
    }

    std::shared_ptr<TrackedContext> find_context(ContextHandle handle) {
        const std::lock_guard lock(mutex_);
        const auto found = contexts_.find(handle);
        return found == contexts_.end() ? nullptr : found->second.context;
    }

    /// A context that is current lives on until it is released.
    void destroy_context(ContextHandle handle) { update(handle, &Entry::is_destroyed, true); }

    /// Call before the driver releases this thread's context.
    void leave() {
        if (ContextState* state = ContextState::current()) state->leave();
    }

    /// Call when the driver has made `handle` current on this thread, which may be null.
    void enter(ContextHandle handle, const FindBinding& find_binding) {
        const ContextHandle previous = std::exchange(current_, handle);
        if (previous != handle) ContextState::forget_current();
        update(handle, &Entry::is_current, true);
        const ScopeExit release([&] {
            if (previous != handle) update(previous, &Entry::is_current, false);
        });
        if (const auto context = find_context(handle)) {
            context->state.enter();  // So that it is followed even if the rest fails.
            context->state.bind(find_binding(*context));
        }
    }

    /// For wglShareLists, after which the joiner has lost its objects. Returns what `ask_driver`
    /// did. If the joiner was current on this thread, it needs enter() again.
    bool share_lists(ContextHandle sharer, ContextHandle joiner,
                     const std::function<bool()>& ask_driver) {
        const auto shared = find_context(sharer);
        const auto old = find_context(joiner);
        if (!shared || !old || shared->group == old->group || is_current_elsewhere(joiner))
            return ask_driver();

        // Only a context that holds no objects may join, so ours must leave it first.
        if (current_ == joiner) leave();
        old->group->remove_context();
        const bool joined = ask_driver();
        const auto& group = joined ? shared->group : old->group;
        if (old->group->is_stereo()) group->mark_stereo();
        add_to_group(joiner, old->origin, group);
        return joined;
    }

    void add_drawable(DrawableId id, std::shared_ptr<DrawableState> drawable) {
        remove_drawable(id);
        const std::lock_guard lock(mutex_);
        drawables_[id] = std::move(drawable);
    }

    /// Null if the drawable is the driver's alone.
    std::shared_ptr<DrawableState> find_drawable(DrawableId id) {
        remove_drawables_if([](DrawableId, const Drawable& each) { return each.is_destroyed(); });
        const std::lock_guard lock(mutex_);
        const auto found = drawables_.find(id);
        return found == drawables_.end() ? nullptr : found->second;
    }

    void remove_drawable(DrawableId id) {
        remove_drawables_if([&](DrawableId each, const Drawable&) { return each == id; });
    }

    /// Drops all that was made or last drawn through a connection that is closing.
    void close_connection(NativeConnection connection) {
        remove_drawables_if(
            [&](DrawableId, const Drawable& each) { return each.connection == connection; });
        std::unique_lock lock(mutex_);
        const auto contexts = contexts_;
        lock.unlock();
        for (const auto& [handle, entry] : contexts) {
            if (entry.context->origin.connection == connection) {
                if (current_ == handle) enter(nullptr, {});
                destroy_context(handle);
            }
            const auto hidden = entry.context->group->hidden_context();
            if (hidden && hidden->connection() == connection)
                entry.context->group->close_hidden_context();
        }
    }

private:
    struct Entry {
        std::shared_ptr<TrackedContext> context;
        bool is_current = false;
        bool is_destroyed = false;
    };

    void add_to_group(ContextHandle handle, Origin origin, std::shared_ptr<ContextGroup> group) {
        if (origin.stereo) group->mark_stereo();
        auto context = std::make_shared<TrackedContext>(std::move(origin), std::move(group));
        const std::lock_guard lock(mutex_);
        contexts_[handle] = {std::move(context)};
    }

    bool is_current_elsewhere(ContextHandle handle) {
        const std::lock_guard lock(mutex_);
        const auto found = contexts_.find(handle);
        return found != contexts_.end() && found->second.is_current && current_ != handle;
    }

    void update(ContextHandle handle, bool Entry::*flag, bool value) {
        std::unique_lock lock(mutex_);
        const auto found = contexts_.find(handle);
        if (found == contexts_.end()) return;
        found->second.*flag = value;
        if (found->second.is_current || !found->second.is_destroyed) return;
        const auto ended = contexts_.extract(found);
        lock.unlock();
        ended.mapped().context->group->remove_context();
    }

    template <class Condition>
    void remove_drawables_if(const Condition& condition) {
        // They are destroyed after the lock has gone, because that waits for the presenter.
        std::vector<std::shared_ptr<DrawableState>> removed;
        const std::lock_guard lock(mutex_);
        std::erase_if(drawables_, [&](const auto& entry) {
            const bool goes = condition(entry.first, entry.second->native());
            if (goes) removed.push_back(entry.second);
            return goes;
        });
    }

    static inline thread_local ContextHandle current_ = nullptr;

    const bool groups_have_sources_;
    std::mutex mutex_;
    std::map<ContextHandle, Entry> contexts_;
    std::map<DrawableId, std::shared_ptr<DrawableState>> drawables_;
};

}  // namespace stereoshim
