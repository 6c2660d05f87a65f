#include "shim/hooks/names.hpp"

namespace stereoshim::hooks {

void claim(ObjectKind kind, GLuint name) {
    Dispatcher* dispatcher = Dispatcher::ready();
    if (!dispatcher || name == 0) return;
    if (kind == ObjectKind::framebuffer) {
        dispatcher->offscreen().note_change();  // Most such calls change what it draws to.
        dispatcher->offscreen().vacate(name);
        dispatcher->context().scratch().vacate(name);
        return dispatcher->framebuffer().vacate(name);
    }
    Context* context = &dispatcher->context();

    ObjectNames& objects = context->group()->objects();
    if (context->recorder().is_recording()) objects.reserve_for_program({kind, name});
    if (!objects.may_hold(name)) return;
    if (objects.image_named({kind, name})) {
        work_in(context->group(), [&](ImageOps& ops) { ops.vacate({kind, name}); });
    } else {
        objects.collect_garbage();
    }
}

void claim(ObjectKind kind, GLsizei count, const GLuint* names) {
    for (GLsizei index = 0; names && index < count; ++index) claim(kind, names[index]);
}

}  // namespace stereoshim::hooks
