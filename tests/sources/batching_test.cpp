// What we hold back or remember for speed must never show.
#include "tests/sources/test_scene.hpp"

namespace stereoshim::test {
namespace {

class Batching : public TestScene {
protected:
    void SetUp() override {
        TestScene::SetUp();
        open("rerender");
    }

    /// The first use of a function looks it up, which must not come between the list's commands.
    static void compile(GLuint list, const Drawing& commands) {
        for (int time = 0; time < 2; ++time) {
            gl::NewList(list, GL_COMPILE);
            commands();
            gl::EndList();
        }
    }

    static void speck(int number, float distance) {
        const float x = number * 37 % 41 / 25.F - 0.803F;
        const float y = number * 53 % 29 / 30.F - 0.503F;
        gl::Begin(GL_QUADS);
        for (const auto& [right, up] : {std::pair(0, 0), {1, 0}, {1, 1}, {0, 1}})
            gl::Vertex3f((x + right * 0.03F) * distance, (y + up * 0.03F) * distance, -distance);
        gl::End();
    }
};

TEST_F(Batching, ALongRunKeepsEachPrimitivesColour) {
    EXPECT_TRUE(is_true_stereo([&] {
        perspective();
        for (int number = 0; number < 5000; ++number) {
            speck(number, 5 << number % 3);
            if (number % 7 < 3) set_color(number % 2 ? red : blue);
        }
    }));
}

TEST_F(Batching, AChangeOfStateWithinARunReachesOnlyWhatFollows) {
    EXPECT_TRUE(is_true_stereo([&] {
        perspective();
        set_color(white);
        for (int number = 0; number < 300; ++number) {
            speck(number, 5 << number % 3);
            if (number % 10 == 3) gl::ColorMask(true, number % 4 == 1, number % 3 == 0, true);
            if (number % 50 == 7) gl::Scaled(-1, 1, 1);
        }
        gl::ColorMask(true, true, true, true);
    }));
}

TEST_F(Batching, AQuestionSeesThePrimitivesAndTheColourThatWereHeldBack) {
    draw([&] {
        perspective();
        for (const Color color : {red, blue, green}) {
            set_color(color);
            gl::Begin(GL_TRIANGLES);
            const float distance = color == green ? 5 : 10;
            gl::Vertex3f(-99, -99, -distance);
            gl::Vertex3f(99, -99, -distance);
            gl::Vertex3f(0, 99, -distance);
            gl::End();
        }
        gl::Color3f(1, 0, 1);
        EXPECT_EQ(gl::four_integers(GL_CURRENT_COLOR)[1], 0);
        EXPECT_EQ(pixel(GL_BACK), green);
    });
}

TEST_F(Batching, AListsChangesOfStateKeepTheirOrderAroundItsDrawing) {
    const GLuint list = gl::GenLists(2);
    gl::NewList(list + 1, GL_COMPILE);
    gl::Rectf(-1, -1, 1, 1);
    gl::EndList();
    compile(list, [=] {
        set_color(red);
        gl::PushMatrix();
        gl::Translatef(0, -2, -5);
        gl::Rectf(-1, -1, 1, 0);
        gl::PopMatrix();
        gl::PushAttrib(GL_CURRENT_BIT);
        set_color(green);
        gl::PushMatrix();
        gl::Translatef(0, 0, -10);
        gl::CallList(list + 1);
        gl::PopAttrib();
        gl::Translatef(4, 0, 0);
        gl::CallList(list + 1);
        set_color(blue);
        gl::Translatef(-4, 8, -10);
        gl::Rectf(-2, -2, 2, 2);
        gl::PopMatrix();
    });

    const auto call = [&] {
        perspective();
        gl::CallList(list);
    };
    const Picture directly = reference(
        [&] {
            perspective();
            set_color(red);
            gl::PushMatrix();
            gl::Translatef(0, -2, -5);
            gl::Rectf(-1, -1, 1, 0);
            gl::PopMatrix();
            square(green, 0, 0, 10);
            square(red, 4, 0, 10);
            square(blue, 0, 8, 20, 2);
        },
        false);
    EXPECT_EQ(reference(call, false), directly);
    EXPECT_TRUE(is_true_stereo(call));
}

TEST_F(Batching, AListOfOnePlacedThingTakesOneListOfTheDrivers) {
    const auto thing = [] {
        set_color(red);
        gl::LineWidth(2);
        gl::PushMatrix();
        gl::Translatef(0, 0, -5);
        speck(0, 1);
        gl::PopMatrix();
    };
    compile(gl::GenLists(1), thing);
    const GLuint list = gl::GenLists(100);
    for (GLuint each = list; each < list + 100; ++each) compile(each, thing);
    EXPECT_EQ(gl::GenLists(100), list + 100);
}

TEST_F(Batching, AListTracksOnlyTheColoursThatItSetsWhileItTracksThem) {
    const GLuint list = gl::GenLists(1);
    compile(list, [] {
        gl::Enable(GL_COLOR_MATERIAL);
        set_color(red);
        gl::Disable(GL_COLOR_MATERIAL);
        set_color(green);
    });
    set_color(blue);
    gl::CallList(list);
    std::array<GLfloat, 4> diffuse{};
    gl::GetMaterialfv(GL_FRONT, GL_DIFFUSE, diffuse.data());
    EXPECT_THAT(diffuse, testing::ElementsAre(1, 0, 0, 1));
}

TEST_F(Batching, AListMayCallItsVerticesAndEndAnothersPrimitive) {
    const GLuint list = gl::GenLists(3);
    compile(list, [] { gl::Vertex2f(3, -1); });
    compile(list + 1, [] { gl::Begin(GL_TRIANGLES); });
    compile(list + 2, [=] {
        gl::Vertex2f(-1, -1);
        gl::Vertex2f(-1, 3);
        gl::CallList(list);
        gl::End();
    });
    set_color(green);
    gl::CallList(list + 1);
    gl::CallList(list + 2);
    EXPECT_EQ(pixel(GL_BACK), green);
}

TEST_F(Batching, WhatIsIllegalInAPrimitiveIsRefusedInARunToo) {
    gl::EnableClientState(GL_COLOR_ARRAY);
    perspective();
    speck(0, 5);
    gl::Begin(GL_POINTS);
    gl::DisableClientState(GL_COLOR_ARRAY);
    gl::End();
    EXPECT_EQ(gl::GetError(), GL_INVALID_OPERATION);
    EXPECT_TRUE(gl::IsEnabled(GL_COLOR_ARRAY));
}

TEST_F(Batching, APopTakesBackAMaterialThatWasSetInARun) {
    const std::array<GLfloat, 4> glow{1, 0, 0, 1};
    std::array<GLfloat, 4> after{};
    for (int time = 0; time < 2; ++time) {
        perspective();
        gl::PushAttrib(GL_ALL_ATTRIB_BITS);
        for (const bool is_first : {true, false}) {
            gl::Begin(GL_TRIANGLES);
            gl::Vertex3f(0, 0, -5);
            is_first ? gl::Materialfv(GL_FRONT, GL_EMISSION, glow.data()) : set_color(blue);
            gl::Vertex3f(1, 0, -6);
            gl::Vertex3f(0, 1, -7);
            gl::End();
        }
        gl::PopAttrib();
        gl::GetMaterialfv(GL_FRONT, GL_EMISSION, after.data());
    }
    EXPECT_THAT(after, testing::ElementsAre(0, 0, 0, 1));
}

TEST_F(Batching, AWindowWithNoAlphaIsOpaqueToLaterBlending) {
    ASSERT_EQ(gl::integer(GL_ALPHA_BITS), 0);
    gl::ClearColor(1, 0, 0, 0);
    gl::Clear(GL_COLOR_BUFFER_BIT);
    gl::Enable(GL_BLEND);
    gl::BlendFunc(GL_DST_ALPHA, GL_ZERO);
    cover(green);
    EXPECT_EQ(pixel(GL_BACK), green);
}

TEST_F(Batching, AfterAStormOfFlushesTheScreenShowsThemAll) {
    const auto specks = [&] {
        perspective();
        set_color(green);
        for (int number = 0; number < 200; ++number) {
            speck(number, 5 << number % 3);
            gl::Flush();
        }
    };
    const Picture expected = show(specks);
    show([] {});
    gl::DrawBuffer(GL_FRONT);
    draw(specks);
    EXPECT_TRUE(comes_to([&] { return window->capture(); }, expected));
}

}  // namespace
}  // namespace stereoshim::test
