#include <thread>

#include "tests/support/ctl.hpp"
#include "tests/support/user.hpp"
#include "tests/support/x11.hpp"

#include <X11/XKBlib.h>
#include <X11/extensions/XTest.h>

namespace stereoshim::test {
namespace {

/// The X server repeats a key that is held, and does not say which presses are its own.
class HeldKeys : public OnScreen {
protected:
    static void hold(KeySym key, std::chrono::milliseconds time) {
        for (const bool down : {true, false}) {
            XTestFakeKeyEvent(display(), XKeysymToKeycode(display(), key), down, 0);
            XSync(display(), False);
            std::this_thread::sleep_for(time);
        }
    }

    static std::string status() { return ctl({"status", "json"}); }
};

TEST_F(HeldKeys, OnlyThoseThatMoveANumberRepeat) {
    using namespace std::chrono_literals;
    use({{"OUTPUT", "rows"}, {"HOTKEYS", "off,next-output=n,shift-up=s"}});
    XkbSetAutoRepeatRate(display(), XkbUseCoreKbd, 250, 30);
    const TestWindow window;
    focus(window);
    show_red_and_green(window);
    status();

    hold('n', 700ms);
    EXPECT_THAT(status(), HasSubstr(R"("output": "columns")"));
    hold('n', 700ms);
    EXPECT_THAT(status(), HasSubstr(R"("output": "checkerboard")"));
    for (int tap = 0; tap < 3; ++tap) hold('n', 3ms);
    EXPECT_TRUE(comes_to(status, HasSubstr(R"("output": "top-bottom")")));

    hold('s', 700ms);
    EXPECT_THAT(status(), testing::ContainsRegex(R"("shift": "[1-9])"));
}

TEST_F(HeldKeys, TheHelpKeyShowsTheListOfKeysAndHidesItAgain) {
    using namespace std::chrono_literals;
    use({{"OUTPUT", "left"}, {"HOTKEYS", "help=h"}});
    const TestWindow window({.area = {0, 0, 800, 600}});
    focus(window);
    show_red_and_green(window);
    status();
    const auto lettering = [&] { return std::ranges::count(window.capture().pixels, white); };
    hold('h', 3ms);
    EXPECT_TRUE(comes_to(lettering, testing::Gt(3000)));
    hold('h', 3ms);
    EXPECT_TRUE(comes_to(lettering, 0));
}

}  // namespace
}  // namespace stereoshim::test
