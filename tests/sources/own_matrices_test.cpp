// Shaders that project their vertices by themselves.
#include <string>
#include <vector>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "tests/sources/test_scene.hpp"

namespace stereoshim::test {
namespace {

using Stages = std::vector<std::pair<GLenum, std::string>>;

const std::string vertex_text = R"(#version 330
    uniform mat4 matrix;
    layout(location = 0) in vec2 corner;
    void main() { gl_Position = matrix * vec4(corner, 0, 1); })";
const std::string fragment_text = R"(#version 330
    uniform vec4 tint;
    out vec4 color;
    void main() { color = tint; })";
const std::string passing_text = R"(#version 400
    layout(location = 0) in vec2 corner;
    void main() { gl_Position = vec4(corner, 0, 1); })";

GLuint link(const Stages& stages) {
    const GLuint program = gl::CreateProgram();
    for (const auto& [stage, text] : stages) {
        const GLuint shader = gl::CreateShader(stage);
        const char* source = text.c_str();
        gl::ShaderSource(shader, 1, &source, nullptr);
        gl::CompileShader(shader);
        gl::AttachShader(program, shader);
        gl::DeleteShader(shader);
    }
    gl::BindAttribLocation(program, 0, "corner");
    gl::LinkProgram(program);
    return program;
}

class OwnMatrices : public TestScene {
protected:
    void start(bool automatic = false, bool core = true) {
        open("rerender", {.stereo = false, .core = core}, automatic);
        constexpr std::array<GLfloat, 8> corners{-1, -1, 1, -1, -1, 1, 1, 1};
        GLuint name = 0;
        gl::GenVertexArrays(1, &name);
        gl::BindVertexArray(name);
        gl::GenBuffers(1, &name);
        gl::BindBuffer(GL_ARRAY_BUFFER, name);
        gl::BufferData(GL_ARRAY_BUFFER, sizeof corners, corners.data(), GL_STATIC_DRAW);
        gl::VertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
        gl::EnableVertexAttribArray(0);
        use_program(link({{GL_VERTEX_SHADER, vertex_text}, {GL_FRAGMENT_SHADER, fragment_text}}));
    }

    void TearDown() override {
        EXPECT_EQ(gl::GetError(), GL_NO_ERROR);
        EXPECT_EQ(log(), "");
        TestScene::TearDown();
    }

    void use_program(GLuint program) { gl::UseProgram(placer = painter = program); }

    [[nodiscard]] glm::mat4 camera() const {
        const float eye = is_right_eye ? 0.8F : 0;
        return glm::translate(glm::frustum(-1 - eye / 10, 1 - eye / 10, -0.6F, 0.6F, 1.F, 40.F),
                              {-eye, 0, 0});
    }

    void put(const glm::mat4& projection, Color color, glm::vec3 place, float half_side) const {
        const glm::mat4 matrix = glm::scale(
            glm::translate(projection, {place.x, place.y, -place.z}), glm::vec3(half_side));
        const glm::vec4 tint = glm::vec4(color >> 16, color >> 8 & 255, color & 255, 255) / 255.F;
        gl::ProgramUniformMatrix4fv(placer, gl::GetUniformLocation(placer, "matrix"), 1, GL_FALSE,
                                    glm::value_ptr(matrix));
        gl::ProgramUniform4fv(painter, gl::GetUniformLocation(painter, "tint"), 1,
                              glm::value_ptr(tint));
        issue();
    }

    /// A backdrop, a model with a hidden, a translucent and an untested part, and a toolbar.
    const Drawing scene = [this] {
        put(glm::mat4(1), 0x202020, {0, 0, -0.99}, 1);
        put(camera(), red, {0, -1.5, 5}, 0.5);
        put(camera(), blue, {0, 6, 20}, 2);
        put(camera(), 0xff00ff, {1.4, -6, 20}, 0.5);
        gl::Enable(GL_BLEND);
        gl::BlendFunc(GL_ONE, GL_ONE);
        put(camera(), 0x008080, {4, 0, 8}, 0.8);
        gl::Disable(GL_BLEND);
        gl::Disable(GL_DEPTH_TEST);
        put(camera(), white, {-8, 0, 16}, 0.8);
        gl::Enable(GL_DEPTH_TEST);
        put(glm::mat4(1), green, {0.8, 0.8, 0.5}, 0.1);
        gl::Clear(GL_DEPTH_BUFFER_BIT);
        put(glm::mat4(1), yellow, {-0.8, -0.8, 0.5}, 0.1);
    };

    GLuint placer = 0;
    GLuint painter = 0;
    std::function<void()> issue = [] { gl::DrawArrays(GL_TRIANGLE_STRIP, 0, 4); };
};

TEST_F(OwnMatrices, EveryVersionAndHabitOfGlslGetsATrueSecondView) {
    start(false, false);
    const std::string body = "uniform mat4 matrix; attribute vec2 corner;\n";
    const std::vector<Stages> programs{
        {{GL_VERTEX_SHADER, body + "void main() { gl_Position = matrix * vec4(corner, 0., 1.); }"}},
        {{GL_VERTEX_SHADER,
          "// void main()\n#version 120\n/* main */" + body +
              "void main(void) { gl_Position = matrix * vec4(corner, 0., 1.); return; } // end"}},
        {{GL_VERTEX_SHADER, body + "vec4 place() { return matrix * vec4(corner, 0., 1.); }"},
         {GL_VERTEX_SHADER, "vec4 place(); void main() { gl_Position = place(); }"}},
        {{GL_VERTEX_SHADER, R"(#version 450
            layout(location = 0) uniform mat4 matrix;
            layout(location = 0) in vec2 corner;
            out gl_PerVertex { vec4 gl_Position; };
            void main() { gl_Position = matrix * vec4(corner, 0, 1); })"}}};
    for (Stages stages : programs) {
        stages.emplace_back(GL_FRAGMENT_SHADER,
                            "uniform vec4 tint; void main() { gl_FragColor = tint; }");
        use_program(link(stages));
        EXPECT_TRUE(is_true_stereo(scene)) << stages.front().second;
    }
}

TEST_F(OwnMatrices, TheLastStageBeforeTheRasterizerIsTheOneThatMoves) {
    start();
    use_program(link({{GL_VERTEX_SHADER, passing_text},
                      {GL_GEOMETRY_SHADER, R"(#version 400
        layout(triangles) in;
        layout(triangle_strip, max_vertices = 3) out;
        uniform mat4 matrix;
        void main() {
            for (int i = 0; i < 3; ++i) { gl_Position = matrix * gl_in[i].gl_Position; EmitVertex(); }
        })"},
                      {GL_FRAGMENT_SHADER, fragment_text}}));
    EXPECT_TRUE(is_true_stereo(scene));

    use_program(link({{GL_VERTEX_SHADER, passing_text},
                      {GL_TESS_EVALUATION_SHADER, R"(#version 400
        layout(quads) in;
        uniform mat4 matrix;
        void main() { gl_Position = matrix * vec4(gl_TessCoord.xy * 2 - 1, 0, 1); })"},
                      {GL_FRAGMENT_SHADER, fragment_text}}));
    gl::PatchParameteri(GL_PATCH_VERTICES, 4);
    issue = [] { gl::DrawArrays(GL_PATCHES, 0, 4); };
    EXPECT_TRUE(is_true_stereo(scene));
}

TEST_F(OwnMatrices, InstancedAndIndirectDrawsMove) {
    start();
    issue = [] { gl::DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, 1); };
    EXPECT_TRUE(is_true_stereo(scene));

    constexpr std::array<GLuint, 4> command{4, 1, 0, 0};
    GLuint buffer = 0;
    gl::GenBuffers(1, &buffer);
    gl::BindBuffer(GL_DRAW_INDIRECT_BUFFER, buffer);
    gl::BufferData(GL_DRAW_INDIRECT_BUFFER, sizeof command, command.data(), GL_STATIC_DRAW);
    issue = [] { gl::MultiDrawArraysIndirect(GL_TRIANGLE_STRIP, nullptr, 1, 0); };
    EXPECT_TRUE(is_true_stereo(scene));
}

TEST_F(OwnMatrices, SeparateShaderObjectsMove) {
    start();
    const auto create = [](GLenum stage, const std::string& text) {
        const std::array parts{text.c_str(), "\n"};
        return gl::CreateShaderProgramv(stage, parts.size(), parts.data());
    };
    placer = create(GL_VERTEX_SHADER, vertex_text);
    painter = create(GL_FRAGMENT_SHADER, fragment_text);
    GLuint pipeline = 0;
    gl::GenProgramPipelines(1, &pipeline);
    gl::UseProgram(0);
    gl::BindProgramPipeline(pipeline);
    gl::UseProgramStages(pipeline, GL_VERTEX_SHADER_BIT, placer);
    gl::UseProgramStages(pipeline, GL_FRAGMENT_SHADER_BIT, painter);
    EXPECT_TRUE(is_true_stereo(scene));
}

TEST_F(OwnMatrices, ManyDrawsNeedFewLooksAtTheirVertices) {
    start();
    EXPECT_TRUE(is_true_stereo([&] {
        for (int index = 0; index < 300; ++index)
            put(camera(), 0x80 + index * 0x300, {index % 20 - 10, index % 7 - 3, 10 << index % 2},
                0.5);
        gl::Disable(GL_DEPTH_TEST);
        put(glm::mat4(1), yellow, {-0.8, -0.8, 0}, 0.1);
        put(camera(), white, {0, 0, 5}, 0.5);
    }));
}

TEST_F(OwnMatrices, ComfortNeedsNoUnits) {
    start(true);
    const auto three = [&](const glm::mat4& projection, float unit, float spread) {
        put(projection, red, glm::vec3(0, -spread, 19) * unit, unit);
        put(projection, green, glm::vec3(0, 0, 20) * unit, unit);
        put(projection, blue, glm::vec3(0, spread, 21) * unit, unit);
    };
    for (const float unit : {1e-6F, 1e4F}) {
        EXPECT_TRUE(settles([&] { three(glm::perspective(1.F, 1.6F, unit, 100 * unit), unit, 5); }))
            << unit;
    }
    show([] {});
    const glm::mat4 parallel = glm::ortho(-10.F, 10.F, -6.F, 6.F, -1000.F, 1000.F);
    EXPECT_TRUE(settles([&] {
        gl::DepthRange(0.5, 0.6);
        three(parallel, 1, 3);
        gl::DepthRange(0, 1);
    }));

    gl::ClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    gl::ClearDepth(0);
    gl::DepthFunc(GL_GREATER);
    EXPECT_TRUE(settles([&] { three(glm::perspectiveZO(1.F, 1.6F, 100.F, 1.F), 1, 5); }));
}

TEST_F(OwnMatrices, TheProgramCannotTell) {
    start();
    const char* captured = "gl_Position";
    gl::TransformFeedbackVaryings(placer, 1, &captured, GL_INTERLEAVED_ATTRIBS);
    gl::LinkProgram(placer);
    GLuint buffer = 0;
    gl::GenBuffers(1, &buffer);
    gl::BindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
    std::array<glm::vec4, 7> positions{};
    gl::BufferData(GL_TRANSFORM_FEEDBACK_BUFFER, sizeof positions, positions.data(),
                   GL_STREAM_READ);
    gl::Enable(GL_NONE);  // An error, which must still be there afterwards.

    const Picture shown = show([&] {
        gl::BeginTransformFeedback(GL_TRIANGLES);
        put(camera(), red, {0, 0, 5}, 1);
        gl::EndTransformFeedback();
    });
    EXPECT_EQ(parallax_of(shown, red), -8);
    EXPECT_EQ(gl::GetError(), GL_INVALID_ENUM);
    gl::GetBufferSubData(GL_TRANSFORM_FEEDBACK_BUFFER, 0, sizeof positions, positions.data());
    EXPECT_EQ(positions.front().x, -1);
    EXPECT_EQ(positions.back(), glm::vec4(0));
    EXPECT_EQ(gl::integer(GL_CURRENT_PROGRAM), placer);
    GLint uniforms = 0;
    gl::GetProgramiv(placer, GL_ACTIVE_UNIFORMS, &uniforms);
    EXPECT_EQ(uniforms, 2);
}

TEST_F(OwnMatrices, AQueryOfTransformFeedbackCountsOnlyTheProgramsOwn) {
    start();
    GLuint query = 0;
    gl::GenQueries(1, &query);
    gl::BeginQuery(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN, query);
    draw(scene);
    gl::EndQuery(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN);
    GLuint written = 1;
    gl::GetQueryObjectuiv(query, GL_QUERY_RESULT, &written);
    EXPECT_EQ(written, 0);
}

TEST_F(OwnMatrices, ABinaryLoadsOnlyIfItsSourcesAreKnown) {
    start();
    std::vector<char> binary(1 << 20);
    GLsizei length = 0;
    GLenum format = GL_NONE;
    gl::GetProgramBinary(placer, static_cast<GLsizei>(binary.size()), &length, &format,
                         binary.data());
    const auto load = [&] {
        const GLuint program = gl::CreateProgram();
        gl::ProgramBinary(program, format, binary.data(), length);
        GLint is_linked = GL_FALSE;
        gl::GetProgramiv(program, GL_LINK_STATUS, &is_linked);
        return is_linked ? program : 0;
    };
    use_program(load());
    EXPECT_TRUE(is_true_stereo(scene));

    // As on a toolkit's second start. It then compiles its sources.
    window->replace_context();
    EXPECT_EQ(load(), 0);
}

}  // namespace
}  // namespace stereoshim::test
