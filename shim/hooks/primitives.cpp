#include "shim/hooks/primitives.hpp"

#include <utility>

#include "shim/hooks/drawing.hpp"

namespace stereoshim::hooks {
namespace {

/// Decides whether the driver gets the primitive now, or when we have seen all of it.
void prepare_primitive(Context& context, GLenum mode) {
    const Content geometry{Content::Kind::geometry};
    ListRecorder& recorder = context.recorder();
    if (!context_drawing_to_stand_in()) {
        note_draw_elsewhere(context);
        return recorder.admit(geometry);
    }
    context.prepare_to_draw();
    if (!source_of(context) && !must_repeat_draws(context)) return recorder.admit(geometry);
    Context::watch_vertices();
    recorder.is_recording() ? recorder.begin_catching(geometry) : context.tape().start(mode);
}

}  // namespace

void begin(Driver<void(GLenum)> driver, GLenum mode) {
    Context* context = mode <= GL_PATCHES ? any_context() : nullptr;
    if (context) prepare_primitive(*context, mode);
    driver(mode);  // Also for the tape, so that the driver refuses what may not come before glEnd.
    if (context) context->observed.in_primitive = true;
}

void end(Driver<void()> driver) {
    Context* context = Context::current();
    if (!context) return driver();
    ListRecorder& recorder = context->recorder();
    const bool was_begun = std::exchange(context->observed.in_primitive, false);
    driver();
    if (!was_begun) {
        // This list ends a primitive that its caller will begin.
        if (Content* content = recorder.open_content())
            content->kind = Content::Kind::part_primitive;
        recorded(stereo_context(), [] { Context::current()->observed.in_primitive = false; });
    } else if (Tape& tape = context->tape(); tape.is_running()) {
        tape.stop();
        draw_content(*context, tape.content(), [&tape] { tape.play(); });
    } else if (recorder.is_catching()) {
        recorder.end_catching(call_segment);
    }
}

void spill_tape(Context& context) {
    context.tape().stop();
    context.tape().play_vertices();
    tell_source(context, [](EyeSource& source) { source.note_unrepeatable_draw(); });
}

std::size_t material_values(GLenum name) {
    switch (name) {
        case GL_AMBIENT:
        case GL_DIFFUSE:
        case GL_SPECULAR:
        case GL_EMISSION:
        case GL_AMBIENT_AND_DIFFUSE: return 4;
        case GL_COLOR_INDEXES: return 3;
        case GL_SHININESS: return 1;
        default: return 0;
    }
}

void move_raster_to(const std::optional<Content>& point, const Command& command) {
    if (recorded(stereo_context(), [=] { move_raster_to(point, command); })) return;
    command();
    if (Context* context = context_drawing_to_stand_in()) {
        tell_source(*context,
                    [&](EyeSource& source) { source.note_raster_position(*context, point); });
    }
}

}  // namespace stereoshim::hooks
