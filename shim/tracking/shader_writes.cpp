#include "shim/tracking/shader_writes.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "shim/gl/shaders.hpp"

namespace stereoshim {
namespace {

/// A kind of indexed buffer binding.
struct BufferKind {
    GLenum target;
    GLenum binding;
    GLenum start;
    GLenum size;
    GLenum interface;
};
constexpr std::array buffer_kinds{
    BufferKind{GL_ATOMIC_COUNTER_BUFFER, GL_ATOMIC_COUNTER_BUFFER_BINDING,
               GL_ATOMIC_COUNTER_BUFFER_START, GL_ATOMIC_COUNTER_BUFFER_SIZE,
               GL_ATOMIC_COUNTER_BUFFER},
    BufferKind{GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING,
               GL_SHADER_STORAGE_BUFFER_START, GL_SHADER_STORAGE_BUFFER_SIZE,
               GL_SHADER_STORAGE_BLOCK}};

std::set<GLuint> writing_programs(Context& context) {
    const gl::Capabilities& capabilities = context.capabilities();
    if (!capabilities.shader_writes) return {};
    std::set<GLuint> programs = gl::programs_in_use(capabilities);
    std::erase_if(programs, [&](GLuint each) {
        return !context.group()->shaders().find(each)->traits().may_write;
    });
    return programs;
}

GLint64 indexed(GLenum name, GLuint index) {
    GLint64 value = 0;
    gl::GetInteger64i_v(name, index, &value);
    return value;
}

GLint resource_count(GLuint program, GLenum interface) {
    GLint count = 0;
    gl::GetProgramInterfaceiv(program, interface, GL_ACTIVE_RESOURCES, &count);
    return count;
}

GLint resource_value(GLuint program, GLenum interface, GLint index, GLenum property) {
    GLint value = 0;
    gl::GetProgramResourceiv(program, interface, index, 1, &property, 1, nullptr, &value);
    return value;
}

/// It lasts as long as `state`. With a size of 0, it holds all from `start` on.
GLuint copy_of_buffer(gl::BorrowedState& state, GLuint buffer, GLint64 start, GLint64 size) {
    GLuint copy = 0;
    gl::GenBuffers(1, &copy);
    state.at_end([=] { gl::DeleteBuffers(1, &copy); });
    gl::BorrowedState bindings;
    bindings.bind_buffer(GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING, buffer);
    bindings.bind_buffer(GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING, copy);
    GLint64 whole = 0;
    gl::GetBufferParameteri64v(GL_COPY_READ_BUFFER, GL_BUFFER_SIZE, &whole);
    const GLint64 length = std::max<GLint64>(std::min(size ? size : whole, whole - start), 0);
    gl::BufferData(GL_COPY_WRITE_BUFFER, length, nullptr, GL_STREAM_COPY);
    if (length) gl::CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, start, 0, length);
    return copy;
}

void divert_buffer(gl::BorrowedState& state, const BufferKind& kind, GLuint index) {
    const auto buffer = static_cast<GLuint>(indexed(kind.binding, index));
    if (!buffer) return;
    const GLint64 start = indexed(kind.start, index);
    const GLint64 size = indexed(kind.size, index);
    const GLuint copy = copy_of_buffer(state, buffer, start, size);
    state.at_end([=, general = gl::integer(kind.binding)] {
        size ? gl::BindBufferRange(kind.target, index, buffer, start, size)
             : gl::BindBufferBase(kind.target, index, buffer);
        gl::BindBuffer(kind.target, general);
    });
    gl::BindBufferBase(kind.target, index, copy);
}

/// Of one level, and for as long as `state`. 0 if we cannot make one.
GLuint copy_of_texture(gl::BorrowedState& state, GLenum target, GLuint texture, GLint level) {
    const auto get = [&](GLenum name) {
        GLint value = 0;
        gl::GetTextureLevelParameteriv(texture, level, name, &value);
        return value;
    };
    const GLenum format = get(GL_TEXTURE_INTERNAL_FORMAT);
    const int width = get(GL_TEXTURE_WIDTH);
    const int height = get(GL_TEXTURE_HEIGHT);
    const int depth = target == GL_TEXTURE_CUBE_MAP ? 6 : get(GL_TEXTURE_DEPTH);
    const bool is_unsized = format <= 4 || (format >= GL_RED && format <= GL_RGBA);
    const bool is_one_layer_of_many =
        (depth > 1 && target == GL_TEXTURE_2D) || (height > 1 && target == GL_TEXTURE_1D);
    if (width == 0 || is_unsized || is_one_layer_of_many || get(GL_TEXTURE_SAMPLES)) return 0;

    GLuint copy = 0;
    gl::CreateTextures(target, 1, &copy);
    state.at_end([=] { gl::DeleteTextures(1, &copy); });
    switch (target) {
        case GL_TEXTURE_BUFFER:
            gl::TextureBuffer(
                copy, format,
                copy_of_buffer(state, get(GL_TEXTURE_BUFFER_DATA_STORE_BINDING),
                               get(GL_TEXTURE_BUFFER_OFFSET), get(GL_TEXTURE_BUFFER_SIZE)));
            return copy;
        case GL_TEXTURE_1D: gl::TextureStorage1D(copy, 1, format, width); break;
        case GL_TEXTURE_3D:
        case GL_TEXTURE_2D_ARRAY:
        case GL_TEXTURE_CUBE_MAP_ARRAY:
            gl::TextureStorage3D(copy, 1, format, width, height, depth);
            break;
        default: gl::TextureStorage2D(copy, 1, format, width, height);
    }
    const bool rows_are_layers = target == GL_TEXTURE_1D_ARRAY;
    gl::CopyImageSubData(texture, target, level, 0, 0, 0, copy, target, 0, 0, 0, 0, width,
                         rows_are_layers ? 1 : height, rows_are_layers ? height : depth);
    return copy;
}

/// A unit with no texture drops all writes, and reads as 0.
void divert_image(gl::BorrowedState& state, const gl::Capabilities& capabilities, GLuint unit,
                  GLenum target) {
    const auto get = [&](GLenum name) { return static_cast<GLint>(indexed(name, unit)); };
    const GLuint texture = get(GL_IMAGE_BINDING_NAME);
    const GLenum access = get(GL_IMAGE_BINDING_ACCESS);
    if (!texture || access == GL_READ_ONLY) return;
    const GLint level = get(GL_IMAGE_BINDING_LEVEL);
    const auto bind = [=, layered = get(GL_IMAGE_BINDING_LAYERED),
                       layer = get(GL_IMAGE_BINDING_LAYER),
                       format = get(GL_IMAGE_BINDING_FORMAT)](GLuint name, GLint of_level) {
        gl::BindImageTexture(unit, name, of_level, layered, layer, access, format);
    };
    const bool needs_copy = access == GL_READ_WRITE && capabilities.version >= 45 &&
                            (get(GL_IMAGE_BINDING_LAYERED) || get(GL_IMAGE_BINDING_LAYER) == 0);
    const GLuint copy = needs_copy ? copy_of_texture(state, target, texture, level) : 0;
    state.at_end([=] { bind(texture, level); });
    bind(copy, 0);
}

/// With the target of each, from its uniform's type: Mesa tells a texture's only in core contexts.
void add_image_units(std::map<GLint, GLenum>& units, GLuint program) {
    constexpr std::array<GLenum, 11> targets{GL_TEXTURE_1D,
                                             GL_TEXTURE_2D,
                                             GL_TEXTURE_3D,
                                             GL_TEXTURE_RECTANGLE,
                                             GL_TEXTURE_CUBE_MAP,
                                             GL_TEXTURE_BUFFER,
                                             GL_TEXTURE_1D_ARRAY,
                                             GL_TEXTURE_2D_ARRAY,
                                             GL_TEXTURE_CUBE_MAP_ARRAY,
                                             GL_TEXTURE_2D_MULTISAMPLE,
                                             GL_TEXTURE_2D_MULTISAMPLE_ARRAY};
    for (GLint index = resource_count(program, GL_UNIFORM); index-- > 0;) {
        const auto get = [&](GLenum name) {
            return resource_value(program, GL_UNIFORM, index, name);
        };
        const GLint type = get(GL_TYPE);
        if (type < GL_IMAGE_1D || type > GL_UNSIGNED_INT_IMAGE_2D_MULTISAMPLE_ARRAY) continue;
        const GLint location = get(GL_LOCATION);
        for (GLint element = location < 0 ? 0 : get(GL_ARRAY_SIZE); element-- > 0;) {
            GLint unit = 0;
            gl::GetUniformiv(program, location + element, &unit);
            units[unit] = targets.at((type - GL_IMAGE_1D) % targets.size());
        }
    }
}

}  // namespace

bool shaders_may_write(Context& context) { return !writing_programs(context).empty(); }

void divert_shader_writes(gl::BorrowedState& state, Context& context) {
    const std::set<GLuint> programs = writing_programs(context);
    if (programs.empty()) return;
    gl::MemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT);
    for (const BufferKind& kind : buffer_kinds) {
        if (kind.target == GL_SHADER_STORAGE_BUFFER && !context.capabilities().storage_buffers)
            continue;
        std::set<GLint> indices;
        for (const GLuint program : programs) {
            for (GLint index = resource_count(program, kind.interface); index-- > 0;)
                indices.insert(resource_value(program, kind.interface, index, GL_BUFFER_BINDING));
        }
        for (const GLint index : indices) divert_buffer(state, kind, index);
    }
    std::map<GLint, GLenum> units;
    for (const GLuint program : programs) add_image_units(units, program);
    for (const auto& [unit, target] : units)
        divert_image(state, context.capabilities(), unit, target);
}

}  // namespace stereoshim
