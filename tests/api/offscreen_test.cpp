#include <thread>

#include "tests/api/scenes.hpp"

namespace stereoshim::test {
namespace {

Eyes corner_of(const gtest::Pair& pair) {
    return {color_at(pair.left, 0, 0), color_at(pair.right, 0, 0)};
}

TEST(Offscreen, IsAStereoFramebufferWithEveryBuffer) {
    const gtest::Offscreen context(64, 48);
    EXPECT_TRUE(gl::integer(GL_STEREO));
    EXPECT_TRUE(gl::integer(GL_DOUBLEBUFFER));
    EXPECT_EQ(gl::integer(GL_DRAW_BUFFER), GL_BACK);
    EXPECT_EQ(gl::four_integers(GL_VIEWPORT), (std::array{0, 0, 64, 48}));
    for (const GLenum bits : {GL_ALPHA_BITS, GL_DEPTH_BITS, GL_STENCIL_BITS, GL_ACCUM_RED_BITS}) {
        EXPECT_GE(gl::integer(bits), 8) << bits;
    }
    clear(GL_FRONT_RIGHT, blue);
    clear_eyes(red, green);
    EXPECT_EQ(corner_of(context.read()), (Eyes{red, green}));
    EXPECT_EQ(pixel(GL_FRONT_RIGHT), blue);
    gl::Accum(GL_LOAD, 1);
    gl::Accum(GL_RETURN, 1);
    EXPECT_EQ(back_eyes(), (Eyes{red, red}));
    EXPECT_EQ(gl::GetError(), GL_NO_ERROR);
}

#ifndef _WIN32
TEST(Offscreen, SaysWhichDeviceItGot) {
    set_variable("STEREOSHIM_OFFSCREEN_DEVICE", "Software");
    StereoshimOffscreen* context = nullptr;
    ASSERT_EQ(stereoshim_create_offscreen(8, 8, 0, &context), STEREOSHIM_OK);
    EXPECT_STREQ(stereoshim_offscreen_device(context), "software");
    stereoshim_destroy_offscreen(context);
}

TEST(Offscreen, ListsTheDevicesIfTheChosenOneIsMissing) {
    set_variable("STEREOSHIM_OFFSCREEN_DEVICE", "/dev/dri/card99");
    StereoshimOffscreen* context = nullptr;
    EXPECT_EQ(stereoshim_create_offscreen(8, 8, 0, &context), STEREOSHIM_NO_CONTEXT);
    EXPECT_THAT(stereoshim_last_error(),
                testing::ContainsRegex("card99.*the devices are: .*software"));
}
#endif

TEST(Offscreen, ReadsTheTopRowFirstWhateverTheProgramsPixelState) {
    const gtest::Offscreen context(5, 4);
    clear(GL_BACK, black);
    gl::Rectf(-1, 0, 1, 1);
    const GLuint own = bind_own_framebuffer();
    gl::PixelStorei(GL_PACK_ROW_LENGTH, 100);
    const gtest::Pair pair = context.read();
    EXPECT_EQ(color_at(pair.right, 4, 0), white);
    EXPECT_EQ(color_at(pair.right, 4, 3), black);
    EXPECT_EQ(gl::integer(GL_PACK_ROW_LENGTH), 100);
    EXPECT_EQ(gl::integer(GL_READ_FRAMEBUFFER_BINDING), own);
}

TEST(Offscreen, ContextsKeepTheirPicturesAndCanChangeThreads) {
    const gtest::Offscreen first(8, 8);
    clear_eyes(red, green);
    const gtest::Offscreen second(16, 16);
    clear_eyes(blue, yellow);
    std::thread([&] {
        EXPECT_EQ(corner_of(first.read()), (Eyes{red, green}));
        stereoshim_use_offscreen(nullptr);
    }).join();
    EXPECT_EQ(corner_of(second.read()), (Eyes{blue, yellow}));
}

TEST(Offscreen, CanBeACoreContext) {
    const gtest::Offscreen context(8, 8, STEREOSHIM_CORE_PROFILE);
    EXPECT_EQ(gl::integer(GL_CONTEXT_PROFILE_MASK), GL_CONTEXT_CORE_PROFILE_BIT);
    clear_eyes(red, green);
    EXPECT_EQ(corner_of(context.read()), (Eyes{red, green}));
    EXPECT_TRUE(fails(stereoshim_begin_eye(&square_camera, STEREOSHIM_LEFT), STEREOSHIM_NO_CONTEXT,
                      "stereoshim_eye_matrices"));
    EXPECT_EQ(gl::GetError(), GL_NO_ERROR);
}

TEST(Offscreen, SaysWhyItCannot) {
    StereoshimOffscreen* context = nullptr;
    EXPECT_TRUE(is_refused(stereoshim_create_offscreen(0, 8, 0, &context), "no pixels"));
    EXPECT_TRUE(is_refused(stereoshim_create_offscreen(8, 8, 2, &context), "flags"));
    EXPECT_TRUE(
        fails(stereoshim_create_offscreen(100000, 8, 0, &context), STEREOSHIM_TOO_LARGE, "16384"));
    EXPECT_EQ(context, nullptr);
    stereoshim_destroy_offscreen(nullptr);
    EXPECT_TRUE(fails(stereoshim_begin_eye(&square_camera, STEREOSHIM_LEFT), STEREOSHIM_NO_CONTEXT,
                      "no OpenGL context"));
}

using ApiInAWindow = OnScreen;

TEST_F(ApiInAWindow, SelectsTheFrontBuffersIfThereAreNoOthers) {
    const TestWindow window({.double_buffered = false});
    gtest::check(stereoshim_begin_eye(&square_camera, STEREOSHIM_RIGHT));
    EXPECT_EQ(gl::integer(GL_DRAW_BUFFER), GL_FRONT_RIGHT);
    clear(GL_FRONT_RIGHT, green);
    clear(GL_FRONT_LEFT, red);
    EXPECT_EQ(corner_of(gtest::read_pair(64, 64)), (Eyes{red, green}));
}

TEST_F(ApiInAWindow, RefusesAMonoWindow) {
    const TestWindow window({.stereo = false});
    EXPECT_TRUE(fails(stereoshim_begin_eye(&square_camera, STEREOSHIM_RIGHT), STEREOSHIM_NO_STEREO,
                      "not stereo"));
    EXPECT_EQ(gl::GetError(), GL_NO_ERROR);
}

}  // namespace
}  // namespace stereoshim::test
