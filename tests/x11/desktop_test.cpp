// The whole desktop, on a screen of 1280 x 2200 pixels.
#include <csignal>
#include <set>

#include "tests/support/ctl.hpp"
#include "tests/support/servers.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/user.hpp"
#include "tests/support/x11.hpp"

namespace stereoshim::test {
namespace {

constexpr Color wallpaper = 0x305070;

class WholeDesktop : public OnScreen {
protected:
    /// The library starts the desktop, as it does for a relinked program.
    void start(const std::map<std::string, std::string>& settings = {{"DESKTOP", "on"},
                                                                     {"OUTPUT", "side-by-side"}}) {
        move_pointer({1279, 2199});
        shell("xsetroot -solid '#305070'");
        use(settings);
        window.emplace(WindowSpec{.area = {100, 100, 400, 400}});
        show_red_and_green(*window);
    }

    static Window open_plain(const Rect& area, Color color, Window parent = None) {
        const Window plain =
            XCreateSimpleWindow(display(), parent ? parent : DefaultRootWindow(display()), area.x,
                                area.y, area.width, area.height, 0, 0, color);
        XMapRaised(display(), plain);
        XSync(display(), False);
        return plain;
    }

    static Color real_pixel(int x, int y) { return capture_screen({x, y, 1, 1}).at(0, 0); }

    /// What the eyes of side-by-side come to see at a place on the desktop.
    static testing::AssertionResult see(int x, int y, Eyes expected) {
        return comes_to(
            [=] {
                return Eyes{real_pixel(x / 2, y), real_pixel(640 + x / 2, y)};
            },
            expected);
    }

    static testing::AssertionResult is_ordinary() {
        return comes_to([] { return real_pixel(700, 300); }, wallpaper);
    }

    /// Runs `stereoshim desktop` until the result goes.
    [[nodiscard]] auto start_by_command(const std::string& settings) {
        shell("stereoshim desktop " + settings + " >'" + folder / "said" + "' & echo $! >'" +
              folder / "pid" + "'");
        EXPECT_TRUE(comes_to([&] { return read_file(folder / "said"); }, HasSubstr("Shift+Q")));
        const int process = std::stoi(read_file(folder / "pid"));
        return std::shared_ptr<void>(nullptr, [process](void*) { kill(process, SIGKILL); });
    }

    std::optional<TestWindow> window;
};

TEST_F(WholeDesktop, EachEyeSeesAllOfItWithItsOwnPictureInTheStereoWindow) {
    start();
    EXPECT_TRUE(see(200, 200, {red, green}));
    EXPECT_TRUE(see(900, 900, {wallpaper, wallpaper}));
    clear_eyes(blue, yellow);
    window->swap();
    EXPECT_TRUE(see(200, 200, {blue, yellow}));
    EXPECT_EQ(log(), "");
}

TEST_F(WholeDesktop, WindowsAndChildrenOverAStereoWindowHideItUntilTheyGo) {
    start();
    ASSERT_TRUE(see(400, 400, {red, green}));
    const Window menu = open_plain({380, 380, 300, 100}, white);
    open_plain({20, 20, 40, 40}, blue, window->native().window);
    EXPECT_TRUE(see(400, 400, {white, white}));
    EXPECT_TRUE(see(140, 140, {blue, blue}));
    EXPECT_TRUE(see(200, 200, {red, green}));

    XSetWindowBackground(display(), menu, yellow);
    XClearArea(display(), menu, 200, 0, 100, 100, False);
    XSync(display(), False);
    EXPECT_TRUE(see(640, 400, {yellow, yellow}));
    XLowerWindow(display(), menu);
    XSync(display(), False);
    EXPECT_TRUE(see(400, 400, {red, green}));
    XDestroyWindow(display(), menu);
    XSync(display(), False);
    EXPECT_TRUE(see(640, 400, {wallpaper, wallpaper}));
}

TEST_F(WholeDesktop, WindowsThatAreRaisedTogetherAreAllPaintedAgain) {
    start();
    const std::array<Window, 2> raised{open_plain({0, 1000, 50, 50}, blue),
                                       open_plain({600, 1000, 50, 50}, blue)};
    open_plain({100, 1000, 50, 50}, white);
    open_plain({600, 1000, 50, 50}, white);
    ASSERT_TRUE(see(620, 1020, {white, white}));
    for (const Window each : raised) XRaiseWindow(display(), each);
    XSync(display(), False);
    EXPECT_TRUE(see(620, 1020, {blue, blue}));
}

TEST_F(WholeDesktop, AScreenLockerThatInsistsGetsTheTop) {
    start();
    ASSERT_TRUE(see(200, 200, {red, green}));
    const Window locker = open_plain({0, 0, 1280, 2200}, blue);
    EXPECT_TRUE(see(200, 200, {blue, blue}));
    open_plain({1000, 0, 100, 100}, white, locker);
    int looks_in_a_row = 0;
    const auto insist = [&] {
        looks_in_a_row = real_pixel(1050, 50) == white ? looks_in_a_row + 1 : 0;
        XRaiseWindow(display(), locker);
        XSync(display(), False);
        return looks_in_a_row;
    };
    EXPECT_TRUE(comes_to(insist, testing::Gt(40)));
    XUnmapWindow(display(), locker);
    XSync(display(), False);
    EXPECT_TRUE(see(200, 200, {red, green}));
}

TEST_F(WholeDesktop, AStereoWindowIsFollowedAsItMovesAndGrows) {
    start();
    ASSERT_TRUE(see(200, 200, {red, green}));
    window->place({600, 900, 500, 500});
    gl::Viewport(0, 0, 500, 500);
    show_red_and_green(*window);
    show_red_and_green(*window);
    EXPECT_TRUE(see(1090, 1390, {red, green}));
    EXPECT_TRUE(see(200, 200, {wallpaper, wallpaper}));
}

TEST_F(WholeDesktop, TheProgramsSettingsActOnItAndStereoOffKeepsTheFormat) {
    start();
    ASSERT_TRUE(see(200, 200, {red, green}));
    ctl({"set", "swap-eyes=on"});
    EXPECT_TRUE(see(200, 450, {green, red}));
    ctl({"set", "stereo=off"});
    EXPECT_TRUE(see(200, 450, {red, red}));
    ctl({"set", "stereo=on", "swap-eyes=off", "output=above-below", "gap=200", "sync=blue-line"});
    EXPECT_TRUE(comes_to([] { return real_pixel(200, 1400); }, green));
    EXPECT_EQ(real_pixel(900, 1100), black);
    EXPECT_TRUE(comes_to([] { return real_pixel(900, 2199); }, blue));
    ctl({"set", "desktop=off", "sync=none"});
    EXPECT_TRUE(comes_to([] { return real_pixel(200, 1400); }, wallpaper));
}

TEST_F(WholeDesktop, DlpsCodeAlternates) {
    start({{"DESKTOP", "on"}, {"OUTPUT", "side-by-side"}, {"SYNC", "dlp"}});
    std::set<Color> seen;
    EXPECT_TRUE(comes_to([&] { return seen.insert(real_pixel(9, 2199)), seen; },
                         testing::IsSupersetOf({red, green | blue})));
}

TEST_F(WholeDesktop, TheCursorIsDrawnInBothEyesAndClicksGoWhereItPoints) {
    start();
    focus(*window);
    ASSERT_TRUE(see(300, 300, {red, green}));
    move_pointer({300, 300});
    for (const auto& [left, behind] : {std::pair(145, red), {640 + 145, green}}) {
        const Rect around_it{left, 295, 10, 10};
        const Color color = behind;
        EXPECT_TRUE(
            comes_to([=] { return std::ranges::count(capture_screen(around_it).pixels, color); },
                     testing::Lt(90)));
    }
    click();
    EXPECT_TRUE(comes_to([&] { return input_of(*window); }, testing::Contains("click 200 200")));
}

TEST_F(WholeDesktop, ItsKeyEndsItEvenWhileAMenuHasTheKeyboard) {
    start();
    ASSERT_TRUE(see(200, 200, {red, green}));
    XGrabKeyboard(display(), window->native().window, False, GrabModeAsync, GrabModeAsync,
                  CurrentTime);
    shell("xdotool keydown ctrl+alt+shift+q");
    EXPECT_TRUE(is_ordinary());
    EXPECT_TRUE(comes_to([] { return ctl({"settings"}); }, HasSubstr("desktop=off")));
}

TEST_F(WholeDesktop, AProgramJoinsOneThatIsRunningAndIsAsBeforeOnceThatIsKilled) {
    auto running = start_by_command("--output side-by-side --swap-eyes");
    EXPECT_THAT(shell("stereoshim desktop --output top-bottom").err, HasSubstr("already"));
    start({{"OUTPUT", "rows"}});
    EXPECT_TRUE(see(200, 200, {green, red}));
    running.reset();
    EXPECT_TRUE(is_ordinary());
    EXPECT_TRUE(comes_to([] { return ctl({"settings"}); }, HasSubstr("output=rows")));
}

TEST_F(WholeDesktop, ItComesBeforeTheProgramsFirstWindowAndGoesWhenThatIsKilled) {
    start({});
    open_plain({0, 1000, 200, 200}, white);
    shell("stereoshim run --desktop --output side-by-side sleep 100 & echo $! >'" + folder / "pid" +
          "'");
    EXPECT_TRUE(see(100, 1100, {white, white}));
    kill(std::stoi(read_file(folder / "pid")), SIGKILL);
    EXPECT_TRUE(comes_to([] { return real_pixel(690, 1100); }, wallpaper));
}

TEST_F(WholeDesktop, OtherMonitorsAreLeftAlone) {
    shell(
        "xrandr --setmonitor Desk 1280/300x1000/200+0+0 screen;"
        "xrandr --setmonitor TV 1280/300x1200/200+0+1000 none");
    start({{"DESKTOP", "on"}, {"OUTPUT", "side-by-side"}, {"SCREEN", "tv"}});
    open_plain({0, 1000, 200, 200}, white);
    EXPECT_TRUE(see(100, 1100, {white, white}));
    EXPECT_TRUE(comes_to([] { return real_pixel(450, 300); }, red));
    EXPECT_EQ(real_pixel(700, 300), wallpaper);
}

TEST_F(WholeDesktop, ItWorksUnderAWindowManagerAndACompositor) {
    shell(
        "openbox >/dev/null 2>&1 & until xprop -root | grep -q _OB_; do sleep 0.05; done\n"
        "xcompmgr >/dev/null 2>&1 &");
    start();
    const auto count = [](int left, Color color) {
        return std::ranges::count(capture_screen({left, 0, 640, 2200}).pixels, color);
    };
    const auto redrawn = [&] { return show_red_and_green(*window), count(640, green); };
    EXPECT_TRUE(comes_to(redrawn, testing::Gt(198 * 400)));
    EXPECT_GT(count(0, red), 198 * 400);
    EXPECT_EQ(count(640, red), 0);
}

TEST_F(WholeDesktop, WhereItCannotBeReadItIsRefusedBeforeTheProgramStarts) {
    const auto refusal = [](const std::string& more = "") {
        const Outcome outcome =
            shell("stereoshim run --desktop --output top-bottom " + more + " echo started");
        EXPECT_EQ(outcome.status, 2);
        EXPECT_EQ(outcome.out, "");
        return outcome.err;
    };
    EXPECT_THAT(refusal("--screen absent"), HasSubstr("no monitor 'absent'"));
    start_xvfb({"-extension", "Composite"});
    EXPECT_THAT(refusal(), testing::AllOf(HasSubstr("Composite"), HasSubstr("--screen")));
    EXPECT_EQ(shell("stereoshim run --desktop --output rows echo started").out, "started\n");
    start_xwayland(folder / "");
    EXPECT_THAT(refusal(), HasSubstr("Wayland"));
}

class FilledScreen : public WholeDesktop {};

TEST_F(FilledScreen, KeepsItsFormatWithStereoOffAndThePicturesProportions) {
    start({{"OUTPUT", "top-bottom"}, {"SCREEN", "0"}, {"STEREO", "off"}});
    // The square is 1280 rows high, and so 640 in each half.
    EXPECT_TRUE(eventually([] {
        return matches(capture_screen({9, 0, 1, 2200}),
                       [](int, int y) { return y % 1100 >= 230 && y % 1100 < 870 ? red : black; });
    }));
}

TEST_F(FilledScreen, LeavesDialogsOverTheProgramsWindowInSight) {
    const Window dialog = open_plain({900, 1000, 100, 100}, white);
    start({{"OUTPUT", "side-by-side"}, {"SCREEN", "0"}});
    ASSERT_TRUE(comes_to([] { return real_pixel(950, 1050); }, green));
    // As a window manager puts it: above the program, and below windows that it does not manage.
    XWindowChanges above{};
    above.sibling = window->native().window;
    above.stack_mode = Above;
    XConfigureWindow(display(), dialog, CWSibling | CWStackMode, &above);
    XSync(display(), False);
    EXPECT_TRUE(comes_to([] { return real_pixel(950, 1050); }, white));
    XDestroyWindow(display(), dialog);
    XSync(display(), False);
    EXPECT_TRUE(comes_to([] { return real_pixel(950, 1050); }, green));
}

}  // namespace
}  // namespace stereoshim::test
