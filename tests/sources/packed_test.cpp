#include "tests/support/on_screen.hpp"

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

TEST_F(TwoViewports, OneViewportIsCutInHalves) {
    use({{"SOURCE", "side-by-side"}, {"OUTPUT", "rows"}});
    const TestWindow window({.stereo = false});
    cover(green);
    gl::Color3f(1, 0, 0);
    gl::Rectf(-1, -1, 0, 1);
    window.swap();
    gl::Finish();
    EXPECT_TRUE(matches(window.capture(), [](int, int y) { return y % 2 ? green : red; }));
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
