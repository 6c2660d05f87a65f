#include <array>

#include "tests/sources/test_scene.hpp"

namespace stereoshim::test {
namespace {

class Rerender : public TestScene {
protected:
    void expect_every_way_of_drawing();
};

void record(GLuint list, const std::function<void()>& commands, GLenum mode = GL_COMPILE) {
    gl::NewList(list, mode);
    commands();
    gl::EndList();
}

void lit_balls() {
    gl::Enable(GL_LIGHTING);
    gl::Enable(GL_LIGHT0);
    gl::Enable(GL_COLOR_MATERIAL);
    for (const int index : {0, 1, 2}) {
        gl::PushMatrix();
        gl::Translated(1.5 * (index - 1), 0, -5 - 3 * index);
        set_color(red >> 8 * index);
        ball(1.5);
        gl::PopMatrix();
    }
}

/// The first corner has the colour that was current before the primitive.
void triangle_that_changes_color() {
    gl::Begin(GL_TRIANGLES);
    gl::Vertex3f(-3, -2, -5);
    set_color(green);
    gl::Vertex3f(3, -2, -5);
    gl::Vertex3f(0, 4, -20);
    gl::End();
}

void letter() {
    static constexpr std::array<GLubyte, 32> block = [] {
        std::array<GLubyte, 32> rows{};
        rows.fill(0xf3);
        return rows;
    }();
    gl::Bitmap(8, 8, 0, 0, 10, 0, block.data());
}

void Rerender::expect_every_way_of_drawing() {
    static constexpr std::array<GLfloat, 12> corners{-3, -2, -5, 3, -2, -5, -3, 4, -20, 3, 4, -20};
    const std::map<std::string, Drawing> ways{
        {"immediate", lit_balls},
        {"inherited colour", triangle_that_changes_color},
        {"rectangle",
         [] {
             gl::Translatef(0, 0, -4);
             gl::Recti(-1, -1, 1, 1);
         }},
        {"arrays",
         [] {
             gl::EnableClientState(GL_VERTEX_ARRAY);
             gl::VertexPointer(3, GL_FLOAT, 0, corners.data());
             gl::DrawArrays(GL_TRIANGLES, 0, 3);
             set_color(red);
             gl::Begin(GL_TRIANGLES);
             for (const int corner : {1, 2, 3}) gl::ArrayElement(corner);
             gl::End();
             gl::DisableClientState(GL_VERTEX_ARRAY);
         }},
        {"evaluator",
         [] {
             gl::Map2f(GL_MAP2_VERTEX_3, 0, 1, 3, 2, 0, 1, 6, 2, corners.data());
             gl::Enable(GL_MAP2_VERTEX_3);
             gl::MapGrid2f(3, 0, 1, 3, 0, 1);
             gl::EvalMesh2(GL_FILL, 0, 3, 0, 3);
         }},
        {"clip plane and fog",
         [] {
             constexpr std::array<GLdouble, 4> plane{1, 0.3, 0, 1};
             gl::ClipPlane(GL_CLIP_PLANE0, plane.data());
             gl::Enable(GL_CLIP_PLANE0);
             gl::Enable(GL_FOG);
             gl::Fogf(GL_FOG_DENSITY, 0.1F);
             lit_balls();
         }},
        {"stencil",
         [] {
             gl::Enable(GL_STENCIL_TEST);
             gl::StencilOp(GL_KEEP, GL_KEEP, GL_INCR);
             markers();
             gl::StencilFunc(GL_EQUAL, 1, 0xff);
             square(white, 0, 0, 4, 3);
         }},
    };
    for (const auto& [name, way] : ways) {
        EXPECT_TRUE(is_true_stereo([&, &way = way] {
            perspective();
            way();
        })) << name;
    }
}

TEST_F(Rerender, CoversEveryWayOfDrawing) {
    open("rerender");
    expect_every_way_of_drawing();
}

TEST_F(Rerender, WorksInAMultisampledWindowThatAskedForStereo) {
    open("rerender", {.stereo = true, .samples = 4});
    EXPECT_TRUE(gl::integer(GL_STEREO));
    EXPECT_TRUE(is_true_stereo(
        [&] {
            perspective();
            lit_balls();
        },
        30));

    // If it does draw the eyes itself, they are shown as they are.
    const Picture shown = show([&] {
        perspective();
        gl::Disable(GL_DEPTH_TEST);
        gl::DrawBuffer(GL_BACK_LEFT);
        square(red, 0, 0, 5);
        gl::DrawBuffer(GL_BACK_RIGHT);
        square(red, 1, 0, 5);
    });
    EXPECT_NEAR(parallax_of(shown, red), 20, 0.1);
}

TEST_F(Rerender, ASingleBufferedWindowMayFlushWithinAPicture) {
    open("rerender", {.stereo = false, .double_buffered = false});
    EXPECT_TRUE(is_true_stereo([&] {
        perspective();
        markers();
        gl::Flush();
        lit_balls();
    }));
}

TEST_F(Rerender, ListsMayNestAndChangeAnyState) {
    open("rerender");
    record(1, [] { ball(1); });
    record(2, triangle_that_changes_color);
    record(3, [] { gl::Vertex3f(6, 3, -25); });
    const auto scene = [&] {
        perspective();
        gl::CallList(2);
        for (int index = 0; index < 3; ++index) {
            gl::Translatef(1, 0.5, -4);
            gl::CallList(1);
        }
        gl::LoadIdentity();
        gl::Begin(GL_TRIANGLES);
        gl::Vertex3f(2, -2, -4);
        gl::CallList(3);
        gl::Vertex3f(3, -2, -4);
        gl::End();
        gl::Disable(GL_DEPTH_TEST);
        in_pixels();
        gl::Recti(5, 5, 40, 20);
    };
    EXPECT_TRUE(is_true_stereo([&] {
        record(4, scene);
        gl::CallList(4);
    }));
    EXPECT_TRUE(is_true_stereo([&] { record(4, scene, GL_COMPILE_AND_EXECUTE); }));
    EXPECT_TRUE(is_true_stereo([&] {
        record(4, scene, GL_COMPILE_AND_EXECUTE);
        draw([] { gl::CallList(4); });
    }));
}

TEST_F(Rerender, AListMayHoldTheLastVerticesOfAPrimitive) {
    open("rerender");
    gl::NewList(1, GL_COMPILE);
    gl::Vertex3d(0, 1, -5);
    gl::EndList();
    const Picture shown = show([&] {
        perspective();
        set_color(red);
        gl::Begin(GL_TRIANGLES);
        gl::Vertex3d(-1, -1, -5);
        gl::Vertex3d(1, -1, -5);
        gl::CallList(1);
        gl::End();
    });
    EXPECT_NEAR(parallax_of(shown, red), -8, 0.5);
}

TEST_F(Rerender, ReadsTheProjectionHoweverItWasBuilt) {
    open("rerender");
    EXPECT_TRUE(is_true_stereo([&] {  // With a factor that cancels.
        perspective();
        std::array<GLdouble, 16> matrix{};
        gl::GetDoublev(GL_PROJECTION_MATRIX, matrix.data());
        for (GLdouble& element : matrix) element *= 3;
        gl::MatrixMode(GL_PROJECTION);
        gl::LoadMatrixd(matrix.data());
        markers();
    }));
    EXPECT_TRUE(is_true_stereo([&] {  // With the camera's move in it.
        perspective();
        gl::MatrixMode(GL_PROJECTION);
        gl::Translated(0, 0, -8);
        gl::Rotated(70, 1, 1, 0);
        ball(3);
    }));
    EXPECT_TRUE(is_true_stereo([&] {  // In the modelview matrix.
        perspective();
        std::array<GLdouble, 16> matrix{};
        gl::GetDoublev(GL_PROJECTION_MATRIX, matrix.data());
        gl::MatrixMode(GL_PROJECTION);
        gl::LoadIdentity();
        gl::MatrixMode(GL_MODELVIEW);
        gl::LoadMatrixd(matrix.data());
        markers();
    }));
    EXPECT_TRUE(is_true_stereo([&] {  // With planes that leave no room in depth.
        orthographic(-20.01, 40.01);
        markers({-20, 10, 40}, false);
    }));
}

TEST_F(Rerender, LabelsSitAtTheDepthOfTheirAnchor) {
    open("rerender");
    record(65, letter);
    const std::vector<Color> image(64, blue | 0xff000000);
    const Picture shown = show([&] {
        perspective();
        markers({30, 30, 30});
        gl::Clear(GL_COLOR_BUFFER_BIT);
        gl::Disable(GL_DEPTH_TEST);
        set_color(red);
        gl::RasterPos3f(0, 0, -5);
        letter();
        gl::PushAttrib(GL_CURRENT_BIT);
        set_color(green);
        gl::RasterPos3f(0, 6, -20);
        gl::CallLists(3, GL_UNSIGNED_BYTE, "AAA");
        gl::PopAttrib();
        letter();
        EXPECT_EQ(gl::four_integers(GL_CURRENT_RASTER_POSITION)[0], 120);
        gl::RasterPos3f(0, -1, -2.5);
        gl::DrawPixels(8, 8, GL_BGRA, GL_UNSIGNED_BYTE, image.data());
        set_color(yellow);
        gl::WindowPos2i(10, 10);
        letter();
        set_color(white);
        gl::WindowPos3d(10, 40, (1 - 1 / 20.) * 40 / 39);  // As gluProject gives it.
        letter();
    });
    EXPECT_EQ(parallax_of(shown, red), -8);
    EXPECT_EQ(parallax_of(shown, green), 4);
    EXPECT_EQ(parallax_of(shown, blue), -24);
    EXPECT_EQ(parallax_of(shown, yellow), 0);
    EXPECT_NEAR(parallax_of(shown, white), 4, 1e-9);
}

TEST_F(Rerender, NothingSpillsFromOneEyeIntoTheOther) {
    open("rerender");
    const std::vector<Color> wide(std::size_t{900} * 4, yellow);
    EXPECT_TRUE(is_true_stereo([&] {
        perspective();
        gl::Viewport(-400, 0, 1000, size.height);
        square(0x404040, 0, 0, 10, 20);
        gl::Viewport(0, 0, size.width, size.height);
        markers();
        gl::Disable(GL_DEPTH_TEST);
        gl::WindowPos2i(-350, 2);
        gl::DrawPixels(900, 4, GL_BGRA, GL_UNSIGNED_BYTE, wide.data());
        gl::Enable(GL_SCISSOR_TEST);
        gl::Scissor(150, 100, 5000, 10);
        gl::ClearColor(1, 0, 1, 1);
        gl::Clear(GL_COLOR_BUFFER_BIT);
    }));
    std::vector<Color> read(600, 7);
    gl::ReadPixels(0, 60, 600, 1, GL_BGRA, GL_UNSIGNED_BYTE, read.data());
    EXPECT_EQ(std::count(read.begin() + size.width, read.end(), 7), 400);
}

TEST_F(Rerender, CopiesAndAccumulationKeepBothEyes) {
    open("rerender", {.stereo = false, .accumulation = true});
    const auto scene = [&] {
        perspective();
        markers();
        gl::Disable(GL_DEPTH_TEST);
    };
    EXPECT_TRUE(is_true_stereo([&] {
        scene();
        gl::WindowPos2i(0, 0);
        gl::CopyPixels(70, 0, 60, 120, GL_COLOR);
        gl::BlitFramebuffer(70, 0, 130, 120, 140, 0, 200, 120, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }));
    const Picture shown = show([&] {
        scene();
        gl::Accum(GL_LOAD, 1);
        gl::Clear(GL_COLOR_BUFFER_BIT);
        gl::Accum(GL_RETURN, 1);
    });
    EXPECT_EQ(parallax_of(shown, red), -8);
    EXPECT_EQ(parallax_of(shown, blue), 4);

    window->place({0, 0, 400, 140});
    EXPECT_TRUE(eventually([&] {
        window->swap();  // Without a repaint.
        return testing::AssertionResult(parallax_of(window->capture(), red) == -8);
    }));
}

TEST_F(Rerender, ShadersWithTheBuiltInMatricesSeeTheirOwnEye) {
    open("rerender");
    for (const char* vertex : {"void main() { gl_Position = ftransform(); }",
                               "void main() { gl_Position = gl_ProjectionMatrix * "
                               "(gl_ModelViewMatrix * gl_Vertex); }"}) {
        for (const char* fragment :
             {"void main() { gl_FragColor = vec4(gl_FragCoord.z); }",
              "void main() { gl_FragColor = vec4(gl_FragCoord.xy / 200., 1, 1); }"}) {
            use_shaders(vertex, fragment);
            EXPECT_TRUE(is_true_stereo([&] {
                perspective();
                markers();
            })) << vertex
                << fragment;
        }
    }
}

TEST_F(Rerender, SelectionFeedbackAndQueriesSeeOnePass) {
    open("rerender");
    draw([&] {
        perspective();
        std::array<GLfloat, 256> feedback{};
        gl::FeedbackBuffer(feedback.size(), GL_2D, feedback.data());
        gl::RenderMode(GL_FEEDBACK);
        triangle_that_changes_color();
        EXPECT_EQ(gl::RenderMode(GL_RENDER), 8);

        std::array<GLuint, 16> hits{};
        gl::SelectBuffer(hits.size(), hits.data());
        gl::RenderMode(GL_SELECT);
        square(red, 5.25, 0, 5, 0.1);  // Only the right eye sees it.
        EXPECT_EQ(gl::RenderMode(GL_RENDER), 0);

        GLuint query = 0;
        GLuint samples = 0;
        gl::GenQueries(1, &query);
        gl::BeginQuery(GL_SAMPLES_PASSED, query);
        markers();
        gl::EndQuery(GL_SAMPLES_PASSED);
        gl::GetQueryObjectuiv(query, GL_QUERY_RESULT, &samples);
        EXPECT_EQ(samples, 3 * 20 * 20);
    });
}

TEST_F(Rerender, WhatCannotBeRepeatedIsShownFlatWithItsReason) {
    open("rerender");
    record(1, [] { gl::Begin(GL_TRIANGLES); });
    EXPECT_TRUE(is_flat([&] {
        perspective();
        markers();
        gl::CallList(1);
        for (const int corner : {0, 1, 2}) gl::Vertex3i(corner, corner % 2, -4);
        gl::End();
    }));
    EXPECT_THAT(log(), HasSubstr("spans several display lists"));
    EXPECT_TRUE(is_true_stereo([&] {
        perspective();
        markers();
    }));
}

}  // namespace
}  // namespace stereoshim::test
