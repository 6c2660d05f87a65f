#pragma once

#include "shim/hooks/drawing.hpp"
#include "shim/session/frames.hpp"

/// The lives and contents of the program's textures and renderbuffers, which their twins follow.
namespace stereoshim::hooks {

/// Null unless the command is carried out now, in a context whose images may get twins.
Dispatcher* following_images();
/// 0 unless it is the first level of a kind of texture that can have a twin.
GLuint bound_texture(GLenum target, GLint level);

template <bool Named>
GLuint texture_of(GLuint name_or_target, GLint level) {
    if constexpr (Named) return level == 0 ? name_or_target : 0;
    return bound_texture(name_or_target, level);
}

/// Call before a command that reads or writes an image which may be attached.
inline void end_batch() {
    if (Dispatcher* dispatcher = Dispatcher::ready()) dispatcher->offscreen().end_batch();
}

void note_texture_units(GLuint count);
void note_target(GLuint texture, GLenum target);
void keep_single(GLuint texture);
void renew(ObjectKind kind, GLuint name);
void prepare_to_overwrite(GLuint texture);
void overwrite(GLuint texture, const Rect& area);

void activate_texture(Driver<void(GLenum)> driver, GLenum unit);
void bind_texture(Driver<void(GLenum, GLuint)> driver, GLenum target, GLuint texture);
void bind_to_unit(Driver<void(GLuint, GLuint)> driver, GLuint unit, GLuint texture);
void bind_to_unit(Driver<void(GLenum, GLenum, GLuint)> driver, GLenum unit, GLenum target,
                  GLuint texture);
void bind_to_unit(Driver<void(GLuint, GLsizei, const GLuint*)> driver, GLuint first, GLsizei count,
                  const GLuint* textures);
void create_textures(Driver<void(GLenum, GLsizei, GLuint*)> driver, GLenum target, GLsizei count,
                     GLuint* textures);

/// Shaders may write these at any time.
void bind_image(Driver<void(GLuint, GLuint, GLint, GLboolean, GLint, GLenum, GLenum)> driver,
                GLuint unit, GLuint texture, GLint level, GLboolean is_layered, GLint layer,
                GLenum access, GLenum format);
void bind_image(Driver<void(GLuint, GLsizei, const GLuint*)> driver, GLuint first, GLsizei count,
                const GLuint* textures);

/// Two names then reach one image, and a twin could follow only one.
template <class... Args>
void make_view(Driver<void(GLuint, GLenum, GLuint, Args...)> driver, GLuint view, GLenum target,
               GLuint original, Args... args) {
    note_target(view, target);
    keep_single(view);
    keep_single(original);
    driver(view, target, original, args...);
}

void delete_images(ObjectKind kind, GLsizei count, const GLuint* names);

template <ObjectKind Kind>
void deletion(Driver<void(GLsizei, const GLuint*)> driver, GLsizei count, const GLuint* names) {
    delete_images(Kind, count, names);
    driver(count, names);
}

template <class... Args>
void define_level(Driver<void(GLenum, GLint, Args...)> driver, GLenum target, GLint level,
                  Args... args) {
    if (stereo_context()) renew(ObjectKind::texture, bound_texture(target, level));
    change_state(driver, target, level, args...);
}

template <class... Args>
void define_texture(Driver<void(GLenum, Args...)> driver, GLenum target, Args... args) {
    if (stereo_context()) renew(ObjectKind::texture, bound_texture(target, 0));
    driver(target, args...);
}

template <class... Args>
void define_renderbuffer(Driver<void(Args...)> driver, Args... args) {
    if (stereo_context()) renew(ObjectKind::renderbuffer, gl::integer(GL_RENDERBUFFER_BINDING));
    driver(args...);
}

template <ObjectKind Kind, class... Args>
void define_named(Driver<void(GLuint, Args...)> driver, GLuint name, Args... args) {
    renew(Kind, name);
    driver(name, args...);
}

/// `Named` says that the first parameter is the texture, and not its target.
template <bool Named, class... Args>
void upload(Driver<void(GLuint, GLint, GLint, GLint, GLsizei, GLsizei, Args...)> driver,
            GLuint texture, GLint level, GLint x, GLint y, GLsizei width, GLsizei height,
            Args... args) {
    if (following_images()) prepare_to_overwrite(texture_of<Named>(texture, level));
    change_state(driver, texture, level, x, y, width, height, args...);
    if (following_images()) overwrite(texture_of<Named>(texture, level), {x, y, width, height});
}

template <class... Args>
void clear_part(Driver<void(GLuint, GLint, GLint, GLint, GLint, GLsizei, GLsizei, Args...)> driver,
                GLuint texture, GLint level, GLint x, GLint y, GLint z, GLsizei width,
                GLsizei height, Args... args) {
    prepare_to_overwrite(texture);
    driver(texture, level, x, y, z, width, height, args...);
    overwrite(texture_of<true>(texture, level), {x, y, width, height});
}

void copy_image(Driver<void(GLuint, GLenum, GLint, GLint, GLint, GLint, GLuint, GLenum, GLint,
                            GLint, GLint, GLint, GLsizei, GLsizei, GLsizei)>
                    driver,
                GLuint from, GLenum from_target, GLint from_level, GLint x, GLint y, GLint z,
                GLuint to, GLenum to_target, GLint to_level, GLint to_x, GLint to_y, GLint to_z,
                GLsizei width, GLsizei height, GLsizei depth);

/// For commands after which another context may use what was drawn, or it may be gone.
template <class Result, class... Args>
Result settle_first(Driver<Result(Args...)> driver, Args... args) {
    settle_offscreen();
    return driver(args...);
}

template <class... Args>
void use_images(Driver<void(Args...)> driver, Args... args) {
    end_batch();
    driver(args...);
}

}  // namespace stereoshim::hooks
