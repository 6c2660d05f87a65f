#include <future>

#include "tests/sources/test_scene.hpp"
#include "tests/support/ctl.hpp"

namespace stereoshim::test {
namespace {

class Automatic : public TestScene {};

TEST_F(Automatic, OneRepaintPutsAModelOfAnySizeRight) {
    open("rerender", {.stereo = false}, true);
    window->take_repaint_request();
    for (const double unit : {1., 1e-8, 1e6}) {
        const Drawing drawing = [&] {
            perspective(0.01 * unit, 1000 * unit);
            markers({19 * unit, 20 * unit, 21 * unit});
        };
        repaints = 0;
        EXPECT_TRUE(settles(drawing)) << unit;
        EXPECT_LE(repaints, 1);
        const Picture still = show(drawing);
        for (int frame = 0; frame < 3; ++frame) EXPECT_TRUE(show(drawing) == still);
    }
    EXPECT_TRUE(settles([&] {
        orthographic(-1e4, 1e4);
        markers({-1, 0, 1}, false);
    }));
}

TEST_F(Automatic, StatusHasTheParallaxInTheMiddleOfAnAnimation) {
    open("rerender", {.stereo = false}, true);
    const Drawing drawing = [&] {
        perspective();
        markers({19, 20, 21});
    };
    ASSERT_TRUE(settles(drawing));
    auto asking = std::async(std::launch::async, [] {
        for (int time = 0; time < 20; ++time)
            EXPECT_THAT(ctl({"status"}), HasSubstr("parallax:       -1."));
    });
    while (asking.wait_for(Seconds(0)) != std::future_status::ready) {
        draw(drawing);
        window->swap();
    }
}

TEST_F(Automatic, AProgramThatNeverRepaintsIsReprojected) {
    open("rerender", {.stereo = false}, true);
    draw([&] {
        perspective(0.01, 1000);
        markers({19, 20, 21});
        gl::Disable(GL_DEPTH_TEST);
        in_pixels();
        set_color(yellow);
        gl::Recti(80, 30, 100, 34);
    });
    window->swap();
    EXPECT_TRUE(eventually([&] { return is_comfortable(window->capture()); }));
    EXPECT_EQ(parallax_of(window->capture(), yellow), 0);
}

TEST_F(Automatic, MeasuresTheModelAloneAndBeforeItsDepthIsCleared) {
    open("rerender", {.stereo = false}, true);
    EXPECT_TRUE(settles(
        [&] {
            square(0x202020, 0, 0, -0.9999);
            perspective();
            markers({19, 20, 21});
            gl::Disable(GL_DEPTH_TEST);
            square(white, -1, 0, 1.2, 0.1);  // Fixed to the camera.
            gl::Enable(GL_DEPTH_TEST);
            gl::Clear(GL_DEPTH_BUFFER_BIT);
            in_pixels();
            set_color(yellow);
            gl::Recti(150, 10, 190, 30);
        },
        [](const Picture& shown) {
            if (parallax_of(shown, white) != 0)
                return testing::AssertionFailure() << "no flat display";
            return is_comfortable(shown);
        }));
}

TEST_F(Automatic, EachViewportHasItsOwnDepths) {
    open("rerender", {.stereo = false}, true);
    const auto half = [](const Picture& shown, int first) {
        Picture part{{100, size.height}, {}};
        for (int pixel = 0; pixel < 100 * size.height; ++pixel)
            part.pixels.push_back(shown.at(first + pixel % 100, pixel / 100));
        return part;
    };
    EXPECT_TRUE(settles(
        [&] {
            gl::Viewport(0, 0, 100, size.height);
            perspective();
            markers({2, 3, 4});
            gl::Viewport(100, 0, 100, size.height);
            orthographic();
            markers({30, 32, 34}, false);
        },
        [&](const Picture& shown) {
            const auto first = is_comfortable(half(shown, 0), 100);
            return first ? is_comfortable(half(shown, 100), 100) : first;
        }));
}

TEST_F(Automatic, AModelWithNoDepthBufferIsMeasuredByItsVertices) {
    open("rerender", {.stereo = false, .depth_and_stencil = false}, true);
    EXPECT_TRUE(settles([&] {
        gl::Disable(GL_DEPTH_TEST);
        perspective();
        markers({19, 20, 21});
    }));
}

}  // namespace
}  // namespace stereoshim::test
