#include <fcntl.h>

#include <set>
#include <thread>

#include "tests/support/ctl.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/user.hpp"
#include "tests/support/x11.hpp"

namespace stereoshim::test {
namespace {

class Displays : public OnScreen {
protected:
    static void add_two_monitors() {
        ASSERT_EQ(shell("xrandr --setmonitor Desk 1280/300x1000/200+0+0 screen &&"
                        "xrandr --setmonitor Beamer 400/90x200/45+0+1000 none &&"
                        "xrandr --setmonitor Mirror 400/90x200/45+400+1000 none")
                      .status,
                  0);
    }

    static std::string over_a_stereo_driver(const std::string& settings,
                                            const std::string& program = "linked_to_gl") {
        const Outcome outcome =
            shell("stereoshim run " + settings +
                  " -- sh -c 'LD_PRELOAD=$LD_PRELOAD:$PROBES/libstereo_driver.so " + program +
                  "' | sort -u");
        return outcome.out + outcome.err;
    }
};

/// Looks at the next fields, from the first on. A busy machine may repeat or delay a picture, but
/// only traded eyes are wrong in both fields of several pairs in a row. Xvfb's count is the
/// clock's.
testing::AssertionResult never_trades_eyes() {
    constexpr std::chrono::microseconds period(16666);
    const auto now = [&] { return Seconds(Clock::now().time_since_epoch()) / period; };
    std::array<int, 2> right{};  // For each eye, as is the next.
    std::array<int, 2> wrong_in_a_row{};
    for (int looks = 0; std::min(right[0], right[1]) < 10; ++looks) {
        if (looks == 1000) return testing::AssertionFailure() << "the pages do not flip";
        const auto field = static_cast<std::int64_t>(now()) + 1;
        std::this_thread::sleep_until(Instant(field * period + period / 2));
        const Picture strip = capture_screen({640, 2198, 1, 2});
        if (now() > field + 0.9) continue;
        if (strip.pixels == (field % 2 ? std::vector{green, white} : std::vector{red, black})) {
            ++right.at(field % 2);
            wrong_in_a_row = {};
        } else if (++wrong_in_a_row.at(field % 2);
                   std::min(wrong_in_a_row[0], wrong_in_a_row[1]) >= 4) {
            return testing::AssertionFailure() << "field " << field;
        }
    }
    return testing::AssertionSuccess();
}

TEST_F(Displays, ThePictureAndItsCodeFollowTheParityOfTheCounterThroughStalls) {
    use({{"OUTPUT", "page-flip"}, {"SYNC", "white-line"}});
    const TestWindow window({.area = {600, 2150, 64, 49}});
    show_red_and_green(window);
    ASSERT_TRUE(comes_to(
        [] {
            return capture_screen({640, 2198, 1, 2}).pixels;
        },
        std::vector{green, white}));
    for (const int milliseconds : {0, 150, 167, 183}) {
        XGrabServer(display());
        XSync(display(), False);
        std::this_thread::sleep_for(std::chrono::milliseconds(milliseconds));
        XUngrabServer(display());
        EXPECT_TRUE(never_trades_eyes());
    }
    const std::string self = std::to_string(getpid());
    shell("kill -STOP " + self + "; sleep 0.3; kill -CONT " + self);
    EXPECT_TRUE(never_trades_eyes());
    EXPECT_THAT(ctl({"status"}), testing::ContainsRegex("missed fields: +[1-9]"));
}

TEST_F(Displays, TwoScreensGetAnEyeEachAndTheWindowKeepsTheLeft) {
    add_two_monitors();
    use({{"OUTPUT", "two-screens"}, {"SCREEN", "beamer,MIRROR"}, {"MIRROR", "horizontal"}});
    const TestWindow window({.area = {0, 0, 400, 200}});
    clear_eyes(red, green);
    gl::Viewport(0, 0, 100, 200);
    cover(blue);
    window.swap();
    EXPECT_TRUE(eventually([] {
        return matches(capture_screen({0, 1000, 800, 200}), [](int x, int) {
            return x < 400 ? red : x < 700 ? green : blue;
        });
    }));
    EXPECT_EQ(window.capture().at(9, 9), red);

    ctl({"set", "screen=none", "output=right"});
    EXPECT_TRUE(comes_to([] { return capture_screen({9, 1190, 1, 1}).at(0, 0); }, black));
}

TEST_F(Displays, ASyncCodeMovesToTheMonitorOfTheWindow) {
    add_two_monitors();
    use({{"OUTPUT", "rows"}, {"SYNC", "blue-line"}});
    TestWindow window;
    show_red_and_green(window);
    const auto bottom_rows = [] {
        return std::pair(capture_screen({9, 999, 1, 1}).at(0, 0),
                         capture_screen({9, 1199, 1, 1}).at(0, 0));
    };
    EXPECT_TRUE(comes_to(bottom_rows, std::pair(blue, black)));
    window.place({0, 1050, 64, 64});
    EXPECT_TRUE(comes_to(bottom_rows, std::pair(black, blue)));
}

TEST_F(Displays, Open3doledGetsALineForEachFieldOnATerminal) {
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK);
    ASSERT_EQ(unlockpt(terminal), 0);
    use({{"OUTPUT", "page-flip"}, {"EMITTER", std::string("open3doled:") + ptsname(terminal)}});
    const TestWindow window;
    show_red_and_green(window);
    std::string bytes;
    const auto received = [&] {
        for (char byte = 0; read(terminal, &byte, 1) == 1;) bytes += byte;
        return bytes;
    };
    EXPECT_TRUE(comes_to(received, HasSubstr("9,0\n9,1\n9,0\n9,1\n")));
    EXPECT_THAT(bytes, testing::MatchesRegex("(9,[01]\n)+"));
}

TEST_F(Displays, ADriversOwnStereoIsLeftAloneUnlessASettingNeedsThePair) {
    EXPECT_EQ(over_a_stereo_driver(""), "by the program\nffff00\n");
    EXPECT_EQ(over_a_stereo_driver("--crosstalk 0.000001"), "by the program\nffff00\n");
    EXPECT_EQ(over_a_stereo_driver("--output native --swap-eyes"), "000000\nby the program\n");
    EXPECT_EQ(over_a_stereo_driver("", "env STEREOSHIM_CARD=1 linked_to_gl"),
              "by the program\nffff00\n");
    EXPECT_EQ(over_a_stereo_driver("--output right"), "00ff00\n");
}

TEST_F(Displays, AMonoWindowGetsTheDriversQuadBuffersOnTop) {
    EXPECT_THAT(over_a_stereo_driver("--source rows", "linked_to_gl mono"),
                "00ff00\nby the presenter\n");
}

}  // namespace
}  // namespace stereoshim::test
