#include "tests/sources/test_scene.hpp"
#include "tests/support/ctl.hpp"

namespace stereoshim::test {
namespace {

class AutoSource : public TestScene {
protected:
    const Drawing model = [this] {
        perspective();
        markers();
    };

    Eyes show_own_eyes() {
        for (const auto& [buffer, color] : {std::pair(GL_BACK_LEFT, red), {GL_BACK_RIGHT, green}}) {
            clear(buffer, black);
            gl::DrawBuffer(buffer);
            in_pixels();
            set_color(color);
            gl::Recti(0, 0, size.width, size.height);
        }
        gl::DrawBuffer(GL_BACK);
        window->swap();
        gl::Finish();
        const Picture rows = window->capture();
        return {rows.at(100, 60), rows.at(100, 61)};
    }
};

TEST_F(AutoSource, AMonoWindowIsRerendered) {
    open("auto");
    EXPECT_TRUE(is_true_stereo(model));
}

TEST_F(AutoSource, TheProgramsOwnEyesTakeOverAndThenItsSwitchRules) {
    open("auto", {.stereo = true});
    EXPECT_TRUE(is_true_stereo(model));
    EXPECT_EQ(show_own_eyes(), (Eyes{red, green}));
    EXPECT_TRUE(is_flat(model));
    EXPECT_EQ(show_own_eyes(), (Eyes{red, green}));
    EXPECT_EQ(log(), "");
}

TEST_F(AutoSource, DrawingToTheLeftBufferAloneIsNoStereoOfTheProgramsOwn) {
    open("auto", {.stereo = true});
    gl::DrawBuffer(GL_BACK_LEFT);
    EXPECT_NEAR(parallax_of(show(model), red), -8, 0.5);
}

TEST_F(AutoSource, AWindowWithNoDepthShowsItsHintWithNoFurtherFrame) {
    open("auto");
    show([] {});
    EXPECT_TRUE(comes_to([&] { return log(); }, HasSubstr("nothing that has depth")));
    EXPECT_TRUE(comes_to([&] { return std::ranges::count(window->capture().pixels, white); },
                         testing::Gt(50)));
}

}  // namespace
}  // namespace stereoshim::test
