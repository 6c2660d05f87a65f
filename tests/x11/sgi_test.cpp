#include "tests/support/on_screen.hpp"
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

}  // namespace
}  // namespace stereoshim::test
