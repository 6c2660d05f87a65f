#include "shim/tracking/shifted_program.hpp"

#include <algorithm>
#include <set>

#include <glm/gtc/type_ptr.hpp>

#include "shim/gl/shaders.hpp"
#include "shim/tracking/context.hpp"

namespace stereoshim {
namespace {

constexpr std::array<GLbitfield, gl::shader_stages.size()> stage_bits{
    GL_VERTEX_SHADER_BIT, GL_TESS_CONTROL_SHADER_BIT, GL_TESS_EVALUATION_SHADER_BIT,
    GL_GEOMETRY_SHADER_BIT, GL_FRAGMENT_SHADER_BIT};

/// Longer names than this have not been seen in any program.
using Name = std::array<GLchar, 1024>;

void replace_in_pipeline(gl::BorrowedState& state, const gl::Capabilities& capabilities,
                         GLuint pipeline, GLuint original, GLuint copy) {
    GLbitfield stages = 0;
    for (std::size_t index = 0; index < stage_bits.size(); ++index) {
        if (gl::program_in_stage(capabilities, pipeline, gl::shader_stages[index]) == original)
            stages |= stage_bits[index];
    }
    state.at_end([=] { gl::UseProgramStages(pipeline, stages, original); });
    gl::UseProgramStages(pipeline, stages, copy);
}

void copy_block_binding(GLenum kind, GLuint from, GLuint from_index, GLuint to, GLuint to_index) {
    GLint binding = 0;
    if (kind == GL_UNIFORM_BLOCK) {
        gl::GetActiveUniformBlockiv(from, from_index, GL_UNIFORM_BLOCK_BINDING, &binding);
        return gl::UniformBlockBinding(to, to_index, binding);
    }
    const GLenum property = GL_BUFFER_BINDING;
    gl::GetProgramResourceiv(from, kind, from_index, 1, &property, 1, nullptr, &binding);
    gl::ShaderStorageBlockBinding(to, to_index, binding);
}

}  // namespace

std::unique_ptr<ShiftedProgram> ShiftedProgram::link(ObjectNames& objects,
                                                     const gl::Capabilities& capabilities,
                                                     GLuint original,
                                                     const std::vector<ShaderSource>& sources) {
    const auto shifted = with_shifted_positions(sources);
    if (!shifted) return nullptr;
    auto copy = std::make_unique<ShiftedProgram>(objects, original);
    const GLuint name = copy->name_;
    copy->last_stage_ = last_vertex_stage(sources);
    for (const auto& [stage, text] : *shifted) gl::attach_shader(name, stage, text);
    copy->copy_locations(capabilities, sources);
    if (capabilities.program_pipelines)
        gl::ProgramParameteri(name, GL_PROGRAM_SEPARABLE,
                              gl::program_value(original, GL_PROGRAM_SEPARABLE));
    // OpenGL ES 3.1 captures no indexed draws, and a shader that names its own buffers has its way.
    copy->is_capturable_ =
        capabilities.pausable_feedback && capabilities.version >= 32 &&
        std::ranges::none_of(sources, [](const auto& each) { return mentions(each.text, "xfb_"); });
    if (copy->is_capturable_) {
        gl::BorrowedState state;
        state.use_empty_transform_feedback();  // The next call is an error while one is active.
        const char* position = "gl_Position";
        gl::TransformFeedbackVaryings(name, 1, &position, GL_INTERLEAVED_ATTRIBS);
    }
    gl::LinkProgram(name);
    if (!gl::program_value(name, GL_LINK_STATUS)) return nullptr;
    copy->pair_uniforms(capabilities);
    return copy;
}

void ShiftedProgram::stand_in(gl::BorrowedState& state, Context& context, const glm::vec4& shift) {
    mutex_.lock();
    state.at_end([this] { mutex_.unlock(); });
    const GLuint pipeline = context.shaders().pipeline;
    gl::UseProgram(name_);
    const std::uint64_t last_change =
        context.known().last_change_of(KnownState::uniforms | KnownState::programs);
    if (std::exchange(copied_at_, last_change) != last_change) copy_uniforms();
    gl::Uniform4fv(shift_location_, 1, glm::value_ptr(shift));
    if (!pipeline) return state.at_end([this] { gl::UseProgram(original_); });
    gl::UseProgram(0);
    replace_in_pipeline(state, context.capabilities(), pipeline, original_, name_);
}

std::optional<GLenum> ShiftedProgram::primitive_for(std::optional<GLenum> mode) const {
    if (last_stage_ == GL_GEOMETRY_SHADER) {
        mode = gl::program_value(name_, GL_GEOMETRY_OUTPUT_TYPE);
    } else if (last_stage_ == GL_TESS_EVALUATION_SHADER) {
        if (gl::program_value(name_, GL_TESS_GEN_POINT_MODE)) return GL_POINTS;
        return gl::program_value(name_, GL_TESS_GEN_MODE) == GL_ISOLINES ? GL_LINES : GL_TRIANGLES;
    }
    if (!mode || *mode > GL_POLYGON) return std::nullopt;
    return *mode == GL_POINTS ? GL_POINTS : *mode < GL_TRIANGLES ? GL_LINES : GL_TRIANGLES;
}

void ShiftedProgram::copy_locations(const gl::Capabilities& capabilities,
                                    const std::vector<ShaderSource>& sources) const {
    for (GLint index = gl::program_value(original_, GL_ACTIVE_ATTRIBUTES); index-- > 0;) {
        Name name{};
        GLint size = 0;
        GLenum type = GL_NONE;
        gl::GetActiveAttrib(original_, index, name.size(), nullptr, &size, &type, name.data());
        const GLint location = gl::GetAttribLocation(original_, name.data());
        if (location >= 0 && !mentions(name.data(), "gl_"))
            gl::BindAttribLocation(name_, location, name.data());
    }
    if (capabilities.is_es || capabilities.version < 30) return;
    // Before OpenGL 4.3, a program cannot list its outputs.
    std::set<std::string> candidates;
    for (const auto& [stage, text] : sources) {
        if (stage != GL_FRAGMENT_SHADER) continue;
        for (const std::string_view word : identifiers_in(text)) candidates.emplace(word);
    }
    for (const std::string& name : candidates) {
        const GLint location =
            name.starts_with("gl_") ? -1 : gl::GetFragDataLocation(original_, name.c_str());
        if (location < 0) continue;
        const bool is_second_source =
            capabilities.version >= 33 && gl::GetFragDataIndex(original_, name.c_str()) == 1;
        is_second_source ? gl::BindFragDataLocationIndexed(name_, location, 1, name.c_str())
                         : gl::BindFragDataLocation(name_, location, name.c_str());
    }
}

void ShiftedProgram::pair_uniforms(const gl::Capabilities& capabilities) {
    shift_location_ = gl::GetUniformLocation(name_, shift_uniform);
    for (const Uniform& ours : active_uniforms(name_)) {
        UniformPair pair{{{}, ours.type, gl::GetUniformLocation(original_, ours.name.c_str())},
                         {{}, ours.type, ours.location}};
        if (ours.location < 0 || pair.original.location < 0) continue;
        ours.read(name_, pair.value);
        uniforms_.push_back(pair);
    }
    Name name{};
    GLint blocks =
        capabilities.uniform_buffers ? gl::program_value(name_, GL_ACTIVE_UNIFORM_BLOCKS) : 0;
    for (GLuint index = blocks; index-- > 0;) {
        gl::GetActiveUniformBlockName(name_, index, name.size(), nullptr, name.data());
        blocks_.push_back(
            {GL_UNIFORM_BLOCK, gl::GetUniformBlockIndex(original_, name.data()), index});
    }
    blocks = 0;
    constexpr GLenum storage = GL_SHADER_STORAGE_BLOCK;
    // In OpenGL ES, only a shader's text can bind these.
    if (capabilities.storage_buffers && !capabilities.is_es)
        gl::GetProgramInterfaceiv(name_, storage, GL_ACTIVE_RESOURCES, &blocks);
    for (GLuint index = blocks; index-- > 0;) {
        gl::GetProgramResourceName(name_, storage, index, name.size(), nullptr, name.data());
        blocks_.push_back(
            {storage, gl::GetProgramResourceIndex(original_, storage, name.data()), index});
    }
    std::erase_if(blocks_, [](const BlockPair& each) { return each.original == GL_INVALID_INDEX; });
}

void ShiftedProgram::copy_uniforms() {
    for (UniformPair& pair : uniforms_) {
        const Uniform::Value before = pair.value;
        pair.original.read(original_, pair.value);
        if (pair.value != before) pair.ours.write(pair.value);
    }
    for (const auto& [kind, original, ours] : blocks_)
        copy_block_binding(kind, original_, original, name_, ours);
}

}  // namespace stereoshim
