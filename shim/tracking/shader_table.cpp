#include "shim/tracking/shader_table.hpp"

#include <array>
#include <cctype>
#include <string>
#include <vector>

#include "shim/gl/state.hpp"

namespace stereoshim {
namespace {

constexpr ShaderTraits opaque_program{.moves_vertices = true, .own_matrices = true};

bool mentions(std::string_view text, std::string_view word) {
    return text.find(word) != std::string_view::npos;
}

/// It errs towards yes. Vertices often come from storage buffers, which are too large to copy.
bool has_writes(std::string_view text) {
    if (mentions(text, "atomic") || mentions(text, "Atomic") || mentions(text, "imageStore"))
        return true;
    for (auto at = text.find("buffer"); at != std::string_view::npos;
         at = text.find("buffer", at + 1)) {
        const std::size_t start = text.find_last_of(";}", at) + 1;
        if (!mentions(text.substr(start, at - start), "readonly")) return true;
    }
    return false;
}

GLint program_value(GLuint program, GLenum name) {
    GLint value = 0;
    gl::GetProgramiv(program, name, &value);
    return value;
}

GLint shader_value(GLuint shader, GLenum name) {
    GLint value = 0;
    gl::GetShaderiv(shader, name, &value);
    return value;
}

/// Unlike the text, the list of uniforms leaves out comments and dead code.
bool uses_projection_matrix(GLuint program) {
    for (GLint index = program_value(program, GL_ACTIVE_UNIFORMS); index-- > 0;) {
        std::array<GLchar, 64> name{};
        GLint size = 0;
        GLenum type = GL_NONE;
        gl::GetActiveUniform(program, index, name.size(), nullptr, &size, &type, name.data());
        const std::string_view text = name.data();
        if (text.starts_with("gl_") && mentions(text, "ProjectionMatrix")) return true;
    }
    return false;
}

std::string assembly_text(GLenum target) {
    static constinit gl::Function<void(GLenum, GLenum, GLint*)> get_value("glGetProgramivARB");
    static constinit gl::Function<void(GLenum, GLenum, void*)> get_text("glGetProgramStringARB");
    GLint length = 0;
    get_value(target, GL_PROGRAM_LENGTH_ARB, &length);
    std::string text(length + 1, '\0');
    get_text(target, GL_PROGRAM_STRING_ARB, text.data());
    return text;
}

ShaderTraits assembly_traits() {
    ShaderTraits traits;
    if (gl::IsEnabled(GL_VERTEX_PROGRAM_ARB)) {
        const std::string text = assembly_text(GL_VERTEX_PROGRAM_ARB);
        traits.moves_vertices = true;
        traits.own_matrices = !mentions(text, "state.matrix.mvp") &&
                              !mentions(text, "state.matrix.projection") &&
                              !mentions(text, "ARB_position_invariant");
    }
    if (gl::IsEnabled(GL_FRAGMENT_PROGRAM_ARB)) {
        traits.reads_column =
            reads_x_of("fragment.position", assembly_text(GL_FRAGMENT_PROGRAM_ARB));
    }
    return traits;
}

}  // namespace

bool reads_x_of(std::string_view position, std::string_view text) {
    for (auto found = text.find(position); found != std::string_view::npos;
         found = text.find(position)) {
        text.remove_prefix(found + position.size());
        if (!text.starts_with('.')) return true;
        const auto end = text.find_first_not_of("yzw", 1);
        if (end == 1 || (end != std::string_view::npos &&
                         std::isalpha(static_cast<unsigned char>(text[end])))) {
            return true;
        }
    }
    return false;
}

void ShaderTable::inspect(GLuint program) {
    if (!gl::IsProgram(program) || !program_value(program, GL_LINK_STATUS)) return;
    std::vector<GLuint> shaders(program_value(program, GL_ATTACHED_SHADERS));
    if (!shaders.empty()) {
        gl::GetAttachedShaders(program, static_cast<GLsizei>(shaders.size()), nullptr,
                               shaders.data());
    }

    ShaderTraits traits{.moves_vertices = shaders.empty(),
                        .may_write = shaders.empty()};  // It came as a binary.
    bool is_projected = uses_projection_matrix(program);
    for (const GLuint shader : shaders) {
        std::string text(shader_value(shader, GL_SHADER_SOURCE_LENGTH) + 1, '\0');
        gl::GetShaderSource(shader, static_cast<GLsizei>(text.size()), nullptr, text.data());
        traits.moves_vertices |= shader_value(shader, GL_SHADER_TYPE) != GL_FRAGMENT_SHADER;
        is_projected |= mentions(text, "ftransform");
        traits.may_write |= has_writes(text) || text.front() == '\0';
        traits.reads_column |= reads_x_of("gl_FragCoord", text);
    }
    traits.own_matrices = traits.moves_vertices && !is_projected;
    const std::lock_guard lock(mutex_);
    programs_[program] = traits;
}

bool ShaderTable::may_write(GLuint program) const {
    const std::lock_guard lock(mutex_);
    const auto found = programs_.find(program);
    return found == programs_.end() || found->second.may_write;
}

ShaderTraits ShaderTable::current(const gl::Capabilities& capabilities) const {
    if (const GLuint program = gl::integer(GL_CURRENT_PROGRAM)) {
        const std::lock_guard lock(mutex_);
        const auto found = programs_.find(program);
        ShaderTraits traits = found == programs_.end() ? opaque_program : found->second;
        traits.own_matrices |= !capabilities.fixed_function;
        return traits;
    }
    if (!capabilities.fixed_function ||
        (capabilities.program_pipelines && gl::integer(GL_PROGRAM_PIPELINE_BINDING))) {
        return opaque_program;
    }
    return capabilities.assembly_programs ? assembly_traits() : ShaderTraits();
}

}  // namespace stereoshim
