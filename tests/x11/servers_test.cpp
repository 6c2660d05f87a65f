// On the X servers that users have, which Xvfb only resembles.

#include "tests/support/servers.hpp"
#include "tests/support/ctl.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/user.hpp"
#include "tests/support/x11.hpp"

namespace stereoshim::test {
namespace {

/// The second monitor starts in an odd row of the desktop.
class OnXorg : public OnScreen {
protected:
    void start_display() override {
        start_xorg(folder / "");
        const Outcome outcome = shell(
            "set -e; xrandr --newmode tall 40 800 840 968 1056 600 601 605 628\n"
            "xrandr --addmode DUMMY0 tall; xrandr --addmode DUMMY1 tall\n"
            "xrandr --output DUMMY0 --mode tall --pos 0x0 --output DUMMY1 --mode tall --pos 800x1");
        ASSERT_EQ(outcome.status, 0) << outcome.err;
    }

    static Eyes first_rows(const TestWindow& window) {
        const Picture picture = window.capture();
        return {picture.at(0, 0), picture.at(0, 1)};
    }
};

TEST_F(OnXorg, RowsFollowTheMonitorThatTheWindowIsOn) {
    use({{"OUTPUT", "rows"}});
    TestWindow window({.area = {10, 10, 64, 64}});
    show_red_and_green(window);
    EXPECT_EQ(first_rows(window), (Eyes{red, green}));
    window.place({900, 10, 64, 64});
    EXPECT_TRUE(comes_to([&] { return first_rows(window); }, Eyes{green, red}));
    shell("xrandr --output DUMMY1 --pos 800x2");
    EXPECT_TRUE(comes_to([&] { return first_rows(window); }, Eyes{red, green}));
}

TEST_F(OnXorg, AnOutputOnTheSecondMonitorTakesItsGapFromTheVideoMode) {
    use({{"OUTPUT", "above-below"}, {"SCREEN", "DUMMY1"}});
    const TestWindow window;
    show_red_and_green(window);
    EXPECT_TRUE(eventually([] {
        return matches(capture_screen({1200, 1, 1, 600}), [](int, int y) {
            return y < 286 ? red : y < 314 ? black : green;
        });
    }));
    EXPECT_EQ(first_rows(window), (Eyes{red, red}));
}

TEST_F(OnXorg, APartOfAMonitorIsNotTakenForAScaledOne) {
    use({{"OUTPUT", "rows"}});
    shell("xrandr --setmonitor Half 400/100x600/150+0+0 DUMMY0");
    const TestWindow window;
    show_red_and_green(window);
    EXPECT_EQ(log(), "");
}

class OnXwayland : public OnScreen {
protected:
    void start_display() override { start_xwayland(folder / ""); }

    /// The window manager maps it in its own time.
    static void await_map(const TestWindow& window) {
        XEvent exposure;
        XWindowEvent(display(), window.native().window, ExposureMask, &exposure);
    }
};

TEST_F(OnXwayland, ThePairShowsAndFollowsTheSettings) {
    use({{"OUTPUT", "side-by-side"}});
    const TestWindow window({.area = {0, 0, 400, 300}});
    await_map(window);
    const auto halves = [&] {
        const Picture picture = window.capture();
        return Eyes{picture.at(5, 295), picture.at(395, 295)};
    };
    show_red_and_green(window);
    EXPECT_TRUE(comes_to(halves, Eyes{red, green}));
    ctl({"set", "swap-eyes=on"});
    EXPECT_TRUE(comes_to(halves, Eyes{green, red}));
}

TEST_F(OnXwayland, PageFlippingIsRefusedWithItsReasonAndTheDoctorSaysSo) {
    use({{"OUTPUT", "page-flip"}});
    const TestWindow window;
    await_map(window);
    show_red_and_green(window);
    EXPECT_TRUE(comes_to([&] { return log(); }, HasSubstr("Wayland")));
    EXPECT_THAT(ctl({"status"}), HasSubstr("anaglyph"));
    EXPECT_THAT(
        shell("stereoshim doctor").out,
        testing::AllOf(HasSubstr("test picture:   right"), HasSubstr("desktop:        Wayland"),
                       testing::EndsWith("--output anaglyph -- PROGRAM\n")));
}

}  // namespace
}  // namespace stereoshim::test
