#include "shim/tracking/shader_table.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "shim/gl/shaders.hpp"

namespace stereoshim {
namespace {

bool is_linked(GLuint program) {
    return gl::IsProgram(program) && gl::program_value(program, GL_LINK_STATUS);
}

ShaderSource source_of(GLuint shader) {
    GLint stage = GL_NONE;
    GLint length = 0;
    gl::GetShaderiv(shader, GL_SHADER_TYPE, &stage);
    gl::GetShaderiv(shader, GL_SHADER_SOURCE_LENGTH, &length);
    std::string text(length + 1, '\0');
    gl::GetShaderSource(shader, length + 1, &length, text.data());
    text.resize(length);
    return {static_cast<GLenum>(stage), std::move(text)};
}

bool has_fragment_stage(const LinkedProgram& program) {
    return program.sources().empty() ||
           std::ranges::count(program.sources(), GL_FRAGMENT_SHADER, &ShaderSource::stage) > 0;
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

LinkedProgram::LinkedProgram(GLuint name, std::vector<ShaderSource> sources)
    : name_(name), sources_(std::move(sources)) {
    bool is_projected = false;
    // Unlike the text, the list of uniforms leaves out comments and dead code.
    for (const Uniform& uniform : active_uniforms(name)) {
        if (uniform.location < 0) {
            is_projected |= mentions(uniform.name, "ProjectionMatrix");
        } else if (uniform.sampled_target()) {
            samplers_.push_back(uniform);
        } else if (uniform.type == GL_FLOAT_MAT4) {
            matrices_.push_back(uniform);
        }
    }
    traits_.moves_vertices = traits_.makes_primitives = traits_.may_write = sources_.empty();
    for (const auto& [stage, text] : sources_) {
        traits_.moves_vertices |= stage != GL_FRAGMENT_SHADER;
        traits_.makes_primitives |= stage == GL_GEOMETRY_SHADER || mentions(text, "gl_Viewport");
        is_projected |= std::ranges::count(identifiers_in(text), "ftransform") > 0;
        traits_.may_write |= text.empty() || has_writes(text);
        traits_.reads_column |= reads_x_of("gl_FragCoord", text);
    }
    traits_.own_matrices = traits_.moves_vertices && !is_projected;
}

ShiftedProgram* LinkedProgram::shifted(ObjectNames& objects, const gl::Capabilities& capabilities) {
    std::call_once(is_shifted_, [&] {
        shifted_ = ShiftedProgram::link(objects, capabilities, name_, sources_);
    });
    return shifted_.get();
}

void ShaderTable::note_linked(GLuint program) {
    if (!is_linked(program)) return;
    std::vector<GLuint> shaders(gl::program_value(program, GL_ATTACHED_SHADERS));
    if (!shaders.empty())
        gl::GetAttachedShaders(program, static_cast<GLsizei>(shaders.size()), nullptr,
                               shaders.data());
    std::vector<ShaderSource> sources(shaders.size());
    std::ranges::transform(shaders, sources.begin(), source_of);
    note_linked(program, std::move(sources));
}

void ShaderTable::note_linked(GLuint program, std::vector<ShaderSource> sources) {
    if (!is_linked(program)) return;
    auto linked = std::make_shared<LinkedProgram>(program, std::move(sources));
    const std::lock_guard lock(mutex_);
    programs_[program] = std::move(linked);
}

void ShaderTable::note_deleted(GLuint program) {
    const std::lock_guard lock(mutex_);
    deleted_.push_back(program);
    // One that is in use lives on until it no longer is.
    std::erase_if(deleted_, [this](GLuint each) {
        if (gl::IsProgram(each)) return !gl::program_value(each, GL_DELETE_STATUS);
        programs_.erase(each);
        return true;
    });
}

void ShaderTable::note_saved(GLuint program, std::string_view binary) {
    const std::shared_ptr<LinkedProgram> linked = find(program);
    const std::lock_guard lock(mutex_);
    saved_[std::hash<std::string_view>()(binary)] = linked->sources();
}

std::vector<ShaderSource> ShaderTable::sources_of(std::string_view binary) const {
    const std::lock_guard lock(mutex_);
    const auto found = saved_.find(std::hash<std::string_view>()(binary));
    return found == saved_.end() ? std::vector<ShaderSource>() : found->second;
}

Shaders ShaderTable::current(const gl::Capabilities& capabilities) {
    Shaders shaders;
    const GLuint sole_program = gl::integer(GL_CURRENT_PROGRAM);
    const GLuint pipeline = sole_program ? 0 : gl::pipeline_in_use(capabilities);
    const auto add = [&](const std::shared_ptr<LinkedProgram>& program) {
        const ShaderTraits& traits = program->traits();
        if (traits.moves_vertices) {
            shaders.own_matrices =
                traits.own_matrices && (shaders.own_matrices || !shaders.positioner);
            shaders.positioner = program;
        }
        shaders.moves_vertices |= traits.moves_vertices;
        shaders.makes_primitives |= traits.makes_primitives;
        shaders.reads_column |= traits.reads_column;
        shaders.may_write |= traits.may_write;
        shaders.programs.push_back(program);
    };
    if (sole_program) add(find(sole_program));
    for (const GLenum stage : gl::shader_stages) {
        if (const GLuint program = gl::program_in_stage(capabilities, pipeline, stage))
            add(find(program));
    }
    if (shaders.programs.empty() && capabilities.fixed_function && capabilities.assembly_programs)
        shaders = {assembly_traits()};
    shaders.pipeline = pipeline;
    shaders.own_matrices |= !capabilities.fixed_function;
    shaders.has_fixed_fragments =
        capabilities.fixed_function && std::ranges::none_of(shaders.programs, [](const auto& each) {
            return has_fragment_stage(*each);
        });
    return shaders;
}

std::shared_ptr<LinkedProgram> ShaderTable::find(GLuint program) {
    const std::lock_guard lock(mutex_);
    std::shared_ptr<LinkedProgram>& linked = programs_[program];
    // It was linked before its group had stereo.
    if (!linked) linked = std::make_shared<LinkedProgram>(program, std::vector<ShaderSource>());
    return linked;
}

}  // namespace stereoshim
