#include <array>
#include <set>
#include <span>

#include "tests/support/on_screen.hpp"
#include "tests/support/x11.hpp"

namespace stereoshim::test {
namespace {

class Visuals : public OnScreen {};

XVisualInfo* choose_visual(std::vector<int> attributes) {
    attributes.push_back(None);
    return glXChooseVisual(display(), 0, attributes.data());
}

int attribute(XVisualInfo visual, int name) {
    int value = 0;
    glXGetConfig(display(), &visual, name, &value);
    return value;
}

/// Makes a window and a context in the old way, and asks GL.
bool gives_stereo(XVisualInfo* visual) {
    GLXContext context = glXCreateContext(display(), visual, nullptr, True);
    glXMakeCurrent(display(), create_window(display(), *visual), context);
    const bool stereo = gl::integer(GL_STEREO);
    gl::DrawBuffer(GL_FRONT_RIGHT);
    EXPECT_EQ(gl::GetError(), stereo ? GL_NO_ERROR : GL_INVALID_OPERATION);
    glXMakeCurrent(display(), None, nullptr);
    glXDestroyContext(display(), context);
    return stereo;
}

TEST_F(Visuals, AreChosenFromReadOnlyListsWithAValueThatLooksLikeStereo) {
    static constexpr std::array<int, 6> stereo{GLX_RGBA,   GLX_GREEN_SIZE,   GLX_STEREO,
                                               GLX_STEREO, GLX_DOUBLEBUFFER, None};
    static constexpr std::array<int, 6> mono{GLX_USE_GL, GLX_RGBA,         GLX_GREEN_SIZE,
                                             GLX_STEREO, GLX_DOUBLEBUFFER, None};
    XVisualInfo first = *glXChooseVisual(display(), 0, const_cast<int*>(stereo.data()));
    XVisualInfo second = *glXChooseVisual(display(), 0, const_cast<int*>(mono.data()));
    EXPECT_NE(first.visualid, second.visualid);
    EXPECT_EQ(attribute(first, GLX_STEREO), 1);
    EXPECT_EQ(attribute(second, GLX_STEREO), 0);
    EXPECT_TRUE(gives_stereo(&first));
    EXPECT_FALSE(gives_stereo(&second));
}

TEST_F(Visuals, OneWithoutACopyServesBothRoles) {
    XVisualInfo* stereo = choose_visual({GLX_RGBA, GLX_STEREO});
    XVisualInfo* mono = choose_visual({GLX_RGBA});
    EXPECT_TRUE(gives_stereo(stereo));
    EXPECT_FALSE(gives_stereo(mono));
}

TEST_F(Visuals, OneFoundByTheIdOfAStereoConfigIsStereo) {
    XVisualInfo pattern{};
    pattern.visualid = test::attribute(
        choose_configs({GLX_STEREO, True, GLX_RED_SIZE, 8, GLX_X_RENDERABLE, True}).at(0),
        GLX_VISUAL_ID);
    int count = 0;
    EXPECT_TRUE(gives_stereo(XGetVisualInfo(display(), VisualIDMask, &pattern, &count)));
}

TEST_F(Visuals, LookingAtEveryConfigLeavesThemMono) {
    const auto configs =
        choose_configs({GLX_STEREO, static_cast<int>(GLX_DONT_CARE), GLX_X_RENDERABLE, True});
    XVisualInfo pattern{};
    pattern.visualid = test::attribute(configs.front(), GLX_VISUAL_ID);
    for (GLXFBConfig config : configs) test::attribute(config, GLX_VISUAL_ID);
    int count = 0;
    EXPECT_FALSE(gives_stereo(XGetVisualInfo(display(), VisualIDMask, &pattern, &count)));
}

TEST_F(Visuals, TheLastOfAllConfigsIsMonoToAProgramThatNeverAsks) {
    XVisualInfo* visual = choose_visual({GLX_RGBA, GLX_DOUBLEBUFFER});
    int count = 0;
    GLXFBConfig* all = glXGetFBConfigs(display(), 0, &count);
    GLXFBConfig last = nullptr;
    for (GLXFBConfig config : std::span(all, count)) {
        int id = 0;
        glXGetFBConfigAttrib(display(), config, GLX_VISUAL_ID, &id);
        if (id == static_cast<int>(visual->visualid)) last = config;
    }
    glXMakeCurrent(display(), create_window(display(), *visual),
                   glXCreateNewContext(display(), last, GLX_RGBA_TYPE, nullptr, True));
    EXPECT_FALSE(gl::integer(GL_STEREO));
}

TEST_F(Visuals, BehindASourceNoneIsStereoUnlessItIsAskedFor) {
    use({{"SOURCE", "rerender"}});
    int count = 0;
    GLXFBConfig* all = glXGetFBConfigs(display(), 0, &count);
    for (GLXFBConfig config : std::span(all, count)) {
        int stereo = 0;
        glXGetFBConfigAttrib(display(), config, GLX_STEREO, &stereo);
        const XVisualInfo* visual = glXGetVisualFromFBConfig(display(), config);
        EXPECT_FALSE(stereo || (visual && attribute(*visual, GLX_STEREO)));
    }
    EXPECT_TRUE(gives_stereo(choose_visual({GLX_RGBA, GLX_STEREO})));
}

TEST_F(Visuals, KeepAllThatWasAskedFor) {
    const XVisualInfo* visual =
        choose_visual({GLX_RGBA, GLX_DOUBLEBUFFER, GLX_STEREO, GLX_DEPTH_SIZE, 24, GLX_STENCIL_SIZE,
                       8, GLX_SAMPLES, 4});
    ASSERT_TRUE(visual);
    EXPECT_EQ(attribute(*visual, GLX_STEREO), 1);
    EXPECT_EQ(attribute(*visual, GLX_SAMPLES), 4);
    EXPECT_EQ(attribute(*visual, GLX_STENCIL_SIZE), 8);
    visual = choose_visual({GLX_RGBA, GLX_STEREO, GLX_ACCUM_RED_SIZE, 16});
    ASSERT_TRUE(visual);
    EXPECT_EQ(attribute(*visual, GLX_ACCUM_RED_SIZE), 16);
}

TEST_F(Visuals, EnumerationFindsBothRolesOfEveryKind) {
    XVisualInfo pattern{};
    pattern.depth = 24;
    pattern.c_class = TrueColor;
    int count = 0;
    XVisualInfo* all =
        XGetVisualInfo(display(), VisualDepthMask | VisualClassMask, &pattern, &count);
    std::set<std::array<int, 4>> kinds;
    for (XVisualInfo& visual : std::span(all, count)) {
        const std::array kind{attribute(visual, GLX_STEREO), attribute(visual, GLX_DOUBLEBUFFER),
                              attribute(visual, GLX_SAMPLES),
                              attribute(visual, GLX_ACCUM_RED_SIZE)};
        if (attribute(visual, GLX_STENCIL_SIZE) && kinds.insert(kind).second) {
            EXPECT_EQ(gives_stereo(&visual), kind[0]);
        }
    }
    for (auto kind : kinds) {
        kind[0] = !kind[0];
        EXPECT_TRUE(kinds.contains(kind));
    }
    EXPECT_GE(kinds.size(), 12);
    EXPECT_EQ(attribute(all[0], GLX_STEREO), 0) << "the default visual";
}

TEST_F(Visuals, ConfigsAreChosenWithTrueFalseOrDontCare) {
    const auto stereo_among = [](const std::vector<GLXFBConfig>& configs) {
        return std::ranges::count_if(
            configs, [](auto config) { return test::attribute(config, GLX_STEREO); });
    };
    const auto mono = choose_configs({GLX_STEREO, False, GLX_GREEN_SIZE, GLX_STEREO});
    const auto stereo = choose_configs({GLX_STEREO, True, GLX_GREEN_SIZE, GLX_STEREO});
    const auto either =
        choose_configs({GLX_STEREO, static_cast<int>(GLX_DONT_CARE), GLX_GREEN_SIZE, GLX_STEREO});
    ASSERT_FALSE(mono.empty());
    EXPECT_EQ(choose_configs({GLX_GREEN_SIZE, GLX_STEREO}), mono);
    EXPECT_EQ(stereo_among(mono), 0);
    EXPECT_EQ(stereo_among(stereo), mono.size());
    EXPECT_EQ(stereo_among(either), mono.size());
    EXPECT_EQ(either.size(), 2 * mono.size());
}

TEST_F(Visuals, EveryConfigHasAnIdThatFindsItAgain) {
    int count = 0;
    GLXFBConfig* all = glXGetFBConfigs(display(), 0, &count);
    std::set<int> roles;
    for (GLXFBConfig config : std::span(all, count)) {
        roles.insert(test::attribute(config, GLX_STEREO));
        if (!test::attribute(config, GLX_VISUAL_ID)) continue;  // Mesa does not find these itself.
        ASSERT_THAT(choose_configs({GLX_FBCONFIG_ID, test::attribute(config, GLX_FBCONFIG_ID)}),
                    testing::ElementsAre(config));
    }
    EXPECT_EQ(roles, (std::set{0, 1}));
}

TEST_F(Visuals, GlxWindowsAndPbuffersAreStereoAndKnowTheirConfig) {
    GLXFBConfig config =
        choose_configs({GLX_STEREO, True, GLX_DOUBLEBUFFER, True, GLX_RED_SIZE, 8}).at(0);
    const Window window = create_window(display(), *glXGetVisualFromFBConfig(display(), config));
    const std::array<int, 5> size{GLX_PBUFFER_WIDTH, 64, GLX_PBUFFER_HEIGHT, 64, None};
    const GLXDrawable on_screen = glXCreateWindow(display(), config, window, nullptr);
    const GLXDrawable off_screen = glXCreatePbuffer(display(), config, size.data());
    GLXContext context = glXCreateNewContext(display(), config, GLX_RGBA_TYPE, nullptr, True);

    glXMakeContextCurrent(display(), off_screen, off_screen, context);
    clear_eyes(red, green);
    glXMakeContextCurrent(display(), on_screen, off_screen, context);
    gl::ReadBuffer(GL_BACK_RIGHT);
    gl::WindowPos2i(0, 0);
    gl::CopyPixels(0, 0, 64, 64, GL_COLOR);
    glXMakeContextCurrent(display(), on_screen, on_screen, context);
    EXPECT_EQ(back_eyes(), (Eyes{black, green}));

    int of_context = 0;
    unsigned of_window = 0;
    glXQueryContext(display(), context, GLX_FBCONFIG_ID, &of_context);
    glXQueryDrawable(display(), on_screen, GLX_FBCONFIG_ID, &of_window);
    EXPECT_EQ(of_context, test::attribute(config, GLX_FBCONFIG_ID));
    EXPECT_EQ(of_window, test::attribute(config, GLX_FBCONFIG_ID));
}

TEST_F(Visuals, ForceStereoMakesTheDoubleBufferedOnesStereoUnasked) {
    use({{"FORCE_STEREO", "on"}});
    XVisualInfo* doubled = choose_visual({GLX_RGBA, GLX_DOUBLEBUFFER});
    EXPECT_EQ(attribute(*doubled, GLX_STEREO), 1);
    EXPECT_TRUE(gives_stereo(doubled));
    EXPECT_FALSE(gives_stereo(choose_visual({GLX_RGBA})));
    const TestWindow window({.stereo = false});
    EXPECT_EQ(test::attribute(window.native().config, GLX_STEREO), 1);
    EXPECT_EQ(gl::integer(GL_STEREO), 1);
}

TEST_F(Visuals, ADriverWithoutFramebufferObjectsHasNoStereoAndTheLogSaysWhy) {
    set_variable("MESA_GL_VERSION_OVERRIDE", "1.4");
    set_variable("MESA_EXTENSION_OVERRIDE",
                 "-GL_ARB_framebuffer_object -GL_EXT_framebuffer_object");
    EXPECT_FALSE(choose_visual({GLX_RGBA, GLX_DOUBLEBUFFER, GLX_STEREO}));
    EXPECT_TRUE(choose_configs({GLX_STEREO, True}).empty());
    EXPECT_THAT(log(), HasSubstr("framebuffer objects"));
    EXPECT_FALSE(gives_stereo(choose_visual({GLX_RGBA, GLX_DOUBLEBUFFER})));
}

TEST_F(Visuals, OpenGl21IsEnough) {
    set_variable("MESA_GL_VERSION_OVERRIDE", "2.1");
    set_variable("MESA_GLSL_VERSION_OVERRIDE", "120");
    set_variable("MESA_EXTENSION_OVERRIDE", "-GL_ARB_sync -GL_ARB_viewport_array");
    use({{"OUTPUT", "right"}});
    const TestWindow window;
    clear_eyes(red, green);
    window.swap();
    gl::Finish();
    EXPECT_EQ(window.capture().at(5, 5), green);
}

}  // namespace
}  // namespace stereoshim::test
