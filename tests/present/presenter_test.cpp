#include <algorithm>

#include "tests/support/ctl.hpp"

namespace stereoshim::test {
namespace {

class Presenting : public OnScreen {};

std::function<Color(int, int)> rows(Color top, Color next) {
    return [=](int, int y) { return y % 2 ? next : top; };
}

TEST_F(Presenting, RowsAlternateStrictlyAtEveryHeight) {
    use({{"OUTPUT", "rows"}});
    for (const int height : {1, 719, 1080, 2161}) {
        const TestWindow window({.area = {0, 0, 5, height}});
        clear_eyes(red, green);
        window.swap();
        gl::Finish();
        EXPECT_TRUE(matches(window.capture(), rows(red, green)));
    }
}

TEST_F(Presenting, RowsKeepTheirEyeWhenTheWindowMovesWithoutARedraw) {
    use({{"OUTPUT", "rows"}});
    TestWindow window({.area = {0, 0, 64, 63}});
    clear_eyes(red, green);
    window.swap();
    clear(GL_FRONT_AND_BACK, blue);  // An unfinished frame must not show.
    window.place({0, 1, 64, 63});
    EXPECT_TRUE(eventually([&] { return matches(window.capture(), rows(green, red)); }));
    window.place({0, 2, 80, 90});
    EXPECT_TRUE(eventually([&] { return matches(window.capture(), rows(red, green)); }));
}

TEST_F(Presenting, TheFirstFrameAfterAResizeIsRight) {
    use({{"OUTPUT", "above-below"}, {"GAP", "10"}});
    TestWindow window;
    for (const int height : {64, 200, 40, 300}) {
        window.place({0, 0, height, height});
        clear_eyes(red, green);
        window.swap();
        gl::Finish();
        const int eye = height / 2 - 5;
        EXPECT_TRUE(matches(window.capture(), [=](int, int y) {
            return y < eye ? red : y < eye + 10 ? black : green;
        }));
    }
}

TEST_F(Presenting, TheProgramDrawsOnWhileItsWindowIsDraggedToANewSize) {
    use({{"OUTPUT", "rows"}});
    TestWindow window;
    for (int step = 0; step < 300; ++step) {
        window.place({0, 0, 32 + step % 64, 32 + step % 50});
        for (int draw = 0; draw < 10; ++draw) {
            gl::Viewport(0, 0, 100, 100);
            clear_eyes(red, green);
        }
        if (step % 3 == 0) window.swap();
    }
    gl::Finish();
    EXPECT_TRUE(eventually([&] { return matches(window.capture(), rows(red, green)); }));
}

TEST_F(Presenting, FrontDrawingShowsAtAFlush) {
    use({{"OUTPUT", "rows"}});
    for (const bool double_buffered : {true, false}) {
        const TestWindow window({.double_buffered = double_buffered});
        clear(GL_FRONT_LEFT, red);
        for (Color step = 0; step <= 200; ++step) {
            clear(GL_FRONT_RIGHT, step);
            gl::Flush();
        }
        EXPECT_TRUE(eventually([&] { return matches(window.capture(), rows(red, 200)); }));

        clear(GL_FRONT_RIGHT, green);
        gl::DrawBuffer(GL_NONE);
        gl::Finish();
        EXPECT_TRUE(matches(window.capture(), rows(red, green)));

        clear(GL_FRONT_LEFT, blue);
        TestWindow::release_current();
        EXPECT_TRUE(eventually([&] { return matches(window.capture(), rows(blue, green)); }));
    }
}

TEST_F(Presenting, BackDrawingDoesNotShowAtAFlush) {
    use({{"OUTPUT", "rows"}});
    const TestWindow window;
    clear_eyes(red, green);
    window.swap();
    clear_eyes(blue, blue);
    gl::Finish();
    EXPECT_TRUE(matches(window.capture(), rows(red, green)));
}

TEST_F(Presenting, APanelDrawnOnceIsInBothHalves) {
    use({{"OUTPUT", "side-by-side"}});
    const TestWindow window({.area = {0, 0, 129, 64}});
    clear_eyes(red, green);
    gl::DrawBuffer(GL_BACK);
    gl::Viewport(0, 0, 129, 10);
    cover(white);
    window.swap();
    gl::Finish();
    EXPECT_TRUE(matches(window.capture(), [](int x, int y) {
        return y >= 54 ? white : x < 64 ? red : green;
    }));
}

TEST_F(Presenting, EveryOnePixelLineSurvivesTheSqueeze) {
    use({{"OUTPUT", "above-below"}, {"GAP", "14"}});
    const TestWindow window;
    for (int row = 0; row < 64; ++row) {
        clear(GL_BACK, black);
        gl::DrawBuffer(GL_BACK_LEFT);
        gl::Viewport(0, row, 64, 1);
        cover(white);
        window.swap();
        gl::Finish();
        const Picture picture = window.capture();
        Color light = 0;
        for (int y = 0; y < 25; ++y) light += picture.at(9, y) & 255;
        EXPECT_NEAR(light, 255 * 25 / 64.0, 20) << row;
        for (int y = 25; y < 64; ++y) EXPECT_EQ(picture.at(9, y), black);
    }
}

TEST_F(Presenting, AnaglyphShowsTrueColorsWhileTheEyesAreDrawnTogether) {
    use({{"MIX", "gray"}});
    const TestWindow window;
    const auto shown = [&] {
        window.swap();
        gl::Finish();
        return window.capture().at(5, 5);
    };
    clear(GL_BACK, red);
    EXPECT_EQ(shown(), red);
    clear_eyes(red, red);
    EXPECT_TRUE(is_near(shown(), 0x4c4c4c));

    clear_eyes(white, black);
    EXPECT_EQ(shown(), red);
    gl::DrawBuffer(GL_FRONT_AND_BACK);  // A rubber band over a stereo picture leaves it stereo.
    gl::Rectf(0, 0, 0.1F, 0.1F);
    EXPECT_EQ(shown(), red);

    gl::DrawBuffer(GL_BACK);
    cover(green);
    EXPECT_EQ(shown(), green);
}

class Advice : public OnScreen {};

TEST_F(Advice, AMonoProgramGetsOneHintAtItsFirstFrame) {
    const TestWindow window({.stereo = false});
    gl::Finish();
    EXPECT_EQ(log(), "");
    window.swap();
    window.swap();
    const std::string text = log();
    EXPECT_THAT(text, HasSubstr("--force-stereo"));
    EXPECT_EQ(std::count(text.begin(), text.end(), '\n'), 1);
}

TEST_F(Advice, ASingleBufferedMonoProgramGetsItAtAFlush) {
    const TestWindow window({.stereo = false, .double_buffered = false});
    gl::Flush();
    EXPECT_THAT(log(), HasSubstr("has not asked for a stereo window"));
}

TEST_F(Advice, AStereoWindowThatStaysFlatGetsAHint) {
    const TestWindow window;
    window.swap();
    EXPECT_EQ(log(), "");
    EXPECT_TRUE(comes_to([&] { return log(); }, HasSubstr("draws the same for both eyes")));
}

TEST_F(Advice, ABadSettingIsLoggedOnceAndLeftAtItsDefault) {
    use({{"OUTPUT", "rows\nforged line"}, {"MIX", "color"}});
    const TestWindow window;
    clear_eyes(white, black);
    window.swap();
    window.swap();
    gl::Finish();
    EXPECT_EQ(window.capture().at(5, 4), red);
    EXPECT_EQ(window.capture().at(5, 5), red);
    const std::string text = log();
    EXPECT_THAT(text, HasSubstr("STEREOSHIM_OUTPUT"));
    EXPECT_EQ(std::count(text.begin(), text.end(), '\n'), 1);
}

}  // namespace
}  // namespace stereoshim::test
