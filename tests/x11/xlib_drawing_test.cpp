#include <thread>

#include "tests/api/scenes.hpp"
#include "tests/support/ctl.hpp"
#include "tests/support/x11.hpp"

namespace stereoshim::test {
namespace {

class XlibDrawing : public OnScreen {
protected:
    void open(const std::map<std::string, std::string>& settings, const WindowSpec& spec = {}) {
        use(settings);
        window.emplace(spec);
        XGCValues inverting{};
        inverting.function = GXxor;
        inverting.foreground = white;
        pen = XCreateGC(display(), id(), GCFunction | GCForeground, &inverting);
    }
    [[nodiscard]] Window id() const { return window->native().window; }
    void toggle_band() const {
        XFillRectangle(display(), id(), pen, 8, 8, 16, 16);
        XFlush(display());
    }
    [[nodiscard]] testing::AssertionResult comes_to_show(
        const std::function<Color(int, int)>& expected) const {
        return eventually([&] { return matches(window->capture(), expected); });
    }
    static bool is_in_band(int x, int y) { return x >= 8 && x < 24 && y >= 8 && y < 24; }
    static Color side_by_side(int x, int /*y*/) { return x < 32 ? red : green; }
    static Color side_by_side_with_band(int x, int y) {
        return side_by_side(x, y) ^ (is_in_band(x % 32 * 2, y) ? white : black);
    }

    std::optional<TestWindow> window;
    GC pen = nullptr;
};

TEST_F(XlibDrawing, ShowsInBothEyesUntilItIsUndoneOrTheNextFrameComes) {
    open({{"OUTPUT", "side-by-side"}, {"COMPOSER", "gl"}});
    show_red_and_green(*window);
    for (int round = 0; round < 2; ++round) {
        toggle_band();
        EXPECT_TRUE(comes_to_show(side_by_side_with_band));
        toggle_band();
        EXPECT_TRUE(comes_to_show(side_by_side));
        toggle_band();
        EXPECT_TRUE(comes_to_show(side_by_side_with_band));
        show_red_and_green(*window);
        EXPECT_TRUE(comes_to_show(side_by_side));
    }
}

TEST_F(XlibDrawing, ShowsWhilePagesFlip) {
    open({{"OUTPUT", "page-flip"}});
    show_red_and_green(*window);
    toggle_band();
    for (const Color eye : {red, green})
        EXPECT_TRUE(
            comes_to_show([&](int x, int y) { return is_in_band(x, y) ? eye ^ white : eye; }));
}

TEST_F(XlibDrawing, GoesWhenItsPlaceIsClearedOrRestored) {
    open({{"OUTPUT", "side-by-side"}});
    XSelectInput(display(), id(), ColormapChangeMask);
    show_red_and_green(*window);
    const Pixmap saved = XCreatePixmap(display(), id(), 64, 64, 24);
    for (const bool clears : {true, false}) {
        toggle_band();
        EXPECT_TRUE(comes_to_show(side_by_side_with_band));
        clears ? XClearArea(display(), id(), 8, 8, 0, 0, False)
               : XCopyArea(display(), saved, id(), pen, 0, 0, 32, 32, 0, 0);
        EXPECT_TRUE(comes_to_show(side_by_side));
    }
    XEvent ours;
    EXPECT_FALSE(XCheckTypedEvent(display(), ClientMessage, &ours));
}

TEST_F(XlibDrawing, AFontSetsTextIsDrawnOnce) {
    open({{"OUTPUT", "page-flip"}});
    show_red_and_green(*window);
    char** missing = nullptr;
    int count = 0;
    XFontSet fonts = XCreateFontSet(display(), "fixed", &missing, &count, nullptr);
    ASSERT_TRUE(fonts);
    XmbDrawString(display(), id(), fonts, pen, 4, 20, "C60", 3);
    EXPECT_TRUE(comes_to([&] { return std::ranges::count(window->capture().pixels, red ^ white); },
                         testing::Gt(20)));
}

TEST_F(XlibDrawing, AnotherThreadMayDrawAllTheTime) {
    open({{"OUTPUT", "page-flip"}});
    const std::jthread drawer([this](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            toggle_band();
            std::this_thread::sleep_for(std::chrono::microseconds(200));
        }
    });
    for (int frame = 0; frame < 30; ++frame) {
        window->place({0, 0, 64 + frame % 2, 64});
        show_red_and_green(*window);
    }
    EXPECT_TRUE(comes_to([&] { return window->capture().at(40, 40); }, green));
}

TEST_F(XlibDrawing, TextIsWhatAMonoWindowGetsAndIsInASnapshot) {
    open({{"OUTPUT", "right"}});
    show_red_and_green(*window);
    const TestWindow mono({.stereo = false, .area = {100, 0, 64, 64}});
    clear(GL_BACK, green);
    mono.swap();
    gl::Finish();
    XSetFunction(display(), pen, GXcopy);
    XSetBackground(display(), pen, blue);
    for (const Window each : {id(), mono.native().window}) {
        XDrawImageString(display(), each, pen, 4, 20, "C60", 3);
        XDrawLine(display(), each, pen, 0, 40, 63, 50);
    }
    const Picture expected = mono.capture();
    EXPECT_TRUE(comes_to_show([&](int x, int y) { return expected.at(x, y); }));
    EXPECT_TRUE(comes_to(
        [&] {
            ctl({"snapshot", folder / "pair.png"});
            return color_at(gtest::Pair::load(folder / "pair.png").left, 0, 40);
        },
        white));
}

TEST_F(XlibDrawing, AThinLineSurvivesInSqueezedEyes) {
    open({{"SOURCE", "above-below"}, {"OUTPUT", "top-bottom"}}, {.stereo = false});
    for (const int bottom : {0, 32}) {
        gl::Viewport(0, bottom, 64, 32);
        cover(bottom ? red : green);
    }
    window->swap();
    XDrawLine(display(), id(), pen, 0, 21, 63, 21);
    XFlush(display());
    EXPECT_TRUE(comes_to_show(
        [](int, int y) { return (y < 32 ? red : green) ^ (y % 32 == 10 ? white : black); }));
}

}  // namespace
}  // namespace stereoshim::test
