#include "shim/session/eye_uploads.hpp"

#include "shim/images/programs_image.hpp"

namespace stereoshim {

void note_upload(Dispatcher& dispatcher, ObjectName image, const Rect& area) {
    const TwinRef twin = dispatcher.context().group()->twins().find(image);
    if (!twin) return;
    const Rect inside = intersection(area, whole(twin->left->size()));
    if (inside == whole(twin->left->size())) return note_new_storage(dispatcher, image);
    if (inside.empty()) return;
    work_on_twins(dispatcher.context(),
                  [&](ImageOps& ops) { ops.copy(*twin->left, *twin->right, inside); });
}

void note_new_storage(Dispatcher& dispatcher, ObjectName image) {
    dispatcher.offscreen().let_go_of(image);
    ContextGroup& group = *dispatcher.context().group();
    group.twins().remove(image);
    group.objects().collect_garbage();
}

void note_deletion(Dispatcher& dispatcher, ObjectName image) {
    dispatcher.offscreen().let_go_of(image);
    ContextGroup& group = *dispatcher.context().group();
    group.twins().note_deleted(image);
    group.objects().collect_garbage();
}

void note_image_copy(Dispatcher& dispatcher, ObjectName from, const Rect& area, ObjectName to,
                     Point offset) {
    dispatcher.offscreen().settle();
    TwinTable& twins = dispatcher.context().group()->twins();
    const Rect written{offset.x, offset.y, area.width, area.height};
    const TwinRef source = twins.find(from);
    if (!source) return note_upload(dispatcher, to, written);

    work_on_twins(dispatcher.context(), [&](ImageOps& ops) {
        const GLenum target =
            to.kind == ObjectKind::texture ? twins.target_of(to.name) : GL_RENDERBUFFER;
        const ImageRef left = borrow_image(ops, target, to.name);
        const TwinRef twin = left ? twins.find_or_add(ops, left) : nullptr;
        if (!twin) return;
        gl::CopyImageSubData(source->right->object().name, source->right->format().target(), 0,
                             area.x, area.y, 0, twin->right->object().name, target, 0, offset.x,
                             offset.y, 0, area.width, area.height, 1);
        twin->shape = area.size();
        mono::PictureSet pictures = mono::pictures_in({source});
        if (written != area) pictures.note_displacement();
        add_pictures({twin}, pictures);
    });
}

}  // namespace stereoshim
