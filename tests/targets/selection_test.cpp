#include <array>

#include "tests/support/on_screen.hpp"

namespace stereoshim::test {
namespace {

class Selection : public OnScreen {};

GLenum error_of_draw_buffers(const std::vector<GLenum>& names) {
    gl::DrawBuffers(static_cast<GLsizei>(names.size()), names.data());
    return gl::GetError();
}

TEST_F(Selection, StartsAsAStereoWindowThatDrawsBothBackBuffers) {
    const TestWindow window;
    cover(red);
    GLboolean as_boolean = GL_FALSE;
    GLdouble as_double = 0;
    GLint64 as_long = 0;
    gl::GetBooleanv(GL_STEREO, &as_boolean);
    gl::GetDoublev(GL_STEREO, &as_double);
    gl::GetInteger64v(GL_DRAW_BUFFER, &as_long);
    EXPECT_EQ(as_boolean, GL_TRUE);
    EXPECT_EQ(as_double, 1);
    EXPECT_EQ(as_long, GL_BACK);
    for (const auto& [name, value] : std::map<GLenum, GLint>{{GL_DOUBLEBUFFER, 1},
                                                             {GL_DRAW_BUFFER0, GL_BACK},
                                                             {GL_DRAW_BUFFER1, GL_NONE},
                                                             {GL_READ_BUFFER, GL_BACK},
                                                             {GL_DRAW_FRAMEBUFFER_BINDING, 0},
                                                             {GL_READ_FRAMEBUFFER_BINDING, 0},
                                                             {GL_RENDERBUFFER_BINDING, 0},
                                                             {GL_TEXTURE_BINDING_2D, 0},
                                                             {GL_RED_BITS, 8},
                                                             {GL_DEPTH_BITS, 24},
                                                             {GL_STENCIL_BITS, 8}}) {
        EXPECT_EQ(back_eyes(), (Eyes{red, red}));
        EXPECT_EQ(gl::integer(name), value) << std::hex << name;
    }
}

TEST_F(Selection, AMonoWindowHasNoRightBuffers) {
    const TestWindow stereo;
    const TestWindow mono({.stereo = false});
    EXPECT_EQ(gl::integer(GL_STEREO), 0);
    gl::DrawBuffer(GL_BACK_RIGHT);
    EXPECT_EQ(gl::GetError(), GL_INVALID_OPERATION);
}

TEST_F(Selection, EachNameDrawsToItsBuffers) {
    const TestWindow window({.depth_and_stencil = false});
    constexpr std::array<GLenum, 4> buffers{GL_FRONT_LEFT, GL_FRONT_RIGHT, GL_BACK_LEFT,
                                            GL_BACK_RIGHT};
    for (const auto& [name, drawn] : std::map<GLenum, std::string>{{GL_NONE, "...."},
                                                                   {GL_FRONT_LEFT, "x..."},
                                                                   {GL_FRONT_RIGHT, ".x.."},
                                                                   {GL_BACK_LEFT, "..x."},
                                                                   {GL_BACK_RIGHT, "...x"},
                                                                   {GL_FRONT, "xx.."},
                                                                   {GL_BACK, "..xx"},
                                                                   {GL_LEFT, "x.x."},
                                                                   {GL_RIGHT, ".x.x"},
                                                                   {GL_FRONT_AND_BACK, "xxxx"}}) {
        for (const bool cleared_together : {false, true}) {
            for (const GLenum buffer : buffers) {
                clear(cleared_together ? GL_FRONT_AND_BACK : buffer, blue);
            }
            gl::DrawBuffer(name);
            cover(red);
            std::string found;
            for (const GLenum buffer : buffers) found += pixel(buffer) == red ? 'x' : '.';
            EXPECT_EQ(found, drawn);
            EXPECT_EQ(gl::integer(GL_DRAW_BUFFER), name);
        }
    }
}

TEST_F(Selection, EachNameReadsItsFirstBuffer) {
    const TestWindow window;
    clear(GL_FRONT_LEFT, red);
    clear(GL_FRONT_RIGHT, green);
    clear_eyes(blue, yellow);
    EXPECT_EQ(pixel(GL_FRONT), red);
    EXPECT_EQ(pixel(GL_LEFT), red);
    EXPECT_EQ(pixel(GL_FRONT_AND_BACK), red);
    EXPECT_EQ(pixel(GL_RIGHT), green);
    EXPECT_EQ(pixel(GL_BACK), blue);
    pixel(GL_NONE);
    EXPECT_EQ(gl::GetError(), GL_INVALID_OPERATION);
}

TEST_F(Selection, BadNamesRaiseErrorsAndChangeNothing) {
    const TestWindow window;
    clear(GL_BACK_RIGHT, blue);
    for (const auto* select : {&gl::DrawBuffer, &gl::ReadBuffer}) {
        (*select)(0xdead);
        EXPECT_EQ(gl::GetError(), GL_INVALID_ENUM);
        (*select)(GL_COLOR_ATTACHMENT0);
        EXPECT_EQ(gl::GetError(), GL_INVALID_OPERATION);
    }
    EXPECT_EQ(error_of_draw_buffers({GL_BACK_RIGHT, GL_FRONT}), GL_INVALID_ENUM);
    EXPECT_EQ(error_of_draw_buffers({GL_BACK_RIGHT, GL_BACK_RIGHT}), GL_INVALID_OPERATION);
    EXPECT_EQ(error_of_draw_buffers({GL_BACK, GL_FRONT_LEFT}), GL_INVALID_OPERATION);
    EXPECT_EQ(error_of_draw_buffers({GL_COLOR_ATTACHMENT0}), GL_INVALID_OPERATION);
    EXPECT_EQ(error_of_draw_buffers(std::vector<GLenum>(100, GL_NONE)), GL_INVALID_VALUE);
    EXPECT_EQ(gl::integer(GL_DRAW_BUFFER), GL_BACK_RIGHT);
    EXPECT_EQ(gl::integer(GL_READ_BUFFER), GL_BACK);
    cover(red);
    EXPECT_EQ(pixel(GL_BACK_RIGHT), red);
}

TEST_F(Selection, ASingleBufferedWindowHasNoBackBuffers) {
    const TestWindow window({.double_buffered = false});
    EXPECT_EQ(gl::integer(GL_DRAW_BUFFER), GL_FRONT);
    clear(GL_LEFT, red);
    clear(GL_RIGHT, green);
    EXPECT_EQ(front_eyes(), (Eyes{red, green}));
    for (const GLenum name : {GL_BACK, GL_BACK_LEFT, GL_BACK_RIGHT}) {
        gl::DrawBuffer(name);
        EXPECT_EQ(gl::GetError(), GL_INVALID_OPERATION);
        gl::ReadBuffer(name);
        EXPECT_EQ(gl::GetError(), GL_INVALID_OPERATION);
    }
    EXPECT_EQ(error_of_draw_buffers({GL_BACK_LEFT}), GL_INVALID_OPERATION);
}

TEST_F(Selection, TheAttributeStackRestoresWhatItsMaskNames) {
    const TestWindow window;
    clear(GL_BACK, blue);
    gl::DrawBuffer(GL_BACK_RIGHT);
    gl::ReadBuffer(GL_FRONT_RIGHT);
    gl::PushAttrib(GL_COLOR_BUFFER_BIT);
    gl::PushAttrib(GL_PIXEL_MODE_BIT);
    gl::PushAttrib(GL_FOG_BIT);
    gl::ReadBuffer(GL_BACK_LEFT);
    clear(GL_BACK_LEFT, green);
    gl::PopAttrib();
    EXPECT_EQ(gl::integer(GL_READ_BUFFER), GL_BACK_LEFT);
    gl::PopAttrib();
    EXPECT_EQ(gl::integer(GL_READ_BUFFER), GL_FRONT_RIGHT);
    EXPECT_EQ(gl::integer(GL_DRAW_BUFFER), GL_BACK_LEFT);
    gl::PopAttrib();
    cover(red);
    EXPECT_EQ(back_eyes(), (Eyes{green, red}));
}

TEST_F(Selection, APushThatOverflowsSavesNothing) {
    const TestWindow window;
    while (gl::integer(GL_ATTRIB_STACK_DEPTH) < gl::integer(GL_MAX_ATTRIB_STACK_DEPTH)) {
        gl::PushAttrib(GL_FOG_BIT);
    }
    gl::PushAttrib(GL_ALL_ATTRIB_BITS);
    EXPECT_EQ(gl::GetError(), GL_STACK_OVERFLOW);
    gl::DrawBuffer(GL_BACK_RIGHT);
    gl::PopAttrib();
    EXPECT_EQ(gl::integer(GL_DRAW_BUFFER), GL_BACK_RIGHT);
}

TEST_F(Selection, SelectingInsideAPrimitiveIsAnError) {
    const TestWindow window;
    gl::Begin(GL_POINTS);
    gl::DrawBuffer(GL_BACK_RIGHT);
    gl::End();
    EXPECT_EQ(gl::GetError(), GL_INVALID_OPERATION);
    EXPECT_EQ(gl::integer(GL_DRAW_BUFFER), GL_BACK);
}

TEST_F(Selection, AFramebufferObjectOfAMonoProgramHasNoEyesAndTheLogSaysWhatToDo) {
    const TestWindow window({.stereo = false});
    bind_own_framebuffer();
    gl::DrawBuffer(GL_BACK_RIGHT);
    EXPECT_EQ(gl::GetError(), GL_INVALID_OPERATION);
    window.swap();
    EXPECT_THAT(log(), HasSubstr("draws two eyes"));
}

TEST_F(Selection, TheChosenEyeOutlastsAFramebufferObjectAndASwap) {
    const TestWindow window;
    clear(GL_BACK, blue);
    gl::DrawBuffer(GL_BACK_RIGHT);
    const GLuint own = bind_own_framebuffer(2);
    EXPECT_EQ(error_of_draw_buffers({GL_NONE, GL_COLOR_ATTACHMENT1}), GL_NO_ERROR);
    window.swap();
    TestWindow::release_current();
    window.make_current();
    EXPECT_EQ(gl::integer(GL_FRAMEBUFFER_BINDING), own);
    EXPECT_EQ(gl::integer(GL_DRAW_BUFFER1), GL_COLOR_ATTACHMENT1);
    cover(green);
    EXPECT_EQ(pixel(GL_COLOR_ATTACHMENT1), green);
    gl::DeleteFramebuffers(1, &own);
    cover(red);
    EXPECT_EQ(back_eyes(), (Eyes{blue, red}));
}

TEST_F(Selection, FramebufferZeroTakesNoAttachments) {
    const TestWindow window;
    cover(red);
    gl::FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, 0);
    EXPECT_EQ(gl::GetError(), GL_INVALID_OPERATION);
    GLint value = 0;
    gl::GetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, GL_BACK_RIGHT,
                                            GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &value);
    EXPECT_EQ(value, GL_FRAMEBUFFER_DEFAULT);
    gl::GetNamedFramebufferAttachmentParameteriv(0, GL_FRONT_RIGHT,
                                                 GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE, &value);
    EXPECT_EQ(value, 8);
    gl::GetFramebufferParameteriv(GL_READ_FRAMEBUFFER, GL_STEREO, &value);
    EXPECT_EQ(value, GL_TRUE);
    EXPECT_EQ(back_eyes(), (Eyes{red, red}));
}

TEST_F(Selection, NamedCallsReachFramebufferZeroWhileAnotherIsBound) {
    const TestWindow window({.core = true});
    clear_eyes(blue, white);
    const GLuint own = bind_own_framebuffer();
    std::array<GLfloat, 4> color{1, 0, 0, 1};
    gl::NamedFramebufferDrawBuffer(0, GL_BACK_RIGHT);
    gl::ClearNamedFramebufferfv(0, GL_COLOR, 0, color.data());
    gl::NamedFramebufferReadBuffer(0, GL_BACK_RIGHT);
    gl::BlitNamedFramebuffer(0, own, 0, 0, 64, 64, 0, 0, 64, 64, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    GLint stereo = 0;
    gl::GetNamedFramebufferParameteriv(0, GL_STEREO, &stereo);
    EXPECT_EQ(stereo, GL_TRUE);
    EXPECT_EQ(pixel(GL_COLOR_ATTACHMENT0), red);
    gl::BindFramebuffer(GL_FRAMEBUFFER, 0);
    EXPECT_EQ(back_eyes(), (Eyes{blue, red}));
}

}  // namespace
}  // namespace stereoshim::test
