#include <thread>

#include "tests/support/on_screen.hpp"

namespace stereoshim::test {
namespace {

class Contexts : public OnScreen {
protected:
    void SetUp() override {
        OnScreen::SetUp();
        use({{"OUTPUT", "rows"}});
    }
};

testing::AssertionResult shows(const TestWindow& window, Color left, Color right) {
    return matches(window.capture(), [=](int, int y) { return y % 2 ? right : left; });
}

TEST_F(Contexts, BuffersBelongToTheWindowAndListsToTheContext) {
    const TestWindow first({.samples = 4});
    gl::NewList(1, GL_COMPILE);
    gl::EndList();
    clear_eyes(red, green);
    gl::ClearDepth(0.25);
    gl::Clear(GL_DEPTH_BUFFER_BIT);
    const TestWindow second({.samples = 4, .area = {100, 0, 64, 64}});
    clear_eyes(blue, yellow);

    first.make_current(second);
    EXPECT_FALSE(gl::IsList(1));
    EXPECT_EQ(back_eyes(), (Eyes{red, green}));
    gl::Enable(GL_DEPTH_TEST);
    cover(white, 0);
    EXPECT_EQ(back_eyes(), (Eyes{red, green}));
    cover(white, -0.75);
    first.swap();
    EXPECT_TRUE(shows(first, red, white));

    second.make_current(first);
    EXPECT_EQ(back_eyes(), (Eyes{blue, yellow}));
    first.make_current();
    first.swap();
    EXPECT_TRUE(shows(first, red, white));
}

TEST_F(Contexts, SharingContextsDrawAnEyeEach) {
    const TestWindow window;
    clear(GL_BACK_LEFT, red);
    const TestWindow other({.area = {100, 0, 64, 64}}, &window);
    window.make_current(other);
    EXPECT_EQ(gl::integer(GL_DRAW_BUFFER), GL_BACK);
    clear(GL_BACK_RIGHT, green);
    window.swap();
    EXPECT_TRUE(shows(window, red, green));
}

TEST_F(Contexts, ContentsOutliveAContextForEachPaint) {
    TestWindow window;
    clear(GL_BACK_LEFT, red);
    for (const Color color : {green, blue, yellow}) {
        window.replace_context();
        clear(GL_BACK_RIGHT, color);
        window.swap();
        EXPECT_TRUE(shows(window, red, color));
    }
}

TEST_F(Contexts, AContextForEachPaintMayOnlyFlush) {
    TestWindow window({.double_buffered = false});
    for (Color color = 1; color <= 20; ++color) {
        clear(GL_FRONT_RIGHT, color);
        gl::Flush();
        window.replace_context();
    }
    EXPECT_TRUE(shows(window, black, 20));
}

TEST_F(Contexts, AWindowSwapsWhileAnotherContextOrNoneIsCurrent) {
    const TestWindow window({.samples = 4});
    clear_eyes(red, green);
    const TestWindow other({.stereo = false, .area = {100, 0, 64, 64}});
    clear(GL_BACK, blue);
    window.swap();
    EXPECT_TRUE(shows(window, red, green));
    EXPECT_EQ(pixel(GL_BACK), blue);

    window.make_current();
    clear_eyes(white, yellow);
    TestWindow::release_current();
    window.swap();
    EXPECT_TRUE(shows(window, white, yellow));
}

TEST_F(Contexts, ThreadsAnimateAWindowEach) {
    const TestWindow first;
    const TestWindow second({.area = {100, 0, 64, 64}}, &first);
    const TestWindow third({.area = {200, 0, 64, 64}});
    TestWindow::release_current();
    const auto animate = [](const TestWindow& window, Color left) {
        window.make_current();
        for (Color frame = 1; frame <= 50; ++frame) {
            clear_eyes(left, frame);
            window.swap();
            EXPECT_EQ(front_eyes(), (Eyes{left, frame}));
        }
        gl::Finish();
        TestWindow::release_current();
    };
    {
        const std::jthread one(animate, std::cref(first), red);
        const std::jthread two(animate, std::cref(second), green);
        const std::jthread three(animate, std::cref(third), white);
    }
    EXPECT_TRUE(shows(first, red, 50));
    EXPECT_TRUE(shows(second, green, 50));
    EXPECT_TRUE(shows(third, white, 50));
}

TEST_F(Contexts, TwoThreadsAreCurrentOnOneWindow) {
    const TestWindow other({.area = {100, 0, 64, 64}});
    const TestWindow window;
    clear(GL_BACK_LEFT, red);
    gl::Finish();
    std::thread([&] {
        window.make_current(other);
        clear(GL_BACK_RIGHT, green);
        TestWindow::release_current();
    }).join();
    window.swap();
    EXPECT_TRUE(shows(window, red, green));
}

}  // namespace
}  // namespace stereoshim::test
