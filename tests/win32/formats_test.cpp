#include <array>
#include <set>

#include "tests/support/on_screen.hpp"
#include "tests/support/win32.hpp"

namespace stereoshim::test {
namespace {

class PixelFormats : public OnScreen {};

/// Sets the format on a new window, and asks GL.
bool gives_stereo(int format) {
    HWND window = create_window();
    EXPECT_TRUE(SetPixelFormat(GetDC(window), format, nullptr));
    HDC dc = GetDC(window);
    EXPECT_EQ(GetPixelFormat(dc), format);
    HGLRC context = wglCreateContext(dc);
    wglMakeCurrent(dc, context);
    const bool stereo = gl::integer(GL_STEREO);
    wglDeleteContext(context);
    DestroyWindow(window);
    return stereo;
}

int choose(DWORD flags) {
    const PIXELFORMATDESCRIPTOR wanted = wanted_format(flags);
    return ChoosePixelFormat(GetDC(nullptr), &wanted);
}

TEST_F(PixelFormats, AreStereoOnlyWhereItWasAskedFor) {
    EXPECT_TRUE(gives_stereo(choose(PFD_DOUBLEBUFFER | PFD_STEREO)));
    EXPECT_TRUE(gives_stereo(choose(PFD_STEREO)));
    EXPECT_FALSE(gives_stereo(choose(PFD_DOUBLEBUFFER)));
    EXPECT_FALSE(gives_stereo(choose(PFD_DOUBLEBUFFER | PFD_STEREO_DONTCARE)));
}

TEST_F(PixelFormats, KeepAllThatWasAskedFor) {
    PIXELFORMATDESCRIPTOR wanted = wanted_format(PFD_DOUBLEBUFFER | PFD_STEREO);
    wanted.cDepthBits = 24;
    wanted.cStencilBits = 8;
    wanted.cAccumBits = 64;
    HDC dc = GetDC(create_window());
    const PIXELFORMATDESCRIPTOR found = describe(dc, ChoosePixelFormat(dc, &wanted));
    EXPECT_EQ(found.dwFlags & wanted.dwFlags, wanted.dwFlags);
    EXPECT_EQ((std::array<int, 3>{found.cDepthBits, found.cStencilBits, found.cAccumBits}),
              (std::array{24, 8, 64}));
}

TEST_F(PixelFormats, EnumerationAndTheExtensionAgree) {
    const TestWindow window({.stereo = false});
    HDC dc = window.native().dc;
    const gl::Function<BOOL(HDC, int, int, UINT, const int*, int*)> get(
        "wglGetPixelFormatAttribivARB");
    const std::array names{WGL_STEREO_ARB, WGL_DEPTH_BITS_ARB};
    std::set<std::array<int, 2>> kinds;
    const int count = DescribePixelFormat(dc, 1, 0, nullptr);
    for (int format = 1; format <= count; ++format) {
        const PIXELFORMATDESCRIPTOR described = describe(dc, format);
        std::array<int, 2> values{};
        ASSERT_TRUE(get(dc, format, 0, names.size(), names.data(), values.data()));
        ASSERT_EQ(values, (std::array<int, 2>{(described.dwFlags & PFD_STEREO) != 0,
                                              described.cDepthBits}));
        if (kinds.insert(values).second) {
            EXPECT_EQ(gives_stereo(format), values[0]);
            window.make_current();
        }
    }
    EXPECT_THAT(kinds, testing::IsSupersetOf({std::array{0, 24}, std::array{1, 24}}));
    EXPECT_EQ(describe(dc, count + 1).nSize, 0);

    const int name = WGL_NUMBER_PIXEL_FORMATS_ARB;
    int all = 0;
    get(dc, 1, 0, 1, &name, &all);
    EXPECT_GE(all, count);
}

TEST_F(PixelFormats, TheExtensionOffersBothWhenStereoIsLeftOpen) {
    HDC dc = GetDC(create_window());
    std::vector<int> both =
        choose_formats(dc, {WGL_DRAW_TO_WINDOW_ARB, TRUE, WGL_STEREO_ARB, FALSE});
    const std::vector<int> stereo =
        choose_formats(dc, {WGL_DRAW_TO_WINDOW_ARB, TRUE, WGL_STEREO_ARB, TRUE});
    ASSERT_FALSE(stereo.empty());
    both.insert(both.end(), stereo.begin(), stereo.end());
    EXPECT_EQ(choose_formats(dc, {WGL_DRAW_TO_WINDOW_ARB, TRUE}), both);
}

TEST_F(PixelFormats, AWindowKeepsItsFirst) {
    HDC dc = GetDC(create_window());
    const int stereo = choose(PFD_DOUBLEBUFFER | PFD_STEREO);
    EXPECT_TRUE(SetPixelFormat(dc, stereo, nullptr));
    EXPECT_TRUE(SetPixelFormat(dc, stereo, nullptr));
    EXPECT_FALSE(SetPixelFormat(dc, choose(PFD_DOUBLEBUFFER), nullptr));
    EXPECT_EQ(GetPixelFormat(dc), stereo);
}

TEST_F(PixelFormats, ForceStereoMakesTheDoubleBufferedOnesStereoUnasked) {
    use({{"FORCE_STEREO", "on"}});
    EXPECT_TRUE(describe(GetDC(nullptr), choose(PFD_DOUBLEBUFFER)).dwFlags & PFD_STEREO);
    EXPECT_TRUE(gives_stereo(choose(PFD_DOUBLEBUFFER)));
    EXPECT_FALSE(gives_stereo(choose(0)));
}

TEST_F(PixelFormats, ABitmapGetsTheSystemsOwn) {
    HDC memory = CreateCompatibleDC(nullptr);
    SelectObject(memory, CreateCompatibleBitmap(GetDC(nullptr), 8, 8));
    const int count = DescribePixelFormat(memory, 1, 0, nullptr);
    for (int format = 1; format <= count; ++format) {
        EXPECT_FALSE(describe(memory, format).dwFlags & PFD_STEREO);
    }
    EXPECT_LT(count, DescribePixelFormat(GetDC(nullptr), 1, 0, nullptr));
    EXPECT_FALSE(describe(GetDC(nullptr), choose(PFD_DRAW_TO_BITMAP | PFD_STEREO)).dwFlags &
                 PFD_STEREO);
}

}  // namespace
}  // namespace stereoshim::test
