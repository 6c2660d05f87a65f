#include "tests/sources/test_scene.hpp"

namespace stereoshim::test {
namespace {

class Overlays : public TestScene {
protected:
    static void no_matrices() {
        for (const GLenum mode : {GL_PROJECTION, GL_MODELVIEW}) {
            gl::MatrixMode(mode);
            gl::LoadIdentity();
        }
    }

    /// Its colour changes from left to right, so that any parallax shows.
    static void gradient(double half_side, double z) {
        gl::Begin(GL_QUADS);
        for (const auto& [right, up] : {std::pair(-1, -1), {1, -1}, {1, 1}, {-1, 1}}) {
            set_color(right < 0 ? 0x0000ff : 0xffff00);
            gl::Vertex3d(right * half_side, up * half_side, z);
        }
        gl::End();
    }

    void model() const {
        orthographic();
        markers({2, 10, 35}, false);
    }

    void expect_flat_around_a_model();
};

void Overlays::expect_flat_around_a_model() {
    const std::map<std::string, Drawing> frames{
        {"panel with the depth test on",
         [&] {
             model();
             in_pixels();
             gl::Recti(80, 10, 150, 50);
         }},
        {"stacked panels",
         [&] {
             model();
             gl::Clear(GL_DEPTH_BUFFER_BIT);
             in_pixels(100);
             square(yellow, 100, 30, -80, 15);
             square(white, 110, 40, 80, 15);
         }},
        {"panel in the model's projection",
         [&] {
             model();
             gl::Disable(GL_DEPTH_TEST);
             gl::MatrixMode(GL_PROJECTION);
             gl::LoadIdentity();
             gl::Ortho(-10, 10, -6, 6, 1, 40);
             square(yellow, -1, 2, 1.5);
         }},
        {"turned panel without matrices",
         [&] {
             model();
             no_matrices();
             gl::Rotated(90, 0, 0, 1);
             square(yellow, 0.3, 0, -0.5, 0.2);
         }},
        {"background that writes depth",
         [&] {
             gradient(1, 0.999);
             model();
         }},
        {"background in perspective",
         [&] {
             gl::MatrixMode(GL_PROJECTION);
             gl::Frustum(-1, 1, -1, 1, 1, 3);
             gl::DepthMask(GL_FALSE);
             gradient(2, -2);
             gl::DepthMask(GL_TRUE);
             perspective();
             markers();
         }},
    };
    for (const auto& [name, frame] : frames) EXPECT_TRUE(is_true_stereo(frame)) << name;
}

TEST_F(Overlays, StayFlatAroundARerenderedModel) {
    open("rerender");
    expect_flat_around_a_model();
}

TEST_F(Overlays, StayFlatAroundAReprojectedModel) {
    open("reproject");
    expect_flat_around_a_model();
}

TEST_F(Overlays, AnOrthographicModelIsNotTakenForOne) {
    open("rerender");
    EXPECT_TRUE(is_true_stereo([&] {
        orthographic();
        gl::Disable(GL_DEPTH_TEST);
        gl::Translated(0, 0, -30);
        gl::Rotated(40, 1, 0, 0);
        gl::Recti(-3, -3, 3, 3);
    })) << "with no depth test";

    // Its units are pixels, so the shear is 4% of a pixel for each.
    const Picture in_pixel_units = show([&] {
        in_pixels(500);
        gl::Translated(100, 60, -210);
        gl::Rotated(10, 1, 0, 0);
        square(red, 0, 0, 0, 20);
    });
    EXPECT_NEAR(parallax_of(in_pixel_units, red), 8, 0.5);
}

TEST_F(Overlays, AProgramWithNothingElseIsFlat) {
    open("rerender");
    EXPECT_TRUE(is_flat([&] {
        gl::Rectf(-0.5, -0.5, 0.5, 0.5);
        in_pixels();
        gl::Enable(GL_POLYGON_STIPPLE);
        const std::vector<GLubyte> stripes(128, 0x1f);
        gl::PolygonStipple(stripes.data());
        gl::Recti(3, 3, 40, 100);
    }));
}

}  // namespace
}  // namespace stereoshim::test
