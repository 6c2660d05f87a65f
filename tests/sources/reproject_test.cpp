#include <cmath>

#include "tests/sources/test_scene.hpp"

namespace stereoshim::test {
namespace {

class Reproject : public TestScene {
protected:
    static void blend() {
        gl::Enable(GL_BLEND);
        gl::BlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
        gl::DepthMask(GL_FALSE);
    }

    /// Squares at 5, 10 and 20, and then a flat one.
    static void draw_with_own_matrices() {
        gl::Enable(GL_DEPTH_TEST);
        gl::DrawArrays(GL_TRIANGLES, 0, 18);
        gl::Disable(GL_DEPTH_TEST);
        gl::DrawArrays(GL_TRIANGLES, 18, 6);
    }

    static void use_own_matrices() {
        use_shaders(R"(#version 330
            #extension GL_ARB_shader_subroutine : require
            subroutine float Distance(int square);
            subroutine(Distance) float doubling(int square) { return float(5 << square); }
            subroutine uniform Distance distance_of;
            flat out vec3 color;
            void main() {
                int square = gl_VertexID / 6, corner = gl_VertexID % 3 + gl_VertexID % 6 / 3;
                vec2 place = vec2(corner % 2, corner / 2) * 0.3 + vec2(0, square % 3 * 0.5 - 0.7);
                float w = distance_of(square);
                gl_Position = vec4((place - float(square / 3) * 0.1) * w, w * 1.05 - 2.05, w);
                color = square < 3 ? vec3(equal(ivec3(square), ivec3(0, 1, 2))) : vec3(1, 1, 0);
            })",
                    "#version 330\nflat in vec3 color; out vec4 result;"
                    "void main() { result = vec4(color, 1); }");
        GLuint array = 0;
        gl::GenVertexArrays(1, &array);
        gl::BindVertexArray(array);
    }
};

TEST_F(Reproject, FillsWhatIsUncoveredFromBehind) {
    open("reproject");
    EXPECT_TRUE(is_true_stereo(
        [&] {
            perspective();
            square(blue, 0, 0, 20, 8);
            square(red, 0, 0, 5);
            square(green, -7, 0, 10);
        },
        0));
}

TEST_F(Reproject, TranslucentThingsAreDrawnAgainstTheReprojectedDepth) {
    open("reproject", {.stereo = false, .double_buffered = false});
    EXPECT_TRUE(is_true_stereo(
        [&] {
            perspective();
            markers();
            gl::Flush();
            blend();
            gl::Color4f(1, 1, 1, 0.5);
            gl::Translated(0, 0, -8);
            gl::Rectd(-3.2, -4, 3.2, 4);
            gl::DepthMask(GL_TRUE);
            gl::Disable(GL_BLEND);
            square(yellow, 1, 0, 12);
        },
        0));
}

TEST_F(Reproject, EachViewportOfAMultisampledWindowKeepsToItself) {
    open("reproject", {.stereo = false, .samples = 4});
    EXPECT_TRUE(is_true_stereo(
        [&] {
            perspective();
            for (const int x : {0, 100}) {
                gl::Viewport(x, 30, 100, 60);
                gl::Clear(GL_DEPTH_BUFFER_BIT);
                markers();
                square(white, -4.5, 0, 5, 0.5);
            }
        },
        0));
}

TEST_F(Reproject, AShaderThatCannotBeCopiedGetsStereoFromTheDepthBuffer) {
    open("rerender", {.stereo = false, .core = true}, true);
    use_own_matrices();
    const Picture shown = show(draw_with_own_matrices);
    EXPECT_NEAR(parallax_of(shown, red), -3, 0.6);
    EXPECT_NEAR(parallax_of(shown, green), 1, 0.6);
    EXPECT_NEAR(parallax_of(shown, blue), 3, 0.6);
    EXPECT_EQ(parallax_of(shown, yellow), 0);
    EXPECT_THAT(log(), HasSubstr("made from the depth buffer"));
}

}  // namespace
}  // namespace stereoshim::test
