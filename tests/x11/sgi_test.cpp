#include "tests/api/scenes.hpp"
#include "tests/support/ctl.hpp"
#include "tests/support/x11.hpp"

#include "platform/frontend/glx/irix/X11/extensions/SGIStereo.h"

#include <dlfcn.h>

// The launcher has loaded them. The test of the installed package links them.
#define SGI(name) reinterpret_cast<decltype(&XSGI##name)>(dlsym(RTLD_DEFAULT, "XSGI" #name))

namespace stereoshim::test {
namespace {

class SgiStereo : public OnScreen {
protected:
    void open(bool double_buffered = true) {
        use({{"OUTPUT", "side-by-side"}});
        window.emplace(WindowSpec{.stereo = false, .double_buffered = double_buffered});
    }
    void choose(int buffer) const {
        glXWaitGL();
        EXPECT_TRUE(SGI(SetStereoBuffer)(display(), window->native().window, buffer));
        glXWaitX();
    }
    void paint(int buffer, Color color) const {
        choose(buffer);
        cover(color);
    }
    [[nodiscard]] Eyes shown() const {
        gl::Finish();
        const Picture picture = window->capture();
        return {picture.at(16, 32), picture.at(48, 32)};
    }
    [[nodiscard]] Eyes swapped() const {
        window->swap();
        return shown();
    }

    std::optional<TestWindow> window;
};

TEST_F(SgiStereo, AnswersQueriesAndRefusesNonsense) {
    open();
    const Window id = window->native().window;
    int first = -1;
    int second = -1;
    EXPECT_TRUE(SGI(StereoQueryExtension)(display(), &first, &second));
    EXPECT_TRUE(SGI(StereoQueryVersion)(display(), &first, &second));
    EXPECT_EQ(first, 1);
    EXPECT_EQ(SGI(QueryStereoMode)(display(), id), STEREO_OFF);
    EXPECT_TRUE(SGI(SetStereoMode)(display(), id, 492, 532, STEREO_BOTTOM));
    EXPECT_FALSE(SGI(SetStereoMode)(display(), id, 492, 532, 3));
    EXPECT_EQ(SGI(QueryStereoMode)(display(), id), STEREO_BOTTOM);
    EXPECT_FALSE(SGI(SetStereoBuffer)(display(), id, 3));
    EXPECT_FALSE(SGI(SetStereoBuffer)(display(), id + 1000, STEREO_BUFFER_LEFT));
    EXPECT_EQ(SGI(QueryStereoMode)(nullptr, id), X_STEREO_UNSUPPORTED);
}

TEST_F(SgiStereo, EachEyeIsAMonoWindowWithADepthBufferOfItsOwn) {
    open();
    gl::Enable(GL_DEPTH_TEST);
    for (const int buffer : {STEREO_BUFFER_RIGHT, STEREO_BUFFER_LEFT}) {
        choose(buffer);
        gl::Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    }
    cover(red, -0.5);
    choose(STEREO_BUFFER_RIGHT);
    gl::DrawBuffer(GL_BACK);
    cover(green, 0.5);
    EXPECT_EQ(pixel(GL_BACK), green);
    EXPECT_FALSE(gl::integer(GL_STEREO));
    EXPECT_EQ(swapped(), (Eyes{red, green}));
    EXPECT_EQ(log(), "");
}

TEST_F(SgiStereo, GoesBackToMono) {
    open();
    paint(STEREO_BUFFER_RIGHT, green);
    paint(STEREO_BUFFER_LEFT, red);
    EXPECT_EQ(swapped(), (Eyes{red, green}));
    EXPECT_EQ(swapped(), (Eyes{red, green}));
    paint(STEREO_BUFFER_LEFT, blue);
    EXPECT_EQ(swapped(), (Eyes{blue, blue}));

    paint(STEREO_BUFFER_RIGHT, yellow);
    EXPECT_EQ(swapped(), (Eyes{blue, yellow}));
    SGI(SetStereoMode)(display(), window->native().window, 492, 532, STEREO_OFF);
    paint(STEREO_BUFFER_NONE, white);
    EXPECT_EQ(swapped(), (Eyes{white, white}));
}

TEST_F(SgiStereo, WorksInASingleBufferedWindowAndAcrossContexts) {
    open(false);
    paint(STEREO_BUFFER_LEFT, red);
    paint(STEREO_BUFFER_RIGHT, green);
    EXPECT_EQ(shown(), (Eyes{red, green}));
    window->replace_context();
    cover(blue);
    EXPECT_EQ(shown(), (Eyes{red, blue}));
}

TEST_F(SgiStereo, KeepsTheBufferThatWasSelectedBefore) {
    open();
    gl::DrawBuffer(GL_FRONT);
    paint(STEREO_BUFFER_LEFT, red);
    paint(STEREO_BUFFER_RIGHT, green);
    EXPECT_EQ(shown(), (Eyes{red, green}));
}

TEST_F(SgiStereo, TheLogNamesTheSettingWhenAProgramFindsTheModeOff) {
    open();
    SGI(QueryStereoMode)(display(), window->native().window);
    EXPECT_THAT(log(), HasSubstr("STEREOSHIM_SGI_MODE=top"));
}

TEST_F(SgiStereo, ASingleBufferedWindowGetsNoFalseHint) {
    open(false);
    paint(STEREO_BUFFER_LEFT, red);
    paint(STEREO_BUFFER_RIGHT, green);
    EXPECT_EQ(shown(), (Eyes{red, green}));
    EXPECT_EQ(log(), "");
}

TEST_F(SgiStereo, WithTheModeSetItsRowsAreTwiceAsHigh) {
    use({{"SGI_MODE", "bottom"}, {"OUTPUT", "right"}});
    window.emplace(WindowSpec{.stereo = false});
    EXPECT_EQ(SGI(QueryStereoMode)(display(), DefaultRootWindow(display())), STEREO_BOTTOM);
    paint(STEREO_BUFFER_LEFT, red);
    paint(STEREO_BUFFER_RIGHT, green);
    window->swap();
    gl::Finish();
    EXPECT_TRUE(
        matches(window->capture(), [](int x, int) { return x >= 16 && x < 48 ? green : black; }));
    ctl({"snapshot", folder / "pair.png"});
    EXPECT_EQ(gtest::Pair::load(folder / "pair.png").left.height(), 128);
    EXPECT_EQ(log(), "");
}

/// An old program's drawing code, in a test that has no window.
class LegacyOffscreen : public OnScreen {
protected:
    static Eyes eyes_of(const gtest::Offscreen& context) {
        const gtest::Pair pair = context.read();
        return {color_at(pair.left, 0, 0), color_at(pair.right, 0, 0)};
    }
    static Picture letter_g(Font font) {
        const gtest::Offscreen context(64, 64);
        glXUseXFont(font, 'a', 26, 100);
        write_g();
        const gtest::Picture eye = context.read().left;
        Picture picture{{64, 64}, {}};
        for (int at = 0; at < 64 * 64; ++at)
            picture.pixels.push_back(color_at(eye, at % 64, at / 64));
        return picture;
    }
    static void write_g() {
        clear(GL_BACK, black);
        gl::WindowPos2i(20, 20);
        for (int twice = 0; twice < 2; ++twice) gl::CallList(100 + 'g' - 'a');
    }
};

TEST_F(LegacyOffscreen, SgisCallsGiveEachEyeItsOwnBuffersWithNoServer) {
    const gtest::Offscreen context(64, 64);
    EXPECT_TRUE(glXMakeCurrent(nullptr, 1, nullptr));
    gl::Enable(GL_DEPTH_TEST);
    for (const int buffer : {STEREO_BUFFER_LEFT, STEREO_BUFFER_RIGHT}) {
        EXPECT_TRUE(SGI(SetStereoBuffer)(nullptr, 1, buffer));
        gl::Clear(GL_DEPTH_BUFFER_BIT);
    }
    for (const int buffer : {STEREO_BUFFER_LEFT, STEREO_BUFFER_RIGHT}) {
        glXWaitGL();
        SGI(SetStereoBuffer)(nullptr, 1, buffer);
        glXWaitX();
        cover(buffer == STEREO_BUFFER_LEFT ? red : green);
    }
    EXPECT_EQ(eyes_of(context), (Eyes{red, green}));
    glXSwapBuffers(nullptr, 1);
    EXPECT_EQ(eyes_of(context), (Eyes{red, green}));
}

TEST_F(LegacyOffscreen, ItsCodeMayChooseAStereoVisual) {
    const gtest::Offscreen context(64, 64);
    EXPECT_FALSE(choose_configs({GLX_STEREO, True}).empty());
    XSync(display(), False);
    clear_eyes(red, green);
    EXPECT_EQ(eyes_of(context), (Eyes{red, green}));
}

TEST_F(LegacyOffscreen, ASwapPutsTheSceneUnderWhatIsDrawnInFront) {
    const gtest::Offscreen context(64, 64);
    clear_eyes(red, green);
    glXSwapBuffers(nullptr, 1);
    clear(GL_FRONT_RIGHT, blue);
    EXPECT_EQ(eyes_of(context), (Eyes{red, blue}));
}

TEST_F(LegacyOffscreen, XFontsGiveTheLettersThatAWindowGets) {
    const Font font = XLoadFont(display(), "fixed");
    XSync(display(), False);
    const Picture offscreen = letter_g(font);
    const TestWindow window({.stereo = false});
    glXUseXFont(font, 'a', 26, 100);
    write_g();
    window.swap();
    gl::Finish();
    EXPECT_GT(std::ranges::count(offscreen.pixels, white), 20);
    EXPECT_TRUE(matches(window.capture(), [&](int x, int y) { return offscreen.at(x, y); }));
}

TEST_F(LegacyOffscreen, WithNoServerTheLettersAreOurs) {
    set_variable("DISPLAY", "");
    EXPECT_GT(std::ranges::count(letter_g(0).pixels, white), 20);
    EXPECT_THAT(log(), HasSubstr("there is no X server"));
}

}  // namespace
}  // namespace stereoshim::test
