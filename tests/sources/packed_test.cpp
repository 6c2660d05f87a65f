#include "tests/api/scenes.hpp"
#include "tests/support/ctl.hpp"

namespace stereoshim::test {
namespace {

class TwoViewports : public OnScreen {
protected:
    /// The eye's colour, with a white top left quarter.
    static void draw_eye(const Rect& viewport, Color color) {
        gl::Viewport(viewport.x, viewport.y, viewport.width, viewport.height);
        cover(color);
        gl::Color3f(1, 1, 1);
        gl::Rectf(-1, 0, 0, 1);
    }

    /// Rows of red and green, apart from the white quarter and its blurred edges.
    static testing::AssertionResult shows_both_eyes(const TestWindow& window) {
        gl::Finish();
        const Picture picture = window.capture();
        return matches(picture, [&](int x, int y) {
            if (std::abs(x - 32) < 4 || std::abs(y - 32) < 4) return picture.at(x, y);
            return x < 32 && y < 32 ? white : y % 2 ? green : red;
        });
    }
};

TEST_F(TwoViewports, AboveAndBelowLoseTheirGapInASingleBufferedWindow) {
    use({{"SOURCE", "above-below"}, {"OUTPUT", "rows"}});
    const TestWindow window({.stereo = false, .double_buffered = false});
    for (const int gap : {0, 12, 24}) {
        clear(GL_FRONT, blue);
        draw_eye({0, 32 + gap / 2, 64, 32 - gap / 2}, red);
        gl::Flush();
        draw_eye({0, 0, 64, 32 - gap / 2}, green);
        gl::Flush();
        EXPECT_TRUE(shows_both_eyes(window)) << "gap " << gap;
    }
}

TEST_F(TwoViewports, SideBySideAreFoundBesideAPanel) {
    use({{"SOURCE", "side-by-side"}, {"OUTPUT", "rows"}});
    const TestWindow window({.stereo = false, .samples = 4});
    draw_eye({0, 0, 64, 64}, blue);
    draw_eye({24, 8, 20, 56}, green);
    draw_eye({0, 8, 20, 56}, red);
    draw_eye({48, 0, 16, 16}, yellow);
    window.swap();
    EXPECT_TRUE(shows_both_eyes(window));
}

TEST_F(TwoViewports, ThePictureIsWholeWhileTheProgramsStereoIsOff) {
    use({{"SOURCE", "above-below"}, {"OUTPUT", "rows"}});
    for (const bool double_buffered : {true, false}) {
        const TestWindow window({.stereo = false, .double_buffered = double_buffered});
        const auto end_frame = [&] { double_buffered ? window.swap() : gl::Flush(); };
        for (int round = 0; round < 2; ++round) {
            if (!double_buffered) clear(GL_FRONT, black);
            draw_eye({0, 0, 64, 64}, blue);
            end_frame();
            gl::Finish();
            EXPECT_TRUE(matches(window.capture(),
                                [](int x, int y) { return x < 32 && y < 32 ? white : blue; }));

            draw_eye({0, 34, 64, 30}, red);
            draw_eye({0, 0, 64, 30}, green);
            end_frame();
            EXPECT_TRUE(shows_both_eyes(window));
        }
    }
}

TEST_F(TwoViewports, AnOverlayInTheFrontBufferOrOneEyeAloneLeavesThemApart) {
    use({{"SOURCE", "above-below"}, {"OUTPUT", "rows"}});
    const TestWindow window({.stereo = false});
    draw_eye({0, 34, 64, 30}, red);
    draw_eye({0, 0, 64, 30}, blue);
    window.swap();
    draw_eye({0, 0, 64, 30}, green);
    window.swap();
    EXPECT_TRUE(shows_both_eyes(window));

    gl::DrawBuffer(GL_FRONT);
    gl::Viewport(0, 0, 64, 64);
    gl::Rectf(-1, -0.05F, 1, 0.05F);
    EXPECT_TRUE(shows_both_eyes(window));
}

TEST_F(TwoViewports, ASnapshotHasTheProportionsThatTheWindowShows) {
    use({{"SOURCE", "above-below"}});
    const TestWindow window({.stereo = false});
    draw_eye({0, 34, 64, 30}, red);
    draw_eye({0, 0, 64, 30}, green);
    window.swap();
    for (const auto& [aspect, height] : {std::pair("squeezed", 64), {"full", 30}}) {
        ctl({"set", std::string("source-aspect=") + aspect});
        ctl({"snapshot", folder / "pair.png"});
        const gtest::Pair pair = gtest::Pair::load(folder / "pair.png");
        ASSERT_EQ(pair.left.height(), height);
        EXPECT_EQ(color_at(pair.left, 8, height / 2 - 3), white);
        EXPECT_EQ(color_at(pair.right, 8, height / 2 + 3), green);
    }
}

TEST_F(TwoViewports, TheHintNamesTheirSourceButNotForFourViews) {
    const TestWindow window({.stereo = false});
    for (const int corner : {0, 1, 2, 3}) draw_eye({corner % 2 * 32, corner / 2 * 32, 32, 32}, red);
    window.swap();
    EXPECT_THAT(log(), testing::Not(HasSubstr("two viewports")));
    for (const Rect& viewport : {Rect{0, 0, 64, 64}, {0, 0, 32, 64}, {32, 0, 32, 64}})
        draw_eye(viewport, red);
    window.swap();
    EXPECT_THAT(log(),
                HasSubstr("two viewports. If those are its two eyes, try --source side-by-side"));
}

TEST_F(TwoViewports, AMonoWindowStillLooksMono) {
    use({{"SOURCE", "above-below"}});
    const TestWindow window({.stereo = false});
    EXPECT_EQ(gl::integer(GL_STEREO), GL_FALSE);
    for (const GLenum buffer : {GL_BACK_RIGHT, GL_RIGHT}) {
        gl::DrawBuffer(buffer);
        EXPECT_EQ(gl::GetError(), GL_INVALID_OPERATION);
        gl::ReadBuffer(buffer);
        EXPECT_EQ(gl::GetError(), GL_INVALID_OPERATION);
    }
    EXPECT_EQ(gl::integer(GL_DRAW_BUFFER), GL_BACK);
}

}  // namespace
}  // namespace stereoshim::test
