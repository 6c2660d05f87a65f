#include "shim/tracking/uniforms.hpp"

#include <algorithm>

#include "shim/gl/shaders.hpp"
#include "shim/support/text.hpp"

namespace stereoshim {
namespace {

template <class Element>
struct Access {
    GLenum type;
    const gl::Function<void(GLint, GLsizei, const Element*)>* write_vector = nullptr;
    const gl::Function<void(GLint, GLsizei, GLboolean, const Element*)>* write_matrix = nullptr;
};

constexpr auto float_types = std::to_array<Access<GLfloat>>({
    {GL_FLOAT, &gl::Uniform1fv},
    {GL_FLOAT_VEC2, &gl::Uniform2fv},
    {GL_FLOAT_VEC3, &gl::Uniform3fv},
    {GL_FLOAT_VEC4, &gl::Uniform4fv},
    {GL_FLOAT_MAT2, nullptr, &gl::UniformMatrix2fv},
    {GL_FLOAT_MAT3, nullptr, &gl::UniformMatrix3fv},
    {GL_FLOAT_MAT4, nullptr, &gl::UniformMatrix4fv},
    {GL_FLOAT_MAT2x3, nullptr, &gl::UniformMatrix2x3fv},
    {GL_FLOAT_MAT2x4, nullptr, &gl::UniformMatrix2x4fv},
    {GL_FLOAT_MAT3x2, nullptr, &gl::UniformMatrix3x2fv},
    {GL_FLOAT_MAT3x4, nullptr, &gl::UniformMatrix3x4fv},
    {GL_FLOAT_MAT4x2, nullptr, &gl::UniformMatrix4x2fv},
    {GL_FLOAT_MAT4x3, nullptr, &gl::UniformMatrix4x3fv},
});

constexpr auto double_types = std::to_array<Access<GLdouble>>({
    {GL_DOUBLE, &gl::Uniform1dv},
    {GL_DOUBLE_VEC2, &gl::Uniform2dv},
    {GL_DOUBLE_VEC3, &gl::Uniform3dv},
    {GL_DOUBLE_VEC4, &gl::Uniform4dv},
    {GL_DOUBLE_MAT2, nullptr, &gl::UniformMatrix2dv},
    {GL_DOUBLE_MAT3, nullptr, &gl::UniformMatrix3dv},
    {GL_DOUBLE_MAT4, nullptr, &gl::UniformMatrix4dv},
    {GL_DOUBLE_MAT2x3, nullptr, &gl::UniformMatrix2x3dv},
    {GL_DOUBLE_MAT2x4, nullptr, &gl::UniformMatrix2x4dv},
    {GL_DOUBLE_MAT3x2, nullptr, &gl::UniformMatrix3x2dv},
    {GL_DOUBLE_MAT3x4, nullptr, &gl::UniformMatrix3x4dv},
    {GL_DOUBLE_MAT4x2, nullptr, &gl::UniformMatrix4x2dv},
    {GL_DOUBLE_MAT4x3, nullptr, &gl::UniformMatrix4x3dv},
});

constexpr auto unsigned_types = std::to_array<Access<GLuint>>({
    {GL_UNSIGNED_INT, &gl::Uniform1uiv},
    {GL_UNSIGNED_INT_VEC2, &gl::Uniform2uiv},
    {GL_UNSIGNED_INT_VEC3, &gl::Uniform3uiv},
    {GL_UNSIGNED_INT_VEC4, &gl::Uniform4uiv},
});

/// The types that no table has are single integers: bool, int, samplers and images.
constexpr auto integer_types = std::to_array<Access<GLint>>({
    {GL_INT_VEC2, &gl::Uniform2iv},
    {GL_INT_VEC3, &gl::Uniform3iv},
    {GL_INT_VEC4, &gl::Uniform4iv},
    {GL_BOOL_VEC2, &gl::Uniform2iv},
    {GL_BOOL_VEC3, &gl::Uniform3iv},
    {GL_BOOL_VEC4, &gl::Uniform4iv},
});

/// Calls use(access, the driver's function that reads such elements).
template <class Use>
void with_access(GLenum type, const Use& use) {
    const auto try_in = [&](const auto& table, const auto& read) {
        const auto found = std::ranges::find(table, type, [](auto each) { return each.type; });
        if (found != table.end()) use(*found, read);
        return found != table.end();
    };
    if (!try_in(float_types, gl::GetUniformfv) && !try_in(integer_types, gl::GetUniformiv) &&
        !try_in(unsigned_types, gl::GetUniformuiv) && !try_in(double_types, gl::GetUniformdv))
        use(Access<GLint>{type, &gl::Uniform1iv}, gl::GetUniformiv);
}

}  // namespace

void Uniform::read(GLuint program, Value& value) const {
    with_access(type, [&]<class Element>(const Access<Element>& /*access*/, const auto& read) {
        read(program, location, reinterpret_cast<Element*>(value.data()));
    });
}

void Uniform::write(const Value& value) const {
    with_access(type, [&]<class Element>(const Access<Element>& access, const auto& /*read*/) {
        const auto* elements = reinterpret_cast<const Element*>(value.data());
        access.write_vector ? (*access.write_vector)(location, 1, elements)
                            : (*access.write_matrix)(location, 1, GL_FALSE, elements);
    });
}

GLenum Uniform::sampled_target() const {
    switch (type) {
        case GL_SAMPLER_2D:
        case GL_INT_SAMPLER_2D:
        case GL_UNSIGNED_INT_SAMPLER_2D: return GL_TEXTURE_2D;
        case GL_SAMPLER_2D_RECT:
        case GL_INT_SAMPLER_2D_RECT:
        case GL_UNSIGNED_INT_SAMPLER_2D_RECT: return GL_TEXTURE_RECTANGLE;
        case GL_SAMPLER_2D_MULTISAMPLE:
        case GL_INT_SAMPLER_2D_MULTISAMPLE:
        case GL_UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE: return GL_TEXTURE_2D_MULTISAMPLE;
        default: return GL_NONE;
    }
}

std::vector<Uniform> active_uniforms(GLuint program) {
    std::vector<Uniform> uniforms;
    if (!gl::program_value(program, GL_LINK_STATUS)) return uniforms;
    std::string buffer(gl::program_value(program, GL_ACTIVE_UNIFORM_MAX_LENGTH) + 1, '\0');
    for (GLint index = gl::program_value(program, GL_ACTIVE_UNIFORMS); index-- > 0;) {
        GLint elements = 0;
        GLenum type = GL_NONE;
        GLsizei length = 0;
        gl::GetActiveUniform(program, index, static_cast<GLsizei>(buffer.size()), &length,
                             &elements, &type, buffer.data());
        std::string name = buffer.substr(0, length);
        if (name.starts_with("gl_")) uniforms.push_back({name, type});
        if (elements > 1 && name.ends_with("[0]")) name.resize(name.size() - 3);
        for (GLint element = 0; element < elements; ++element) {
            const std::string each = elements > 1 ? name + "[" + to_text(element) + "]" : name;
            const GLint location = gl::GetUniformLocation(program, each.c_str());
            if (location < 0) break;
            uniforms.push_back({each, type, location});
        }
    }
    return uniforms;
}

}  // namespace stereoshim
