// Composing in the program's own context.

#include <array>

#include "tests/support/ctl.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/x11.hpp"

namespace stereoshim::test {
namespace {

struct ContextKind {
    const char* name;
    std::vector<int> attributes;
    const char* mesa_version = nullptr;
};

class InAContextThatIs : public OnScreen, public testing::WithParamInterface<ContextKind> {
protected:
    void open() {
        use({{"OUTPUT", "rows"}, {"COMPOSER", "gl"}});
        if (GetParam().mesa_version)
            set_variable("MESA_GL_VERSION_OVERRIDE", GetParam().mesa_version);
        window.emplace();
        const gl::Function<std::remove_pointer_t<PFNGLXCREATECONTEXTATTRIBSARBPROC>> create(
            "glXCreateContextAttribsARB");
        GLXContext context =
            create(display(), window->native().config, nullptr, True, GetParam().attributes.data());
        ASSERT_TRUE(glXMakeCurrent(display(), window->native().window, context));
    }

    [[nodiscard]] testing::AssertionResult shows(Color top, Color next) const {
        return matches(window->capture(), [=](int, int y) { return y % 2 ? next : top; });
    }

    std::optional<TestWindow> window;
};

void set_awkward_state() {
    for (const GLenum test : {GL_BLEND, GL_CULL_FACE, GL_DEPTH_TEST, GL_SCISSOR_TEST,
                              GL_STENCIL_TEST, GL_COLOR_LOGIC_OP, GL_CLIP_DISTANCE0}) {
        gl::Enable(test);
    }
    gl::BlendFunc(GL_ZERO, GL_ONE);
    gl::CullFace(GL_FRONT_AND_BACK);
    gl::DepthFunc(GL_NEVER);
    gl::StencilFunc(GL_NEVER, 0, 0);
    gl::Scissor(1, 2, 3, 4);
    gl::Viewport(5, 6, 7, 8);
    gl::ColorMask(false, true, false, false);
    gl::PolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    for (const GLenum unit : {GL_TEXTURE0, GL_TEXTURE1, GL_TEXTURE3}) {
        GLuint texture = 0;
        gl::GenTextures(1, &texture);
        gl::ActiveTexture(unit);
        gl::BindTexture(GL_TEXTURE_2D, texture);
    }
    bind_own_framebuffer();
}

std::vector<std::array<GLint, 4>> visible_state() {
    std::vector<std::array<GLint, 4>> state;
    for (const GLenum name :
         {GL_BLEND, GL_CULL_FACE, GL_DEPTH_TEST, GL_SCISSOR_TEST, GL_STENCIL_TEST, GL_DITHER,
          GL_COLOR_LOGIC_OP, GL_CLIP_DISTANCE0, GL_MULTISAMPLE, GL_BLEND_SRC_RGB, GL_SCISSOR_BOX,
          GL_VIEWPORT, GL_COLOR_WRITEMASK, GL_ACTIVE_TEXTURE, GL_CURRENT_PROGRAM, GL_DRAW_BUFFER,
          GL_DRAW_FRAMEBUFFER_BINDING, GL_READ_FRAMEBUFFER_BINDING}) {
        state.push_back(gl::four_integers(name));
    }
    for (const GLenum unit : {GL_TEXTURE0, GL_TEXTURE1, GL_TEXTURE3}) {
        gl::ActiveTexture(unit);
        state.push_back(gl::four_integers(GL_TEXTURE_BINDING_2D));
    }
    return state;
}

TEST_P(InAContextThatIs, ThePairShowsWhateverTheStateAndTheStateStays) {
    open();
    clear_eyes(red, green);
    set_awkward_state();
    const auto before = visible_state();
    window->swap();
    gl::Finish();
    EXPECT_TRUE(shows(red, green));
    EXPECT_EQ(visible_state(), before);

    window->place({0, 1, 64, 64});  // Our thread must reach the pair too.
    EXPECT_TRUE(eventually([&] { return shows(green, red); }));
    EXPECT_EQ(log(), "");
}

std::vector<int> version_3_3(int name = None, int value = 0) {
    return {GLX_CONTEXT_MAJOR_VERSION_ARB, 3, GLX_CONTEXT_MINOR_VERSION_ARB, 3, name, value, None};
}

INSTANTIATE_TEST_SUITE_P(
    Composing, InAContextThatIs,
    testing::Values(ContextKind{"compatible", {None}}, ContextKind{"version_2_1", {None}, "2.1"},
                    ContextKind{"core", version_3_3()},
                    ContextKind{
                        "forward_compatible",
                        version_3_3(GLX_CONTEXT_FLAGS_ARB, GLX_CONTEXT_FORWARD_COMPATIBLE_BIT_ARB)},
                    ContextKind{"no_error", version_3_3(GLX_CONTEXT_OPENGL_NO_ERROR_ARB, True)}),
    [](const auto& info) { return info.param.name; });

class Animation : public OnScreen {};

TEST_F(Animation, AsksTheServerNothing) {
    const TestWindow window;
    show_red_and_green(window);
    XSync(display(), False);
    const unsigned long before = XNextRequest(display());
    constexpr int frames = 100;
    for (int frame = 0; frame < frames; ++frame) {
        gl::Viewport(0, 0, 32, 32);
        show_red_and_green(window);
    }
    XSync(display(), False);  // Xlib now counts XCB's requests too.
    EXPECT_LT(XNextRequest(display()) - before, frames / 10);
}

TEST_F(Animation, IsShownByTheProgramsSwapWithNoReadBackAndNoFinishOfOurs) {
    const Outcome outcome = shell(
        "TELL_OF_WAITS=1 stereoshim run --output right sh -c "
        "'LD_PRELOAD=$LD_PRELOAD:$PROBES/libfake_driver.so linked_to_gl'");
    const std::string frame = "swap at interval 1\nglFinish\n00ff00\n";  // The program's own.
    const std::string for_new_shader = "glFinish\n";
    EXPECT_EQ(outcome.out, for_new_shader + frame + frame);
}

}  // namespace
}  // namespace stereoshim::test
