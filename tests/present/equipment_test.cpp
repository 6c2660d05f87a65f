#include <random>
#include <set>

#include "shim/layout/memory_composer.hpp"
#include "shim/layout/sprites.hpp"
#include "shim/support/text.hpp"
#include "tests/support/ctl.hpp"
#include "tests/support/user.hpp"

namespace stereoshim::test {
namespace {

using testing::Contains;

class Equipment : public OnScreen {
protected:
    testing::AssertionResult logs(const std::string& text) {
        return comes_to([&] { return log(); }, HasSubstr(text));
    }
};

Color on_screen_at(int x, int y) { return capture_screen({x, y, 1, 1}).at(0, 0); }

testing::AssertionResult alternates_at(int x, int y, Color one, Color other) {
    std::set<Color> seen;
    return comes_to([&] { return seen.insert(on_screen_at(x, y)), seen; },
                    testing::IsSupersetOf({one, other}));
}

TEST_F(Equipment, PagesFlipWhileTheProgramIsIdleAndASlowMonitorIsNamed) {
    use({{"OUTPUT", "page-flip"}});
    const TestWindow window;
    show_red_and_green(window);
    EXPECT_TRUE(alternates_at(9, 9, red, green));
    clear_eyes(blue, white);
    window.swap();
    EXPECT_TRUE(alternates_at(9, 9, blue, white));
    EXPECT_TRUE(logs("Hz, which flickers in shutter glasses"));
    EXPECT_EQ(ctl({"set", "output=right"}), "");
    EXPECT_TRUE(comes_to([] { return ctl({"status"}); }, HasSubstr("not timed")));
}

TEST_F(Equipment, ALineCodeIsAtTheBottomOfTheMonitorAndGoesWithTheWindow) {
    use({{"OUTPUT", "page-flip"}, {"SYNC", "blue-line"}});
    const Color desktop = on_screen_at(9, 2199);
    {
        const TestWindow window;
        show_red_and_green(window);
        EXPECT_TRUE(alternates_at(640, 2199, black, blue));
        EXPECT_EQ(on_screen_at(9, 2199), blue);
        EXPECT_EQ(on_screen_at(1270, 2199), black);
    }
    EXPECT_TRUE(comes_to([] { return on_screen_at(9, 2199); }, desktop));
}

TEST_F(Equipment, AScreenIsFilledAndLetsClicksAndKeysThrough) {
    use({{"OUTPUT", "side-by-side"}, {"SCREEN", "0"}});
    const TestWindow window;
    focus(window);
    show_red_and_green(window);
    EXPECT_TRUE(comes_to([] { return std::pair(on_screen_at(639, 1739), on_screen_at(640, 460)); },
                         std::pair(red, green)));
    move_pointer({20, 30});
    click();
    press_letter('k');
    EXPECT_TRUE(comes_to([&] { return input_of(window); },
                         testing::IsSupersetOf({"click 20 30", "key k"})));
}

TEST_F(Equipment, WhatCannotWorkIsExplainedAndThePairStillShows) {
    use({{"OUTPUT", "native"}, {"MIX", "color"}, {"SCREEN", "Beamer"}, {"SYNC", "optical"}});
    const TestWindow window;
    show_red_and_green(window);
    EXPECT_EQ(window.capture().at(9, 9), yellow);
    EXPECT_TRUE(logs("this driver has no stereo format"));
    EXPECT_TRUE(logs("there is no monitor 'Beamer' for screen; the monitors are 0: "));
    ctl({"set", "output=frame-packing"});
    EXPECT_TRUE(logs("the monitor's mode is 1280 x 2200"));
    EXPECT_TRUE(logs("sync optical is not drawn with output anaglyph"));
}

TEST_F(Equipment, CtlRefusesWhatCannotTakeEffectAndChangesNothing) {
    use({{"OUTPUT", "rows"}});
    const TestWindow window;
    show_red_and_green(window);
    for (const auto& [assignment, reason] :
         {std::pair("screen=Beamer", "there is no monitor 'Beamer'"),
          {"output=two-screens", "needs a second monitor"},
          {"output=native", "no stereo format"},
          {"sync=optical", "it needs page-flip or native"},
          {"separation=2", "needs the source rerender"},
          {"snapshot-folder=/no/such", "there is no folder"}}) {
        EXPECT_THAT(ctl({"set", "shift=3", assignment}), HasSubstr(reason));
    }
    EXPECT_THAT(ctl({"status", "json"}), HasSubstr(R"("shift": "0")"));
}

TEST_F(Equipment, CtlReachesEachWindow) {
    const TestWindow small({.area = {100, 0, 40, 30}});
    show_red_and_green(small);
    const TestWindow large;
    show_red_and_green(large);
    EXPECT_THAT(ctl({"status"}), testing::AllOf(HasSubstr("size:           64 x 64"),
                                                HasSubstr("1: 40 x 30, 2: 64 x 64")));
    EXPECT_THAT(ctl({"window", "1", "status"}), HasSubstr("size:           40 x 30"));
    EXPECT_THAT(ctl({"window", "3", "status"}),
                HasSubstr("there is no window 3; the program has 2"));
}

TEST_F(Equipment, FramePackingStartsTheRightEyeAtRow750) {
    use({{"OUTPUT", "frame-packing"}});
    const TestWindow window({.area = {0, 0, 1280, 1470}});
    show_red_and_green(window);
    EXPECT_TRUE(matches(capture_screen({9, 0, 1, 1470}), [](int, int y) {
        return y < 720 ? red : y < 750 ? black : green;
    }));
    EXPECT_EQ(log(), "");
}

TEST_F(Equipment, AMissingEmitterDoesNotHoldUpThePicture) {
    use({{"OUTPUT", "page-flip"}, {"EMITTER", "serial:no-such-port"}});
    const TestWindow window;
    show_red_and_green(window);
    EXPECT_TRUE(logs("the emitter serial:no-such-port does not work"));
    EXPECT_TRUE(alternates_at(9, 9, red, green));
}

TEST_F(Equipment, AStraightLineIsStraightAgainThroughTheViewersLens) {
    use({{"OUTPUT", "cardboard"}, {"VIEWER_WIDTH", "128"}});
    const TestWindow window({.area = {0, 0, 1280, 720}});
    clear_eyes(blue, blue);
    gl::DrawBuffer(GL_BACK_LEFT);
    gl::Viewport(0, 660, 1280, 16);
    cover(white);
    window.swap();
    gl::Finish();
    const Picture shown = window.capture();
    EXPECT_EQ(shown.at(0, 0), black);
    EXPECT_EQ(shown.at(960, 400), blue);

    // At 10 pixels to the millimetre, the axis is 32 mm from the middle and from the lower edge.
    std::set<int> rows;
    std::set<double> heights_seen;
    for (int y = 0; y < 720; ++y) {
        for (int x = 0; x < 640; ++x) {
            if (shown.at(x, y) != white) continue;
            const double square =
                (std::pow(x + 0.5 - 320, 2) + std::pow(y + 0.5 - 400, 2)) / (390 * 390);
            rows.insert(y);
            heights_seen.insert((400 - y - 0.5) * (1 + 0.34 * square + 0.55 * square * square));
        }
    }
    ASSERT_GT(rows.size(), 40) << "it must be bent on the screen";
    EXPECT_LT(*heights_seen.rbegin() - *heights_seen.begin(), 12) << "it is 12 pixels thick there";
}

TEST_F(Equipment, GlAndMemoryComposeTheSamePixels) {
    const Size size{331, 187};
    std::mt19937 random(3);
    const auto any = [&](const std::vector<std::string>& values) {
        return values[random() % values.size()];
    };
    use({{"COMPOSER", "gl"}});
    const TestWindow window({.area = {101, 50, size.width, size.height}});
    std::array eyes{Bitmap(size), Bitmap(size)};
    for (const Eye eye : {left_eye, right_eye}) {
        // Smooth, so that drivers may differ in the precision of their filters.
        std::uint8_t* byte = eyes[eye].pixels().top_row;
        for (int index = 0; index < size.width * size.height * 4; ++index) {
            const std::div_t place = std::div(index / 4, size.width);
            *byte++ = 128 + 127 * std::sin(place.rem / (5.0 + index % 4) +
                                           place.quot / (eye ? 8.0 : 7.0));
        }
        gl::DrawBuffer(GL_BACK_LEFT + eye);
        gl::DrawPixels(size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE,
                       eyes[eye].view().top_row);
    }
    window.swap();

    for (const std::string output :
         {"anaglyph", "rows", "columns", "checkerboard", "side-by-side", "cross-eyed", "top-bottom",
          "above-below", "cardboard", "right"}) {
        for (const std::string shift : {"0", "-3.3"}) {
            const control::Words choice{"set",
                                        "output=" + output,
                                        "shift=" + shift,
                                        "swap-eyes=" + any({"on", "off"}),
                                        "crosstalk=" + any({"0", "0.1"}),
                                        "smoothing=on",
                                        "mix=" + any({"dubois", "half-color"}),
                                        "gap=" + any({"7", "40"})};
            Settings settings;
            std::string notice =
                joined(control::assign(settings, {choice.begin() + 1, choice.end()}), ", ");
            std::ranges::replace(notice, '=', ' ');
            ASSERT_EQ(ctl(choice), "");
            Layout layout = lay_out(settings, {{101, 50, size.width, size.height}, {}});
            add_notice(layout, notice);
            Bitmap expected(size);
            compose(layout, {eyes[0].view().flipped(), eyes[1].view().flipped()},
                    expected.pixels());

            const Picture shown = window.capture();
            int different = 0;
            for (int index = 0; index < size.width * size.height; ++index) {
                const std::uint8_t* bytes = expected.view().top_row + 4 * index;
                different +=
                    !is_near(shown.pixels[index], bytes[0] << 16 | bytes[1] << 8 | bytes[2], 4);
            }
            EXPECT_LE(different, output == "cardboard" ? 20 : 0) << notice;
        }
    }
}

}  // namespace
}  // namespace stereoshim::test
