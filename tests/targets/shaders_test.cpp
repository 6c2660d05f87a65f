#include <array>

#include "tests/support/on_screen.hpp"

namespace stereoshim::test {
namespace {

class Shaders : public OnScreen {};

void use_core_shaders(const char* fragment) {
    use_shaders(
        "#version 330\n"
        "void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); "
        "}",
        fragment);
    GLuint array = 0;
    gl::GenVertexArrays(1, &array);
    gl::BindVertexArray(array);
}

constexpr const char* one_blue_output =
    "#version 330\nout vec4 color; void main() { color = vec4(0, 0, 1, 1); }";

void add_colors() {
    gl::Enable(GL_BLEND);
    gl::BlendFunc(GL_ONE, GL_ONE);
}

TEST_F(Shaders, OneOutputReachesBothEyesAndCountsOnce) {
    const TestWindow window({.core = true});
    use_core_shaders(one_blue_output);
    clear_eyes(red, green);
    gl::Clear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    gl::Enable(GL_DEPTH_TEST);
    gl::Enable(GL_STENCIL_TEST);
    gl::StencilOp(GL_INCR, GL_INCR, GL_INCR);
    add_colors();
    gl::DrawBuffer(GL_BACK);

    GLuint query = 0;
    gl::GenQueries(1, &query);
    for (const GLuint expected : {64 * 64, 0}) {
        gl::BeginQuery(GL_SAMPLES_PASSED, query);
        gl::DrawArrays(GL_TRIANGLES, 0, 3);
        gl::DrawArrays(GL_TRIANGLES, 0, 3);  // Hidden behind the first.
        gl::EndQuery(GL_SAMPLES_PASSED);
        GLuint samples = 1;
        gl::GetQueryObjectuiv(query, GL_QUERY_RESULT, &samples);
        EXPECT_EQ(samples, expected);
    }
    EXPECT_EQ(back_eyes(), (Eyes{red | blue, green | blue}));
    GLint stencil = 0;
    gl::ReadPixels(5, 5, 1, 1, GL_STENCIL_INDEX, GL_INT, &stencil);
    EXPECT_EQ(stencil, 4);
}

TEST_F(Shaders, TwoOutputsGoToAnEyeEach) {
    const TestWindow window({.core = true});
    use_core_shaders(
        "#version 330\nlayout(location = 0) out vec4 a; layout(location = 2) out vec4 b;"
        "void main() { a = vec4(0, 1, 0, 1); b = vec4(1, 0, 0, 1); }");
    clear(GL_BACK, blue);
    constexpr std::array<GLenum, 3> names{GL_BACK_RIGHT, GL_NONE, GL_BACK_LEFT};
    gl::DrawBuffers(names.size(), names.data());
    gl::DrawArrays(GL_TRIANGLES, 0, 3);
    EXPECT_EQ(gl::integer(GL_DRAW_BUFFER2), GL_BACK_LEFT);
    EXPECT_EQ(back_eyes(), (Eyes{red, green}));
}

TEST_F(Shaders, BackAloneInAListOfBuffersMeansTheLeftEye) {
    const TestWindow window({.core = true});
    use_core_shaders(one_blue_output);
    clear(GL_BACK, red);
    const GLenum back = GL_BACK;
    gl::DrawBuffers(1, &back);
    gl::DrawArrays(GL_TRIANGLES, 0, 3);
    EXPECT_EQ(back_eyes(), (Eyes{blue, red}));
}

TEST_F(Shaders, DrawBufferZeroMeansBothEyesToIndexedCalls) {
    const TestWindow window;
    constexpr std::array<GLfloat, 4> color{1, 1, 1, 1};
    clear_eyes(red, green);
    gl::DrawBuffer(GL_BACK);
    gl::ClearBufferfv(GL_COLOR, 1, color.data());
    EXPECT_EQ(back_eyes(), (Eyes{red, green}));
    gl::ColorMaski(0, GL_FALSE, GL_FALSE, GL_TRUE, GL_TRUE);
    gl::ClearBufferfv(GL_COLOR, 0, color.data());
    EXPECT_EQ(back_eyes(), (Eyes{red | blue, green | blue}));
    cover(black);
    EXPECT_EQ(back_eyes(), (Eyes{red, green}));
}

TEST_F(Shaders, ImmediateModeAndListsReachBothEyesAndMoveOnce) {
    const TestWindow window;
    use_shaders(nullptr, "void main() { gl_FragData[0] = gl_Color; }");
    clear_eyes(red, green);
    add_colors();
    gl::DrawBuffer(GL_BACK);
    cover(0x10);
    gl::NewList(1, GL_COMPILE);
    gl::Translatef(0.5, 0, 0);
    cover(0x20);
    gl::EndList();
    gl::CallList(1);
    EXPECT_EQ(back_eyes(10, 10), (Eyes{red | 0x10, green | 0x10}));
    EXPECT_EQ(back_eyes(20, 10), (Eyes{red | 0x30, green | 0x30}));
}

TEST_F(Shaders, AListThatBindsItsOwnShaderReachesBothEyesInEitherMode) {
    const TestWindow window;
    const GLuint program = use_shaders(nullptr, "void main() { gl_FragData[0] = gl_Color; }");
    gl::UseProgram(0);
    clear_eyes(red, green);
    add_colors();
    gl::DrawBuffer(GL_BACK);
    gl::NewList(1, GL_COMPILE_AND_EXECUTE);
    gl::UseProgram(program);
    cover(0x10);
    gl::Rectf(-1, -1, 1, 1);
    gl::UseProgram(0);
    gl::EndList();
    EXPECT_EQ(back_eyes(), (Eyes{red | 0x20, green | 0x20}));
    gl::CallList(1);
    EXPECT_EQ(back_eyes(), (Eyes{red | 0x40, green | 0x40}));
}

TEST_F(Shaders, ABitmapAdvancesTheRasterOnce) {
    const TestWindow window;
    use_shaders(nullptr, "void main() { gl_FragData[0] = vec4(1.0); }");
    clear_eyes(red, green);
    gl::DrawBuffer(GL_BACK);
    gl::WindowPos2i(32, 32);
    const GLubyte dot = 0x80;
    gl::Bitmap(1, 1, 0, 0, 8, 0, &dot);
    EXPECT_EQ(gl::four_integers(GL_CURRENT_RASTER_POSITION)[0], 40);
    EXPECT_EQ(back_eyes(), (Eyes{white, white}));
}

TEST_F(Shaders, FragColorReachesBothEyes) {
    const TestWindow window;
    use_shaders(nullptr, "void main() { gl_FragColor = gl_Color; }");
    clear_eyes(red, green);
    add_colors();
    gl::DrawBuffer(GL_BACK);
    cover(blue);
    EXPECT_EQ(back_eyes(), (Eyes{red | blue, green | blue}));
}

}  // namespace
}  // namespace stereoshim::test
