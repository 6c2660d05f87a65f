#include "shim/hooks/storage.hpp"

#include <algorithm>

#include "shim/session/eye_uploads.hpp"

namespace stereoshim::hooks {
namespace {

ObjectName image_named(GLuint name, GLenum target) {
    return {target == GL_RENDERBUFFER ? ObjectKind::renderbuffer : ObjectKind::texture, name};
}

}  // namespace

Dispatcher* following_images() {
    Dispatcher* dispatcher = Dispatcher::ready();
    if (!dispatcher || !dispatcher->context().group()->is_stereo()) return nullptr;
    return dispatcher->context().recorder().executes() && dispatcher->offscreen().are_followed()
               ? dispatcher
               : nullptr;
}

GLuint bound_texture(GLenum target, GLint level) {
    const GLenum binding = level == 0 ? gl::binding_of(target) : GL_NONE;
    return binding ? gl::integer(binding) : 0;
}

void note_texture_units(GLuint count) {
    constexpr GLuint most_units = 192;  // More would be an error.
    Context* context = Context::current();
    if (context && count <= most_units)
        context->observed.texture_units = std::max(context->observed.texture_units, count);
}

void note_target(GLuint texture, GLenum target) {
    if (target == GL_TEXTURE_2D || texture == 0) return;
    if (Context* context = Context::current())
        context->group()->twins().note_target(texture, target);
}

void keep_single(GLuint texture) {
    end_batch();
    if (Dispatcher* dispatcher = Dispatcher::ready();
        dispatcher && texture && dispatcher->context().group()->is_stereo())
        dispatcher->context().group()->twins().keep_single({ObjectKind::texture, texture});
}

void renew(ObjectKind kind, GLuint name) {
    Context* context = name ? stereo_context() : nullptr;
    if (context && context->recorder().executes())
        note_new_storage(*Dispatcher::current(), {kind, name});
}

void prepare_to_overwrite(GLuint texture) {
    Dispatcher* dispatcher = following_images();
    if (dispatcher && dispatcher->context().group()->twins().find({ObjectKind::texture, texture}))
        end_batch();
}

void overwrite(GLuint texture, const Rect& area) {
    if (Dispatcher* dispatcher = following_images())
        note_upload(*dispatcher, {ObjectKind::texture, texture}, area);
}

void activate_texture(Driver<void(GLenum)> driver, GLenum unit) {
    note_texture_units(unit - GL_TEXTURE0 + 1);
    change_state(driver, unit);
}

void bind_texture(Driver<void(GLenum, GLuint)> driver, GLenum target, GLuint texture) {
    note_target(texture, target);
    change_state(driver, target, texture);
}

void bind_to_unit(Driver<void(GLuint, GLuint)> driver, GLuint unit, GLuint texture) {
    note_texture_units(unit + 1);
    driver(unit, texture);
}

void bind_to_unit(Driver<void(GLenum, GLenum, GLuint)> driver, GLenum unit, GLenum target,
                  GLuint texture) {
    note_texture_units(unit - GL_TEXTURE0 + 1);
    note_target(texture, target);
    change_state(driver, unit, target, texture);
}

void bind_to_unit(Driver<void(GLuint, GLsizei, const GLuint*)> driver, GLuint first, GLsizei count,
                  const GLuint* textures) {
    note_texture_units(first + count);
    driver(first, count, textures);
}

void create_textures(Driver<void(GLenum, GLsizei, GLuint*)> driver, GLenum target, GLsizei count,
                     GLuint* textures) {
    driver(target, count, textures);
    for (GLsizei index = 0; textures && index < count; ++index)
        note_target(textures[index], target);
}

void bind_image(Driver<void(GLuint, GLuint, GLint, GLboolean, GLint, GLenum, GLenum)> driver,
                GLuint unit, GLuint texture, GLint level, GLboolean is_layered, GLint layer,
                GLenum access, GLenum format) {
    if (access != GL_READ_ONLY) keep_single(texture);
    driver(unit, texture, level, is_layered, layer, access, format);
}

void bind_image(Driver<void(GLuint, GLsizei, const GLuint*)> driver, GLuint first, GLsizei count,
                const GLuint* textures) {
    for (GLsizei index = 0; textures && index < count; ++index) keep_single(textures[index]);
    driver(first, count, textures);
}

void delete_images(ObjectKind kind, GLsizei count, const GLuint* names) {
    Dispatcher* dispatcher = Dispatcher::ready();
    for (GLsizei index = 0; dispatcher && names && index < count; ++index)
        note_deletion(*dispatcher, {kind, names[index]});
}

void copy_image(Driver<void(GLuint, GLenum, GLint, GLint, GLint, GLint, GLuint, GLenum, GLint,
                            GLint, GLint, GLint, GLsizei, GLsizei, GLsizei)>
                    driver,
                GLuint from, GLenum from_target, GLint from_level, GLint x, GLint y, GLint z,
                GLuint to, GLenum to_target, GLint to_level, GLint to_x, GLint to_y, GLint to_z,
                GLsizei width, GLsizei height, GLsizei depth) {
    end_batch();
    driver(from, from_target, from_level, x, y, z, to, to_target, to_level, to_x, to_y, to_z, width,
           height, depth);
    if (Dispatcher* dispatcher = to_level == 0 ? following_images() : nullptr) {
        note_image_copy(*dispatcher, image_named(from_level == 0 ? from : 0, from_target),
                        {x, y, width, height}, image_named(to, to_target), {to_x, to_y});
    }
}

}  // namespace stereoshim::hooks
