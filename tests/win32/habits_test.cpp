// What old Windows programs do.

#include <array>
#include <optional>

#include "platform/wsi/win32/window_dc.hpp"
#include "tests/support/on_screen.hpp"
#include "tests/support/win32.hpp"

#include <GL/glu.h>

namespace stereoshim::test {
namespace {

class Habits : public OnScreen {
protected:
    void SetUp() override {
        OnScreen::SetUp();
        use({{"OUTPUT", "rows"}});
    }
};

testing::AssertionResult comes_to_show(HWND window, Color top, Color next) {
    return eventually(
        [&] { return matches(capture(window), [=](int, int y) { return y % 2 ? next : top; }); });
}

TEST_F(Habits, ADcOfOursThatOutlivesItsWindowLeavesTheNextWindowsAlone) {
    HWND first = create_window();
    std::optional<win32::WindowDc> ours(first);
    DestroyWindow(first);

    HWND next = create_window();
    std::vector<HDC> programs;
    while (programs.size() < 32) programs.push_back(GetDC(next));
    ASSERT_THAT(programs, testing::Contains(ours->get()));
    ours.reset();
    for (HDC dc : programs) EXPECT_NE(GetPixel(dc, 0, 0), CLR_INVALID);
}

void set_stereo_format(HWND window) {
    HDC dc = GetDC(window);
    const PIXELFORMATDESCRIPTOR wanted = wanted_format(PFD_DOUBLEBUFFER | PFD_STEREO);
    EXPECT_TRUE(SetPixelFormat(dc, ChoosePixelFormat(dc, &wanted), &wanted));
    ReleaseDC(window, dc);
}

TEST_F(Habits, ANewDcAndContextForEachPaint) {
    HWND window = create_window();
    set_stereo_format(window);
    for (const auto& [eye, color] :
         {std::pair(GL_BACK, red), {GL_BACK_RIGHT, blue}, {GL_BACK_RIGHT, green}}) {
        HDC dc = GetDC(window);
        HGLRC context = wglCreateContext(dc);
        wglMakeCurrent(dc, context);
        clear(eye, color);
        SwapBuffers(dc);
        wglMakeCurrent(nullptr, nullptr);
        wglDeleteContext(context);
        ReleaseDC(window, dc);
    }
    EXPECT_TRUE(comes_to_show(window, red, green));
}

TEST_F(Habits, AContextStaysCurrentAfterItsDcIsReleased) {
    HWND window = create_window();
    set_stereo_format(window);
    HDC dc = GetDC(window);
    HGLRC context = wglCreateContext(dc);
    for (const Color color : {blue, green}) {
        wglMakeCurrent(dc, context);
        ReleaseDC(window, dc);
        clear_eyes(red, color);
        dc = GetDC(window);
        SwapBuffers(dc);
        EXPECT_TRUE(comes_to_show(window, red, color));
    }
}

TEST_F(Habits, EveryWayToSwapShowsThePair) {
    const TestWindow first;
    clear_eyes(red, green);
    EXPECT_TRUE(wglSwapLayerBuffers(first.native().dc, WGL_SWAP_MAIN_PLANE));
    EXPECT_TRUE(comes_to_show(first.native().window, red, green));

    clear_eyes(blue, white);
    const TestWindow second({.area = {100, 0, 64, 64}});
    clear_eyes(yellow, red);
    const std::array<WGLSWAP, 2> swaps{
        {{first.native().dc, WGL_SWAP_MAIN_PLANE}, {second.native().dc, WGL_SWAP_MAIN_PLANE}}};
    EXPECT_EQ(wglSwapMultipleBuffers(swaps.size(), swaps.data()), 0b11);
    EXPECT_TRUE(comes_to_show(first.native().window, blue, white));
    EXPECT_TRUE(comes_to_show(second.native().window, yellow, red));
}

// Wine does not put GL in a child window on the screen, so this looks at the front buffers.
TEST_F(Habits, AChildWindowIsStereoAtItsOwnSize) {
    HWND child = create_window({10, 10, 40, 40}, create_window({0, 0, 200, 200}));
    set_stereo_format(child);
    HDC dc = GetDC(child);
    wglMakeCurrent(dc, wglCreateContext(dc));
    clear_eyes(red, green);
    EXPECT_TRUE(SwapBuffers(dc));
    EXPECT_EQ(front_eyes(), (Eyes{red, green}));
    EXPECT_NE(pixel(GL_FRONT_LEFT, 45, 45), red);
}

TEST_F(Habits, FontsAndGluDrawIntoTheChosenEye) {
    const TestWindow window;
    gl::NewList(1, GL_COMPILE);
    clear_eyes(red, black);
    gl::EndList();
    ASSERT_TRUE(wglUseFontBitmapsA(window.native().dc, 'A', 26, 2));
    gl::CallList(1);
    gl::WindowPos2i(0, 0);
    gl::CallList(2);
    EXPECT_GT(gl::four_integers(GL_CURRENT_RASTER_POSITION)[0], 0);
    gluDisk(gluNewQuadric(), 0, 0.5, 8, 1);
    EXPECT_EQ(back_eyes(), (Eyes{red, white}));
}

TEST_F(Habits, AskingForTheModuleByNameLaterStillFindsUs) {
    const TestWindow window;
    clear_eyes(red, green);
    window.swap();
    EXPECT_EQ(LoadLibraryA("OPENGL32"), proxy);
}

TEST_F(Habits, AFailedCallKeepsItsErrorAndTheCurrentStereo) {
    const TestWindow window;
    clear_eyes(red, green);
    SetLastError(0);
    EXPECT_FALSE(
        wglMakeCurrent(window.native().dc, reinterpret_cast<HGLRC>(window.native().window)));
    EXPECT_EQ(GetLastError(), ERROR_INVALID_HANDLE);
    window.make_current();
    SetLastError(1234);
    window.swap();
    EXPECT_EQ(GetLastError(), 1234);
    EXPECT_EQ(front_eyes(), (Eyes{red, green}));
}

TEST_F(Habits, ThePairReturnsWhenTheWindowIsShownAgain) {
    const TestWindow window;
    ShowWindow(window.native().window, SW_HIDE);
    clear_eyes(red, green);
    window.swap();
    ShowWindow(window.native().window, SW_SHOW);
    EXPECT_TRUE(comes_to_show(window.native().window, red, green));
}

TEST_F(Habits, DrawingAndReadingLeaveTheDriversWindowToOurThread) {
    auto* const ask_driver = reinterpret_cast<void(APIENTRY*)(GLenum, GLint*)>(
        win32::find_in_system_library(L"opengl32.dll", "glGetIntegerv"));
    const auto window_is_bound = [&] {
        GLint draw = 0;
        GLint read = 0;
        ask_driver(GL_DRAW_FRAMEBUFFER_BINDING, &draw);
        ask_driver(GL_READ_FRAMEBUFFER_BINDING, &read);
        return !draw || !read;
    };
    const TestWindow window;
    clear_eyes(red, green);
    EXPECT_FALSE(window_is_bound());
    EXPECT_EQ(gl::integer(GL_READ_FRAMEBUFFER_BINDING), 0);

    gl::BindFramebuffer(GL_FRAMEBUFFER, 0);
    ASSERT_TRUE(window_is_bound());
    Color color = 0;
    gl::ReadPixels(0, 0, 1, 1, GL_BGRA, GL_UNSIGNED_BYTE, &color);
    EXPECT_EQ(color & white, red);
    EXPECT_FALSE(window_is_bound());
}

/// Over a system DLL that behaves as Windows' does and Wine's does not.
class LikeWindows : public Habits {
protected:
    void SetUp() override {
        Habits::SetUp();
        use({{"OPENGL32", FAKE_SYSTEM}});
    }

    static void* from_fake(const char* name) {
        return reinterpret_cast<void*>(GetProcAddress(GetModuleHandleA("fake_system.dll"), name));
    }

    static std::string report() {
        void* function = from_fake("report");
        return function ? reinterpret_cast<const char* (*)()>(function)()
                        : "the fake is not loaded";
    }
};

TEST_F(LikeWindows, TheDriverSeesOnlyItsOwnNumbersAndAddresses) {
    set_stereo_format(create_window({200, 0, 8, 8}));
    const TestWindow core({.core = true, .area = {100, 0, 64, 64}});
    clear_eyes(blue, white);
    core.swap();
    const TestWindow window;
    clear_eyes(red, green);
    window.swap();
    EXPECT_TRUE(comes_to_show(core.native().window, blue, white));
    EXPECT_TRUE(comes_to_show(window.native().window, red, green));
    EXPECT_EQ(report(), "");
}

TEST_F(LikeWindows, EveryTwinCanBeReachedThoughTheExtensionCountsFewerFormats) {
    set_variable("FAKE_ATTRIBUTES", "1");
    const TestWindow window;
    HDC dc = wglGetCurrentDC();
    const gl::Function<BOOL(HDC, int, int, UINT, const int*, int*)> get(
        "wglGetPixelFormatAttribivARB");
    const auto attribute = [&](int format, int name) {
        int value = -1;
        EXPECT_TRUE(get(dc, format, 0, 1, &name, &value)) << format;
        return value;
    };
    const int count = attribute(1, WGL_NUMBER_PIXEL_FORMATS_ARB);
    EXPECT_EQ(count, DescribePixelFormat(dc, 1, 0, nullptr));
    for (int format = 1; format < count; ++format) attribute(format, WGL_STEREO_ARB);
    EXPECT_TRUE(attribute(count, WGL_STEREO_ARB));
}

TEST_F(LikeWindows, AFormatThatSaysSoEncodesSrgb) {
    set_variable("FAKE_ATTRIBUTES", "1");
    const TestWindow window;
    gl::Enable(GL_FRAMEBUFFER_SRGB);
    cover(0x373737);
    gl::Disable(GL_FRAMEBUFFER_SRGB);
    EXPECT_TRUE(is_near(pixel(GL_BACK_LEFT), 0x808080));
}

TEST_F(LikeWindows, OldFunctionsFromWglGetProcAddressAreOurs) {
    const TestWindow window;
    EXPECT_EQ(wglGetProcAddress("glDrawBuffer"), GetProcAddress(proxy, "glDrawBuffer"));
}

TEST_F(LikeWindows, AContextThatHasDrawnCanStillJoinAnother) {
    const TestWindow other({.area = {100, 0, 64, 64}});
    const TestWindow window;
    clear_eyes(red, green);
    window.swap();
    wglShareLists(other.native().context, window.native().context);  // Wine's own refuses.
    EXPECT_EQ(report(), "");
    clear(GL_BACK_RIGHT, blue);
    window.swap();
    EXPECT_TRUE(comes_to_show(window.native().window, red, blue));
}

TEST_F(LikeWindows, OurThreadLeavesAResizedWindowWhileTheProgramEntersIt) {
    use({{"OUTPUT", "page-flip"}});
    set_variable("FAKE_SLOW_SWAP", "1");
    TestWindow window;
    clear_eyes(red, green);
    window.swap();
    for (int width = 70; width < 75; ++width) {
        TestWindow::release_current();
        window.place({0, 0, width, 64});
        Sleep(40);
        window.make_current();
    }
    EXPECT_EQ(report(), "");
}

class OverAStereoDriver : public LikeWindows {
protected:
    /// Shows a red left eye and a green right eye, and says who gave the driver the right one.
    static std::string show(DWORD flags) {
        set_variable("FAKE_STEREO", "1");
        HWND window = create_window();
        HDC dc = GetDC(window);
        const PIXELFORMATDESCRIPTOR wanted = wanted_format(PFD_DOUBLEBUFFER | flags);
        const int format = ChoosePixelFormat(dc, &wanted);
        EXPECT_TRUE(SetPixelFormat(dc, format, &wanted));
        EXPECT_EQ(GetPixelFormat(dc), format);
        wglMakeCurrent(dc, wglCreateContext(dc));
        flags ? clear_eyes(red, green) : clear(GL_BACK, yellow);
        SwapBuffers(dc);
        EXPECT_TRUE(comes_to_show(window, yellow, yellow));
        const DWORD thread = reinterpret_cast<DWORD (*)()>(from_fake("who_drew_right"))();
        return !thread                          ? "nobody"
               : thread == GetCurrentThreadId() ? "the program"
                                                : "the presenter";
    }
};

TEST_F(OverAStereoDriver, AQuadBufferProgramPassesStraightThrough) {
    use({{"OUTPUT", "auto"}});
    EXPECT_EQ(show(PFD_STEREO), "the program");
}

TEST_F(OverAStereoDriver, ASettingThatNeedsThePairIsComposedInTheProgramsSwap) {
    use({{"OUTPUT", "native"}, {"CROSSTALK", "0.000001"}});
    EXPECT_EQ(show(PFD_STEREO), "the program");
}

TEST_F(OverAStereoDriver, AMonoWindowGetsTheDriversQuadBuffers) {
    use({{"OUTPUT", "auto"}, {"SOURCE", "side-by-side"}});
    EXPECT_EQ(show(0), "the program");
}

TEST_F(LikeWindows, GenericFormatsHaveNoStereoAndTheLogSaysWhy) {
    set_variable("FAKE_GENERIC", "1");
    HDC dc = GetDC(create_window());
    const PIXELFORMATDESCRIPTOR wanted = wanted_format(PFD_DOUBLEBUFFER | PFD_STEREO);
    const int format = ChoosePixelFormat(dc, &wanted);
    EXPECT_GT(format, 0);
    EXPECT_FALSE(describe(dc, format).dwFlags & PFD_STEREO);
    EXPECT_THAT(log(), HasSubstr("OpenGL 1.1"));
}

}  // namespace
}  // namespace stereoshim::test
