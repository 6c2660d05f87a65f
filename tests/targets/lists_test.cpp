#include <array>

#include "tests/support/on_screen.hpp"

namespace stereoshim::test {
namespace {

class Lists : public OnScreen {};

void compile(GLuint list, const std::function<void()>& commands, GLenum mode = GL_COMPILE) {
    gl::NewList(list, mode);
    commands();
    EXPECT_EQ(gl::integer(GL_LIST_INDEX), list);
    gl::EndList();
}

void draw_both_eyes() {
    clear(GL_BACK, blue);
    gl::DrawBuffer(GL_BACK_LEFT);
    cover(red);
    gl::DrawBuffer(GL_BACK_RIGHT);
    cover(green);
}

TEST_F(Lists, SelectEyesWhenCalledAndNotWhenCompiled) {
    const TestWindow window;
    clear(GL_BACK, white);
    compile(1, draw_both_eyes);
    EXPECT_EQ(gl::integer(GL_DRAW_BUFFER), GL_BACK);
    EXPECT_EQ(back_eyes(), (Eyes{white, white}));
    gl::CallList(1);
    EXPECT_EQ(gl::integer(GL_DRAW_BUFFER), GL_BACK_RIGHT);
    EXPECT_EQ(back_eyes(), (Eyes{red, green}));
}

TEST_F(Lists, CompileAndExecuteDoesBothAndRecordsNothingOfOurs) {
    const TestWindow window({.samples = 4});
    compile(
        1,
        [&] {
            draw_both_eyes();
            window.swap();
        },
        GL_COMPILE_AND_EXECUTE);
    EXPECT_EQ(front_eyes(), (Eyes{red, green}));
    clear(GL_FRONT_AND_BACK, white);
    gl::CallList(1);
    EXPECT_EQ(back_eyes(), (Eyes{red, green}));
    EXPECT_EQ(front_eyes(), (Eyes{white, white}));
}

TEST_F(Lists, ANestedCallFindsTheCalleeAsItIsThen) {
    const TestWindow window;
    compile(2, [] { gl::Color3f(1, 1, 1); });
    compile(2000, [] {});
    compile(1, [] {
        gl::CallList(2);
        cover(red);
        for (int call = 0; call < 100; ++call) gl::CallList(1000);
        gl::CallList(2000);
        cover(green);
    });
    compile(2, [] { gl::DrawBuffer(GL_BACK_LEFT); });
    compile(2000, [] { gl::DrawBuffer(GL_BACK_RIGHT); });
    gl::CallList(1);
    EXPECT_EQ(back_eyes(), (Eyes{red, green}));
}

TEST_F(Lists, CallListsAddsTheBaseOfTheMomentToEveryType) {
    const TestWindow window;
    compile(0x1102, [] { clear(GL_BACK_RIGHT, green); });
    compile(0x1003, [] { clear(GL_BACK_LEFT, red); });
    constexpr std::array<GLubyte, 4> two_bytes_each{1, 2, 0, 3};
    compile(1, [&] { gl::CallLists(2, GL_2_BYTES, two_bytes_each.data()); });
    gl::ListBase(0x1000);
    gl::CallList(1);
    EXPECT_EQ(back_eyes(), (Eyes{red, green}));

    clear(GL_BACK, white);
    const GLbyte backwards = -1;
    gl::ListBase(0x1004);
    gl::CallLists(1, GL_BYTE, &backwards);
    EXPECT_EQ(back_eyes(), (Eyes{red, white}));
    gl::CallLists(1, GL_RED, &backwards);
    EXPECT_EQ(gl::GetError(), GL_INVALID_ENUM);
}

TEST_F(Lists, PushAndPopMayStandInDifferentLists) {
    const TestWindow window;
    compile(1, [] {
        gl::PushAttrib(GL_COLOR_BUFFER_BIT);
        gl::PushAttrib(GL_CURRENT_BIT);
        clear(GL_BACK_LEFT, red);
        gl::PopAttrib();
    });
    compile(2, [] { gl::PopAttrib(); });
    gl::DrawBuffer(GL_BACK_RIGHT);
    gl::CallList(1);
    gl::CallList(2);
    cover(green);
    EXPECT_EQ(back_eyes(), (Eyes{red, green}));
}

TEST_F(Lists, HoldCopiesAndAccumulation) {
    const TestWindow window({.accumulation = true});
    compile(1, [] {
        gl::ReadBuffer(GL_BACK_RIGHT);
        gl::Accum(GL_LOAD, 1);
        gl::ReadBuffer(GL_BACK_LEFT);
        gl::WindowPos2i(0, 0);
        gl::CopyPixels(0, 0, 64, 64, GL_COLOR);
        gl::DrawBuffer(GL_BACK_LEFT);
        gl::Accum(GL_RETURN, 1);
    });
    clear_eyes(red, green);
    gl::CallList(1);
    EXPECT_EQ(back_eyes(), (Eyes{green, red}));
}

TEST_F(Lists, OurSegmentsAreInvisibleAndLeaveEveryNameFree) {
    const TestWindow window;
    compile(1, draw_both_eyes);
    for (GLuint list = 2; list < 30; ++list) {
        EXPECT_FALSE(gl::IsList(list));
        clear(GL_BACK, white);
        gl::CallList(list);
        EXPECT_EQ(back_eyes(), (Eyes{white, white}));
        compile(list, [=] { cover(list); });
    }
    for (GLuint list = 2; list < 30; ++list) {
        gl::CallList(list);
        EXPECT_EQ(back_eyes(), (Eyes{list, list}));
    }
    gl::DeleteLists(2, 1000);
    EXPECT_FALSE(gl::IsList(3));
    gl::CallList(1);
    EXPECT_EQ(back_eyes(), (Eyes{red, green}));
}

TEST_F(Lists, RedefiningOrDeletingOneDropsItsCommands) {
    const TestWindow window;
    compile(1, draw_both_eyes);
    compile(1, [] { cover(white); });
    compile(2, draw_both_eyes);
    gl::DeleteLists(2, 1);
    gl::CallList(1);
    gl::CallList(2);
    EXPECT_EQ(back_eyes(), (Eyes{white, white}));
}

TEST_F(Lists, OneThatCallsItselfEnds) {
    const TestWindow window;
    compile(1, [] {
        clear(GL_BACK_RIGHT, green);
        gl::CallList(1);
    });
    gl::CallList(1);
    EXPECT_EQ(pixel(GL_BACK_RIGHT), green);
}

TEST_F(Lists, APrimitiveMaySpanLists) {
    const TestWindow window;
    compile(1, [] { gl::Begin(GL_POINTS); });
    compile(2, [] { gl::End(); });
    compile(3, [] { gl::Vertex2i(5, 5); });
    gl::Begin(GL_POINTS);
    gl::CallList(2);
    clear_eyes(red, green);
    gl::DrawBuffer(GL_BACK);
    gl::CallList(1);
    gl::CallList(3);
    gl::End();
    EXPECT_EQ(back_eyes(), (Eyes{red, green}));
}

TEST_F(Lists, AMonoProgramsNestedCallRunsAllOfItsCallee) {
    const TestWindow mono({.stereo = false});
    compile(1, [] { gl::CallList(2); });
    compile(2, [] { clear(GL_BACK, green); });
    gl::CallList(1);
    EXPECT_EQ(pixel(GL_BACK), green);
}

TEST_F(Lists, OneFromAMonoContextSelectsEyesInAStereoOne) {
    const TestWindow mono({.stereo = false});
    compile(1, draw_both_eyes);
    const TestWindow stereo({}, &mono);
    gl::CallList(1);
    EXPECT_EQ(back_eyes(), (Eyes{red, green}));
}

}  // namespace
}  // namespace stereoshim::test
