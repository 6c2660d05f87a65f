#include "shim/hooks/programs.hpp"

#include <string>
#include <vector>

#include "shim/hooks/drawing.hpp"

namespace stereoshim::hooks {
namespace {

/// Null unless a stereo window may come to use the context.
ShaderTable* shader_table() {
    Context* context = stereo_context();
    return context && context->capabilities().obstacle.empty() ? &context->group()->shaders()
                                                               : nullptr;
}

std::string_view bytes_of(const void* binary, GLsizei length) {
    return binary && length > 0 ? std::string_view(static_cast<const char*>(binary), length) : "";
}

}  // namespace

void link_program(Driver<void(GLuint)> driver, GLuint program) {
    driver(program);
    if (ShaderTable* table = shader_table()) table->note_linked(program);
}

GLuint create_program(Driver<GLuint(GLenum, GLsizei, const GLchar* const*)> driver, GLenum stage,
                      GLsizei count, const GLchar* const* texts) {
    const GLuint program = driver(stage, count, texts);
    if (ShaderTable* table = program ? shader_table() : nullptr) {
        std::string text;
        for (GLsizei index = 0; index < count; ++index) text += texts[index];
        table->note_linked(program, {{stage, text}});
    }
    return program;
}

void delete_program(Driver<void(GLuint)> driver, GLuint program) {
    driver(program);
    if (ShaderTable* table = shader_table()) {
        table->note_deleted(program);
        Context::current()->group()->objects().collect_garbage();
    }
}

void use_program(Driver<void(GLuint)> driver, GLuint program) {
    // The program decides how the draws after it reach both eyes, so a segment must end here.
    if (!scripted(Listing::scripted, [=, &driver] { driver(program); })) driver(program);
}

void save_binary(Driver<void(GLuint, GLsizei, GLsizei*, GLenum*, void*)> driver, GLuint program,
                 GLsizei room, GLsizei* length, GLenum* format, void* binary) {
    GLsizei written = 0;
    driver(program, room, length ? length : &written, format, binary);
    ShaderTable* table = shader_table();
    if (table && gl::IsProgram(program))
        table->note_saved(program, bytes_of(binary, std::min(length ? *length : written, room)));
}

void load_binary(Driver<void(GLuint, GLenum, const void*, GLsizei)> driver, GLuint program,
                 GLenum format, const void* binary, GLsizei length) {
    ShaderTable* table = shader_table();
    if (!table) return driver(program, format, binary, length);
    std::vector<ShaderSource> sources = table->sources_of(bytes_of(binary, length));
    // A driver may refuse any binary, and the program then compiles its sources, which we see.
    if (sources.empty() && length > 0 && Context::current()->group()->has_sources())
        return driver(program, format, std::vector<std::byte>(length).data(), length);
    driver(program, format, binary, length);
    table->note_linked(program, std::move(sources));
}

}  // namespace stereoshim::hooks
