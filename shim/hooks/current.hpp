#pragma once

#include "shim/buffers/context.hpp"
#include "shim/hooks/entry_point.hpp"
#include "shim/host/host_settings.hpp"

/// Which calls concern us. Each function returns null where the call is the driver's alone.
namespace stereoshim::hooks {

/// Between glBegin and glEnd we may not call GL, and the driver has the right error.
inline Context* any_context() {
    Context* context = Context::current();
    return context && !context->observed.in_primitive ? context : nullptr;
}

/// Its display lists may be called in a stereo window.
inline Context* stereo_context() {
    Context* context = any_context();
    return context && context->group()->is_stereo() ? context : nullptr;
}

/// Its windows have a source, which needs to know what the program draws.
inline Context* context_with_source() {
    Context* context = stereo_context();
    return context && host_settings().takes_mono_windows() ? context : nullptr;
}

/// A mono group may gain a stereo context later, so we split its lists at the few calls that would
/// then go wrong. But never where that could harm the mono program.
inline Context* context_that_may_become_stereo() {
    Context* context = any_context();
    const bool safe =
        context && (context->group()->is_stereo() || !context->group()->lists().has_plain_calls());
    return safe ? context : nullptr;
}

inline Context* context_on_stand_in() {
    Context* context = any_context();
    return context && context->framebuffer().is_in_use() ? context : nullptr;
}

inline Context* context_drawing_to_stand_in() {
    Context* context = any_context();
    const bool draws =
        context && context->framebuffer().draw().is_active() && context->recorder().executes();
    return draws ? context : nullptr;
}

inline EyeSource* source_of(Context& context) {
    const auto& stand_in = context.framebuffer().draw().stand_in();
    return stand_in ? stand_in->eye_source() : nullptr;
}

/// Calls tell(source) under the stand-in's lock, if the window has a source.
template <class Tell>
void tell_source(Context& context, const Tell& tell) {
    if (EyeSource* source = source_of(context)) {
        const auto lock = context.framebuffer().draw().stand_in()->lock();
        tell(*source);
    }
}

/// Call before the driver gets a command that an open display list may have to set apart.
inline void admit_to_list(const Content& content) {
    Context* context = Context::current_if_watching_vertices();
    if (context && !context->observed.in_primitive) context->recorder().admit(content);
}

inline void admit_state_to_list() { admit_to_list({Content::Kind::state}); }

/// If a display list is open, puts `command` in its script and returns true.
template <class Call>
bool recorded(Context* context, const Call& command) {
    if (!context || !context->recorder().is_recording()) return false;
    context->recorder().record(command);
    return true;
}

}  // namespace stereoshim::hooks
