// From the program's call to the screen, on each of Mesa's drivers that runs without a GPU.

#include <dlfcn.h>

#include <set>

#include "stereoshim/gtest.hpp"
#include "tests/samples/running_sample.hpp"
#include "tests/sources/test_scene.hpp"
#include "tests/support/ctl.hpp"
#include "tests/support/servers.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/x11.hpp"

#include "platform/frontend/glx/irix/X11/extensions/SGIStereo.h"

namespace stereoshim::test {
namespace {

class OnDriver : public OnScreen, public testing::WithParamInterface<std::string> {
protected:
    void SetUp() override {
        OnScreen::SetUp();
        choose_driver(GetParam());
        use({{"OUTPUT", "rows"}});
    }

    static void expect_driver() {
        EXPECT_THAT(reinterpret_cast<const char*>(gl::GetString(GL_RENDERER)),
                    testing::StartsWith(GetParam()));
    }

    /// A swap of zink's reaches the screen even after glFinish.
    static testing::AssertionResult comes_to_rows(const TestWindow& window, Color top, Color next) {
        return eventually([&] {
            return matches(window.capture(), [=](int, int y) { return y % 2 ? next : top; });
        });
    }
};

TEST_P(OnDriver, AFrozenProgramsPairFollowsItsWindowAndTheSettings) {
    TestWindow window;
    expect_driver();
    show_red_and_green(window);
    EXPECT_TRUE(comes_to_rows(window, red, green));
    window.place({0, 1, 80, 90});
    EXPECT_TRUE(comes_to_rows(window, green, red));
    ctl({"set", "output=right"});
    EXPECT_TRUE(comes_to_rows(window, green, green));

    clear_eyes(blue, yellow);
    window.swap();
    EXPECT_TRUE(comes_to_rows(window, yellow, yellow));
    EXPECT_EQ(log(), "");
}

TEST_P(OnDriver, FrontDrawingShowsAtAFlush) {
    for (const bool double_buffered : {true, false}) {
        const TestWindow window({.double_buffered = double_buffered});
        clear(GL_FRONT_LEFT, red);
        clear(GL_FRONT_RIGHT, green);
        gl::Flush();
        EXPECT_TRUE(comes_to_rows(window, red, green));
    }
}

void flip_pages_and_return() {
    const TestWindow window;
    show_red_and_green(window);
    EXPECT_EQ(ctl({"set", "output=page-flip"}), "");
    clear_eyes(blue, yellow);
    window.swap();
    std::set<Color> seen;
    const auto look = [&] { return seen.insert(window.capture().at(1, 1)), seen; };
    EXPECT_TRUE(comes_to(look, testing::IsSupersetOf({blue, yellow})));

    ctl({"set", "output=rows"});
    show_red_and_green(window);
    EXPECT_TRUE(comes_to([&] { return window.capture().at(1, 0); }, red));
    EXPECT_TRUE(comes_to([&] { return window.capture().at(1, 1); }, green));
}

TEST_P(OnDriver, PagesFlipFromMemoryAndTheProgramGetsItsWindowBack) {
    use({{"COMPOSER", "memory"}});
    flip_pages_and_return();
}

TEST_P(OnDriver, PagesFlipByGlAndTheProgramGetsItsWindowBack) {
    use({{"COMPOSER", "gl"}});
    flip_pages_and_return();
}

TEST_P(OnDriver, AMonoAnimationGetsStereoWhileItsDepthIsMeasured) {
    use({{"SOURCE", "rerender"}});
    const TestWindow window({.stereo = false, .area = {0, 0, 200, 120}});
    gl::Enable(GL_DEPTH_TEST);
    gl::MatrixMode(GL_PROJECTION);
    gl::Frustum(-1, 1, -0.6, 0.6, 1, 40);
    gl::MatrixMode(GL_MODELVIEW);
    int frames = 0;
    EXPECT_TRUE(eventually([&] {
        gl::Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        markers();
        window.swap();
        const Picture shown = window.capture();
        const double depth = parallax_of(shown, blue) - parallax_of(shown, red);
        return testing::AssertionResult(++frames > 30 && depth > 2) << depth;
    }));
}

TEST_P(OnDriver, SgisCallsChooseTheEye) {
    const TestWindow window({.stereo = false});
    const auto choose = reinterpret_cast<decltype(&XSGISetStereoBuffer)>(
        dlsym(RTLD_DEFAULT, "XSGISetStereoBuffer"));
    for (const int buffer : {STEREO_BUFFER_RIGHT, STEREO_BUFFER_LEFT}) {
        ASSERT_TRUE(choose(display(), window.native().window, buffer));
        cover(buffer == STEREO_BUFFER_LEFT ? red : green);
    }
    window.swap();
    EXPECT_TRUE(comes_to_rows(window, red, green));
}

TEST_P(OnDriver, ARelinkedProgramShowsTwoEyes) {
    use({{"OUTPUT", "top-bottom"}});
    const RunningSample sample({"tquad"});
    EXPECT_TRUE(eventually([&] {
        const std::vector<Color> pixels = sample.capture().pixels;
        const auto middle = pixels.begin() + std::ssize(pixels) / 2;
        const bool both_are_lit = std::set(pixels.begin(), middle).size() > 1 &&
                                  std::set(middle, pixels.end()).size() > 1;
        return testing::AssertionResult(both_are_lit &&
                                        !std::equal(middle, pixels.end(), pixels.begin()));
    }));
}

TEST_P(OnDriver, AProgramCanEndWhileOurShaderIsNew) {
    const Outcome outcome = shell(
        "export MESA_SHADER_CACHE_DISABLE=true; for run in 1 2 3 4 5 6 7 8; do\n"
        "stereoshim run --output anaglyph unusual ends_at_its_first_swap; printf $?; done");
    EXPECT_EQ(outcome.out, "00000000") << outcome.err;
}

TEST_P(OnDriver, TheOffscreenContextHasQuadBuffers) {
    const gtest::Offscreen context(64, 48);
    expect_driver();
    clear_eyes(red, green);
    EXPECT_EQ(back_eyes(), (Eyes{red, green}));
}

INSTANTIATE_TEST_SUITE_P(Mesa, OnDriver, testing::Values("llvmpipe", "softpipe", "zink", "virgl"),
                         [](const auto& info) { return info.param; });

}  // namespace
}  // namespace stereoshim::test
