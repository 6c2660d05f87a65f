#include <unistd.h>

#include <array>
#include <filesystem>

#include "tests/support/on_screen.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/x11.hpp"

namespace stereoshim::test {
namespace {

class XWindows : public OnScreen {
protected:
    void SetUp() override {
        OnScreen::SetUp();
        use({{"OUTPUT", "rows"}});
    }
};

testing::AssertionResult comes_to_show(const TestWindow& window, Color top, Color next) {
    return eventually(
        [&] { return matches(window.capture(), [=](int, int y) { return y % 2 ? next : top; }); });
}

void show_eyes(const TestWindow& window) {
    clear_eyes(red, green);
    window.swap();
}

Window plain_window(const Rect& area) {
    const Window window = XCreateSimpleWindow(display(), DefaultRootWindow(display()), area.x,
                                              area.y, area.width, area.height, 0, 0, 0);
    XMapWindow(display(), window);
    XSync(display(), False);
    return window;
}

std::ptrdiff_t entries_in(const char* folder) {
    return std::distance(std::filesystem::directory_iterator(folder), {});
}

/// A driver may open files of its own, but no socket.
std::ptrdiff_t open_sockets() {
    return std::ranges::count_if(std::filesystem::directory_iterator("/proc/self/fd"),
                                 [](const auto& file) { return file.is_socket(); });
}

long resident_megabytes() {
    long pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return pages * sysconf(_SC_PAGESIZE) >> 20;
}

TEST_F(XWindows, RowsFollowANewParentAsItMoves) {
    const TestWindow window;
    show_eyes(window);
    const Window parent = plain_window({0, 1, 100, 100});
    XReparentWindow(display(), window.native().window, parent, 0, 0);
    EXPECT_TRUE(comes_to_show(window, green, red));
    XMoveWindow(display(), parent, 0, 2);
    EXPECT_TRUE(comes_to_show(window, red, green));
}

TEST_F(XWindows, RowsCountFromTheTopOfTheMonitor) {
    const TestWindow window({.area = {10, 10, 64, 64}});
    show_eyes(window);
    ASSERT_EQ(shell("xrandr --setmonitor second 300/90x200/60+0+1 none").status, 0);
    EXPECT_TRUE(comes_to_show(window, green, red));
}

TEST_F(XWindows, TheAutomaticGapComesFromTheVideoMode) {
    use({{"OUTPUT", "above-below"}});
    ASSERT_EQ(shell("xrandr --newmode vga 25.175 640 656 752 800 480 490 492 525 &&"
                    "xrandr --addmode screen vga && xrandr --output screen --mode vga")
                  .status,
              0);
    const TestWindow window({.area = {0, 0, 640, 480}});
    show_eyes(window);
    gl::Finish();
    EXPECT_TRUE(matches(window.capture(), [](int, int y) {
        return y < 217 ? red : y < 263 ? black : green;
    }));
}

TEST_F(XWindows, ThePairReturnsWhenTheWindowIsUncoveredOrMappedAgain) {
    const TestWindow window;
    show_eyes(window);
    XDestroyWindow(display(), plain_window({0, 0, 30, 30}));
    EXPECT_TRUE(comes_to_show(window, red, green));

    XUnmapWindow(display(), window.native().window);
    clear_eyes(blue, white);
    window.swap();
    XMapWindow(display(), window.native().window);
    EXPECT_TRUE(comes_to_show(window, blue, white));
}

TEST_F(XWindows, ACompositorChangesNothing) {
    const pid_t compositor = fork();
    if (compositor == 0) _exit(execlp("xcompmgr", "xcompmgr", nullptr));
    ASSERT_TRUE(eventually([] {
        return testing::AssertionResult(
            XGetSelectionOwner(display(), XInternAtom(display(), "_NET_WM_CM_S0", False)) != None);
    }));
    const TestWindow window({.area = {0, 1, 64, 64}});
    show_eyes(window);
    EXPECT_TRUE(eventually([] {
        const Picture screen = capture(DefaultRootWindow(display()));
        return testing::AssertionResult(screen.at(5, 1) == green && screen.at(5, 2) == red);
    }));
    kill(compositor, SIGTERM);
}

TEST_F(XWindows, ASwapReturnsWhileTheProgramHasGrabbedTheServer) {
    use({{"PATIENCE", "1"}});
    const TestWindow window;
    XGrabServer(display());
    for (int frame = 0; frame < 200; ++frame) show_eyes(window);
    XUngrabServer(display());
    EXPECT_TRUE(comes_to_show(window, red, green));
}

TEST_F(XWindows, CopySubBufferShowsThatPartOfBothEyes) {
    const TestWindow window;
    show_eyes(window);
    clear_eyes(blue, white);
    const gl::Function<void(Display*, GLXDrawable, int, int, int, int)> copy(
        "glXCopySubBufferMESA");
    copy(display(), window.native().window, 10, 0, 1000, 64);
    glXWaitGL();
    EXPECT_TRUE(matches(window.capture(), [](int x, int y) {
        return x < 10 ? (y % 2 ? green : red) : (y % 2 ? white : blue);
    }));
}

TEST_F(XWindows, AFontMayTakeListNamesThatWeUse) {
    const TestWindow window;
    gl::NewList(1, GL_COMPILE);
    clear_eyes(red, green);
    gl::EndList();
    glXUseXFont(XLoadFont(display(), "fixed"), 'A', 26, 2);
    gl::CallList(1);
    gl::WindowPos2i(0, 0);
    gl::CallList(2);
    gl::CallList(27);
    EXPECT_EQ(gl::four_integers(GL_CURRENT_RASTER_POSITION)[0], 12);
    EXPECT_EQ(back_eyes(), (Eyes{red, green}));
}

TEST_F(XWindows, TwoConnectionsReachOneWindowAndCloseApart) {
    const TestWindow window;
    clear(GL_BACK_LEFT, red);
    XVisualInfo* visual = glXGetVisualFromFBConfig(display(), window.native().config);
    Display* second = XOpenDisplay(nullptr);
    int count = 0;
    visual = XGetVisualInfo(second, VisualIDMask, visual, &count);
    GLXContext context = glXCreateContext(second, visual, nullptr, True);
    glXMakeCurrent(second, window.native().window, context);
    clear(GL_BACK_RIGHT, green);
    glXSwapBuffers(second, window.native().window);
    EXPECT_TRUE(comes_to_show(window, red, green));

    window.make_current();
    glXDestroyContext(second, context);
    XCloseDisplay(second);
    clear(GL_BACK_LEFT, blue);
    window.swap();
    EXPECT_TRUE(comes_to_show(window, blue, green));
}

TEST_F(XWindows, ClosingTheDisplayEndsOurThreadAndConnection) {
    const auto use_a_display = [] {
        Display* connection = XOpenDisplay(nullptr);
        std::array<int, 4> wanted{GLX_RGBA, GLX_DOUBLEBUFFER, GLX_STEREO, None};
        XVisualInfo* visual = glXChooseVisual(connection, 0, wanted.data());
        const Window window = create_window(connection, *visual);
        GLXContext context = glXCreateContext(connection, visual, nullptr, True);
        glXMakeCurrent(connection, window, context);
        clear_eyes(red, green);
        glXSwapBuffers(connection, window);
        EXPECT_EQ(front_eyes(), (Eyes{red, green}));
        glXMakeCurrent(connection, None, nullptr);
        XCloseDisplay(connection);
    };
    use_a_display();  // The control channel stays.
    const auto threads = entries_in("/proc/self/task");
    const auto files = entries_in("/proc/self/fd");
    for (int round = 0; round < 3; ++round) use_a_display();
    EXPECT_TRUE(eventually([&] {
        return testing::AssertionResult(entries_in("/proc/self/task") == threads &&
                                        entries_in("/proc/self/fd") == files);
    }));
}

TEST_F(XWindows, WindowsAndContextsGiveTheirMemoryBack) {
    const TestWindow lasting;
    const auto churn = [&](int rounds) {
        for (int round = 0; round < rounds; ++round) {
            TestWindow window({.area = {0, 0, 1000, 1000}}, round % 2 ? &lasting : nullptr);
            show_eyes(window);
            if (round % 4 == 0) window.replace_context();
            show_eyes(window);
        }
        return resident_megabytes();
    };
    const long before = churn(8);
    EXPECT_LT(churn(60) - before, 150) << "a single leaked buffer of each window would make 240 MB";
}

TEST_F(XWindows, AWindowMayGoWhileItIsBeingShown) {
    const TestWindow lasting;
    XVisualInfo* visual = glXGetVisualFromFBConfig(display(), lasting.native().config);
    for (int round = 0; round < 200; ++round) {
        const Window window = create_window(display(), *visual);
        glXMakeCurrent(display(), window, lasting.native().context);
        for (int flush = 0; flush < 3; ++flush) {
            clear(GL_FRONT_RIGHT, green);
            gl::Flush();
        }
        lasting.make_current();
        XResizeWindow(display(), window, 90, 90);
        XFlush(display());
        usleep(round * 5);
        XDestroyWindow(display(), window);
        XFlush(display());
    }
    show_eyes(lasting);
    EXPECT_TRUE(comes_to_show(lasting, red, green));
}

TEST_F(XWindows, TheProgramGetsEveryErrorOfItsOwnWhileWeRepaint) {
    static int errors = 0;
    TestWindow window;
    show_eyes(window);
    XSetErrorHandler([](Display*, XErrorEvent*) { return ++errors; });
    constexpr int rounds = 3000;
    for (int round = 0; round < rounds; ++round) {
        window.place({0, 0, 64 + round % 50, 64});
        XMapWindow(display(), 0x7654321);
        XSync(display(), False);
    }
    EXPECT_EQ(errors, rounds);
}

TEST_F(XWindows, OnlyAStereoWindowMakesUsOpenAConnection) {
    XSync(display(), False);
    const auto sockets = open_sockets();
    const TestWindow window({.stereo = false});
    window.swap();
    EXPECT_EQ(open_sockets(), sockets);

    const TestWindow stereo;
    show_eyes(stereo);
    EXPECT_GT(open_sockets(), sockets);
}

}  // namespace
}  // namespace stereoshim::test
