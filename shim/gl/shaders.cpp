#include "shim/gl/shaders.hpp"

#include <stdexcept>

#include "shim/gl/state.hpp"

namespace stereoshim::gl {

GLint program_value(GLuint program, GLenum name) {
    GLint value = 0;
    GetProgramiv(program, name, &value);
    return value;
}

std::set<GLuint> programs_in_use(const Capabilities& capabilities) {
    if (const GLuint program = integer(GL_CURRENT_PROGRAM)) return {program};
    const GLuint pipeline = pipeline_in_use(capabilities);
    std::set<GLuint> programs;
    for (const GLenum stage : shader_stages) {
        if (const GLuint program = program_in_stage(capabilities, pipeline, stage))
            programs.insert(program);
    }
    return programs;
}

GLuint pipeline_in_use(const Capabilities& capabilities) {
    if (!capabilities.program_pipelines || integer(GL_CURRENT_PROGRAM)) return 0;
    return integer(GL_PROGRAM_PIPELINE_BINDING);
}

GLuint program_in_stage(const Capabilities& capabilities, GLuint pipeline, GLenum stage) {
    const bool exists =
        capabilities.version >= 40 || stage == GL_VERTEX_SHADER || stage == GL_FRAGMENT_SHADER;
    GLint program = 0;
    if (pipeline && exists) GetProgramPipelineiv(pipeline, stage, &program);
    return program;
}

bool is_lost_once_replaced(GLuint program) {
    return program_value(program, GL_DELETE_STATUS) || !program_value(program, GL_LINK_STATUS);
}

void attach_shader(GLuint program, GLenum stage, const std::string& source) {
    const GLuint shader = CreateShader(stage);
    const char* text = source.c_str();
    ShaderSource(shader, 1, &text, nullptr);
    CompileShader(shader);
    AttachShader(program, shader);
    DeleteShader(shader);
}

GLuint link_program(const std::string& vertex_source, const std::string& fragment_source) {
    const GLuint program = CreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, vertex_source);
    attach_shader(program, GL_FRAGMENT_SHADER, fragment_source);
    LinkProgram(program);
    if (program_value(program, GL_LINK_STATUS)) return program;

    std::array<char, 512> complaint{};
    GetProgramInfoLog(program, complaint.size(), nullptr, complaint.data());
    DeleteProgram(program);
    throw std::runtime_error(std::string("the driver refused our shader: ") + complaint.data());
}

}  // namespace stereoshim::gl
