#include <array>
#include <cmath>

#include "tests/support/on_screen.hpp"

namespace stereoshim::test {
namespace {

/// With and without multisampling.
class Pixels : public OnScreen, public testing::WithParamInterface<int> {};
INSTANTIATE_TEST_SUITE_P(Samples, Pixels, testing::Values(0, 4), testing::PrintToStringParamName());

void clear_area(GLenum buffer, Color color, const Rect& area) {
    gl::Enable(GL_SCISSOR_TEST);
    gl::Scissor(area.x, area.y, area.width, area.height);
    clear(buffer, color);
    gl::Disable(GL_SCISSOR_TEST);
}

TEST_P(Pixels, BothEyesShareOneDepthAndStencilBuffer) {
    const TestWindow window({.samples = GetParam()});
    EXPECT_EQ(gl::integer(GL_SAMPLES), GetParam());
    clear(GL_BACK, blue);
    gl::Clear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    gl::Enable(GL_DEPTH_TEST);
    gl::Enable(GL_STENCIL_TEST);
    gl::StencilOp(GL_INCR, GL_INCR, GL_INCR);
    gl::DrawBuffer(GL_BACK_LEFT);
    cover(red, -0.5);
    gl::DrawBuffer(GL_BACK_RIGHT);
    cover(green, 0.5);
    EXPECT_EQ(back_eyes(), (Eyes{red, blue}));
    GLfloat depth = 0;
    GLint stencil = 0;
    gl::ReadPixels(5, 5, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
    gl::ReadPixels(5, 5, 1, 1, GL_STENCIL_INDEX, GL_INT, &stencil);
    EXPECT_NEAR(depth, 0.25, 1e-5);
    EXPECT_EQ(stencil, 2);
}

TEST_P(Pixels, ASwapCopiesBothEyesToTheFront) {
    const TestWindow window({.samples = GetParam()});
    clear_eyes(red, green);
    window.swap();
    window.swap();
    EXPECT_EQ(back_eyes(), (Eyes{red, green}));
    clear_area(GL_BACK, blue, {0, 0, 40, 40});
    EXPECT_EQ(front_eyes(), (Eyes{red, green}));
    EXPECT_EQ(back_eyes(), (Eyes{blue, blue}));
    EXPECT_EQ(back_eyes(50, 50), (Eyes{red, green}));
}

TEST_P(Pixels, EachEyeBlendsAndMasksWithItsOwnContents) {
    const TestWindow window({.samples = GetParam()});
    clear_eyes(red, green);
    gl::ColorMask(GL_FALSE, GL_FALSE, GL_TRUE, GL_TRUE);
    clear(GL_BACK, blue);
    EXPECT_EQ(back_eyes(), (Eyes{red | blue, green | blue}));
    gl::ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    gl::Enable(GL_BLEND);
    gl::BlendFunc(GL_ZERO, GL_SRC_COLOR);
    cover(yellow);
    EXPECT_EQ(back_eyes(), (Eyes{red, green}));
}

TEST_P(Pixels, AClearThatDoesNothingKeepsTheEyesApart) {
    const TestWindow window({.samples = GetParam()});
    clear_eyes(red, green);
    gl::Enable(GL_RASTERIZER_DISCARD);
    clear(GL_BACK, blue);
    gl::Disable(GL_RASTERIZER_DISCARD);

    std::array<GLuint, 8> hits{};
    gl::SelectBuffer(hits.size(), hits.data());
    gl::RenderMode(GL_SELECT);
    clear(GL_BACK, blue);
    cover(blue);
    EXPECT_EQ(gl::RenderMode(GL_RENDER), 1);

    GLuint nothing_passed = 0;
    gl::GenQueries(1, &nothing_passed);
    gl::BeginQuery(GL_SAMPLES_PASSED, nothing_passed);
    gl::EndQuery(GL_SAMPLES_PASSED);
    window.swap();
    gl::BeginConditionalRender(nothing_passed, GL_QUERY_WAIT);
    clear(GL_BACK, blue);
    gl::EndConditionalRender();

    gl::Clear(GL_COLOR_BUFFER_BIT | 1);
    EXPECT_EQ(gl::GetError(), GL_INVALID_VALUE);
    EXPECT_EQ(back_eyes(), (Eyes{red, green}));
}

TEST_P(Pixels, CopiesBetweenEyesAndOntoItself) {
    const TestWindow window({.samples = GetParam()});
    clear_eyes(red, green);
    clear_area(GL_BACK_LEFT, blue, {0, 0, 64, 10});
    gl::ReadBuffer(GL_BACK_LEFT);
    gl::WindowPos2i(0, 10);
    gl::CopyPixels(0, 0, 64, 50, GL_COLOR);
    EXPECT_EQ(back_eyes(5, 15), (Eyes{blue, green}));
    EXPECT_EQ(back_eyes(5, 25), (Eyes{red, green}));
    gl::DrawBuffer(GL_BACK_RIGHT);
    gl::CopyPixels(0, 0, 64, 50, GL_COLOR);
    EXPECT_EQ(back_eyes(5, 25), (Eyes{red, blue}));
}

TEST_P(Pixels, ACopyKeepsItsColorsAtAnyZoom) {
    const TestWindow window({.samples = GetParam()});
    for (const float zoom : {1.F, 2.F}) {
        clear_eyes(0x406080, green);
        gl::PixelZoom(zoom, zoom);
        gl::WindowPos2i(0, 0);
        gl::CopyPixels(0, 0, 40, 40, GL_COLOR);
        EXPECT_EQ(back_eyes(), (Eyes{0x406080, 0x406080}));
    }
}

TEST_P(Pixels, CopiesAnEyeToATexture) {
    const TestWindow window({.samples = GetParam()});
    clear_eyes(red, green);
    gl::ReadBuffer(GL_BACK_RIGHT);
    gl::CopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, 0, 0, 1, 1, 0);
    Color texel = 0;
    gl::GetTexImage(GL_TEXTURE_2D, 0, GL_BGR, GL_UNSIGNED_BYTE, &texel);
    EXPECT_EQ(texel, green);
}

TEST_P(Pixels, BlitsToBothEyes) {
    const TestWindow window({.samples = GetParam()});
    clear_eyes(red, green);
    bind_own_framebuffer();
    clear(GL_COLOR_ATTACHMENT0, blue);
    gl::BindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    gl::DrawBuffer(GL_BACK);
    gl::BlitFramebuffer(0, 0, 40, 40, 0, 0, 40, 40, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    gl::BindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    EXPECT_EQ(back_eyes(), (Eyes{blue, blue}));
    EXPECT_EQ(back_eyes(50, 50), (Eyes{red, green}));
}

TEST_P(Pixels, GrowsWithTheWindowAndKeepsWhatWasDrawn) {
    TestWindow window({.samples = GetParam()});
    clear_eyes(red, green);
    window.place({0, 0, 300, 200});
    gl::Viewport(100, 100, 200, 100);
    cover(blue);
    EXPECT_EQ(back_eyes(290, 190), (Eyes{black, blue}));
    EXPECT_EQ(back_eyes(), (Eyes{red, green}));
}

TEST_P(Pixels, MonoDrawingInAStereoWindowIsTheDriversToThePixel) {
    const auto picture = [](bool stereo) {
        const TestWindow window({.stereo = stereo, .samples = GetParam(), .area = {0, 0, 121, 99}});
        clear(GL_BACK, blue);
        for (const GLenum mode : {GL_TRIANGLE_FAN, GL_LINE_STRIP, GL_POINTS}) {
            gl::Rotated(20, 0, 0, 1);
            gl::Begin(mode);
            for (int corner = 0; corner < 9; ++corner) {
                gl::Color3d(corner / 9.0, mode == GL_POINTS, mode == GL_LINE_STRIP);
                gl::Vertex2d(std::cos(corner * 2.3) * 0.9, std::sin(corner * 2.3) * 0.9);
            }
            gl::End();
        }
        gl::LoadIdentity();
        gl::Ortho(0, 121, 0, 99, -1, 1);
        gl::Begin(GL_LINE_LOOP);  // Exactly between pixels, where the rule for ties decides.
        for (const auto& [x, y] : {std::pair(2, 2), {50, 2}, {50, 40}, {2, 40}}) gl::Vertex2i(x, y);
        gl::End();
        gl::Rectd(60.5, 60.5, 70.5, 70.5);
        window.swap();
        return window.capture();
    };
    const Picture mono = picture(false);
    EXPECT_TRUE(matches(picture(true), [&](int x, int y) { return mono.at(x, y); }));
}

class Formats : public OnScreen {};

TEST_F(Formats, BothEyesShareOneAccumulationBuffer) {
    const TestWindow window({.accumulation = true});
    EXPECT_GE(gl::integer(GL_ACCUM_RED_BITS), 16);
    clear_eyes(red, green);
    EXPECT_GE(gl::integer(GL_ACCUM_RED_BITS), 16);
    gl::PixelTransferf(GL_RED_SCALE, 0);
    gl::PixelStorei(GL_PACK_SKIP_ROWS, 100);
    gl::ReadBuffer(GL_BACK_LEFT);
    gl::Accum(GL_LOAD, 0.5);
    gl::ReadBuffer(GL_BACK_RIGHT);
    gl::Accum(GL_ACCUM, 0.25);
    gl::Accum(GL_MULT, 0.5);
    gl::Accum(GL_ADD, 0.125);
    gl::Accum(GL_RETURN, 2);
    gl::PixelTransferf(GL_RED_SCALE, 1);
    gl::PixelStorei(GL_PACK_SKIP_ROWS, 0);
    EXPECT_EQ(pixel(GL_BACK_LEFT), red);
    EXPECT_TRUE(is_near(pixel(GL_BACK_RIGHT), 0xbf8040, 1));
}

TEST_F(Formats, AccumulationObeysTheScissorAndTheMask) {
    const TestWindow window({.accumulation = true});
    clear_eyes(red, black);
    gl::ClearAccum(0, 1, 1, 0);
    gl::Clear(GL_ACCUM_BUFFER_BIT);
    gl::DrawBuffer(GL_BACK);
    gl::ColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_TRUE);
    gl::Enable(GL_SCISSOR_TEST);
    gl::Scissor(-5, 20, 45, 1000);
    gl::Accum(GL_RETURN, 1);
    EXPECT_EQ(back_eyes(), (Eyes{yellow, green}));
    EXPECT_EQ(back_eyes(50, 32), (Eyes{red, black}));
    gl::Accum(GL_RED, 1);
    EXPECT_EQ(gl::GetError(), GL_INVALID_ENUM);
}

TEST_F(Formats, AccumulatingWithoutABufferIsAnError) {
    const TestWindow window;
    gl::Accum(GL_LOAD, 1);
    EXPECT_EQ(gl::GetError(), GL_INVALID_OPERATION);
}

TEST_F(Formats, SrgbEncodesOnceOnTheWayToTheScreen) {
    use({{"OUTPUT", "columns"}});
    const TestWindow window({.srgb = true});
    clear(GL_BACK_LEFT, 0x808080);
    gl::Enable(GL_FRAMEBUFFER_SRGB);
    clear(GL_BACK_RIGHT, 0x808080);
    window.swap();
    clear_area(GL_BACK, black, {0, 0, 0, 0});  // Makes us copy both eyes.
    window.swap();
    EXPECT_TRUE(matches(
        window.capture(), [](int x, int) { return x % 2 ? 0xbcbcbc : 0x808080; }, 1));
}

TEST_F(Formats, SrgbWorksWhereverItDoesInTheDriversWindow) {
    const auto encoded = [](bool stereo) {
        const TestWindow window({.stereo = stereo});
        gl::Enable(GL_FRAMEBUFFER_SRGB);
        cover(0x808080);
        return pixel(GL_BACK);
    };
    EXPECT_EQ(encoded(true), encoded(false));
}

TEST_F(Formats, ASwapLeavesStateAndErrorsAlone) {
    const TestWindow window({.samples = 4});
    clear_eyes(red, green);
    gl::Enable(GL_SCISSOR_TEST);
    gl::Scissor(0, 0, 1, 1);
    gl::Enable(GL_RASTERIZER_DISCARD);
    gl::Viewport(3, 4, 5, 6);
    gl::BindTexture(GL_TEXTURE_2D, 77);
    gl::BindBuffer(GL_PIXEL_UNPACK_BUFFER, 5);
    gl::Enable(0xdead);
    window.swap();
    EXPECT_EQ(gl::GetError(), GL_INVALID_ENUM);
    EXPECT_TRUE(gl::IsEnabled(GL_SCISSOR_TEST) && gl::IsEnabled(GL_RASTERIZER_DISCARD));
    EXPECT_EQ(gl::four_integers(GL_VIEWPORT), (std::array{3, 4, 5, 6}));
    EXPECT_EQ(gl::integer(GL_TEXTURE_BINDING_2D), 77);
    EXPECT_EQ(gl::integer(GL_PIXEL_UNPACK_BUFFER_BINDING), 5);
    EXPECT_EQ(front_eyes(), (Eyes{red, green}));
}

}  // namespace
}  // namespace stereoshim::test
