#include <cmath>
#include <glm/mat4x4.hpp>
#include <random>

#include "tests/api/scenes.hpp"

namespace stereoshim::test {
namespace {

double parallax_of(const StereoshimCamera& camera, double depth) {
    double parallax = 0;
    gtest::check(stereoshim_parallax(&camera, depth, &parallax));
    return parallax;
}

/// As shares of the width and height.
glm::dvec2 seen_by(const StereoshimCamera& camera, StereoshimEye eye, const glm::dvec3& point) {
    glm::dmat4 projection;
    glm::dmat4 view;
    gtest::check(stereoshim_eye_matrices(&camera, eye, &projection[0].x, &view[0].x));
    const glm::dvec4 clip = projection * view * glm::dvec4(point, 1);
    return glm::dvec2(clip) / clip.w / 2.0;
}

class RandomCameras : public testing::Test {
protected:
    double between(double least, double most) {
        return std::uniform_real_distribution(least, most)(engine_);
    }
    StereoshimCamera any_camera(StereoshimProjection projection) {
        return {projection,        between(-3, -0.1), between(0.1, 3),
                between(-3, -0.1), between(0.1, 3),   between(0.1, 2),
                between(50, 500),  between(0, 2),     between(2, 50)};
    }

private:
    std::mt19937 engine_{1};
};

TEST(Camera, HasTheNumbersOfTquad) {
    const StereoshimCamera camera{STEREOSHIM_PERSPECTIVE, -1, 1, -1, 1, 1, 10, 0.4, 0.2 / 0.07};
    StereoshimView view{};
    ASSERT_EQ(stereoshim_eye_view(&camera, STEREOSHIM_LEFT, &view), STEREOSHIM_OK);
    EXPECT_DOUBLE_EQ(view.left, -0.93);
    EXPECT_DOUBLE_EQ(view.right, 1.07);
    EXPECT_DOUBLE_EQ(view.eye_x, -0.2);
    EXPECT_LT(parallax_of(camera, 2.85), 0);
    EXPECT_GT(parallax_of(camera, 2.86), 0);
    EXPECT_DOUBLE_EQ(parallax_of(camera, HUGE_VAL), 0.07);
}

TEST_F(RandomCameras, MatricesGiveTheFormulasParallaxAndNoneVertically) {
    for (int trial = 0; trial < 500; ++trial) {
        const StereoshimCamera camera = any_camera(trial % 2);
        for (const double depth : {between(2, 50), camera.convergence}) {
            const glm::dvec3 point(between(-5, 5), between(-5, 5), -depth);
            const glm::dvec2 apart =
                seen_by(camera, STEREOSHIM_RIGHT, point) - seen_by(camera, STEREOSHIM_LEFT, point);
            ASSERT_NEAR(apart.x, parallax_of(camera, depth), 1e-9);
            ASSERT_NEAR(apart.y, 0, 1e-12);
        }
        ASSERT_EQ(parallax_of(camera, camera.convergence), 0);
    }
}

TEST_F(RandomCameras, FittingCentresTheDepthsWithinTheLimit) {
    for (int trial = 0; trial < 500; ++trial) {
        StereoshimCamera camera = any_camera(trial % 2);
        const double nearest = between(2, 10);
        const double farthest = nearest + between(0, 40);
        ASSERT_EQ(stereoshim_fit_camera(&camera, nearest, farthest, 0.03), STEREOSHIM_OK);
        ASSERT_NEAR(parallax_of(camera, nearest), -parallax_of(camera, farthest), 1e-12);
        ASSERT_LE(parallax_of(camera, farthest), 0.03 + 1e-12);
    }
    StereoshimCamera camera = square_camera;
    ASSERT_EQ(stereoshim_fit_camera(&camera, 2, HUGE_VAL, 0.03), STEREOSHIM_OK);
    EXPECT_DOUBLE_EQ(camera.convergence, 4);
    EXPECT_DOUBLE_EQ(parallax_of(camera, HUGE_VAL), 0.03);
}

TEST(Camera, KnowsTheDepthRangeEquationAndTheComfortRules) {
    double result = 0;
    ASSERT_EQ(stereoshim_largest_parallax(10, 50, 65, 2000, 4000, &result), STEREOSHIM_OK);
    EXPECT_DOUBLE_EQ(result, 8.125);
    ASSERT_EQ(stereoshim_comfort_limit(500, 700, &result), STEREOSHIM_OK);
    EXPECT_EQ(result, 0.03);
    ASSERT_EQ(stereoshim_comfort_limit(2000, 1000, &result), STEREOSHIM_OK);
    EXPECT_NEAR(result, 0.01309, 1e-5);
}

TEST(Camera, PlacesPointsAfterProjection) {
    const StereoshimDrawing drawing{100, 100, 0, 1000, 30};
    const auto place = [&](StereoshimEye eye, double depth) {
        std::pair point(200.0, 0.0);
        gtest::check(stereoshim_place_point(&drawing, eye, depth, &point.first, &point.second));
        return point;
    };
    EXPECT_EQ(place(STEREOSHIM_LEFT, 0), std::pair(200.0, 0.0));
    EXPECT_EQ(place(STEREOSHIM_LEFT, 500), std::pair(142.5, 50.0));
    EXPECT_EQ(place(STEREOSHIM_RIGHT, 500), std::pair(157.5, 50.0));
    EXPECT_THROW(place(STEREOSHIM_RIGHT, 1001), std::runtime_error);
}

TEST(Camera, RefusesWhatIsNoViewAndLeavesTheResultAlone) {
    using C = StereoshimCamera;
    StereoshimView view{};
    const auto with = [&](double C::*member, double value) {
        C camera = square_camera;
        camera.*member = value;
        return stereoshim_eye_view(&camera, STEREOSHIM_LEFT, &view);
    };
    for (const auto member : {&C::left, &C::right, &C::bottom, &C::top, &C::z_near, &C::z_far,
                              &C::separation, &C::convergence}) {
        EXPECT_TRUE(is_refused(with(member, NAN), "finite"));
        EXPECT_TRUE(is_refused(with(member, HUGE_VAL), "finite"));
    }
    EXPECT_TRUE(is_refused(with(&C::left, 1), "no width"));
    EXPECT_TRUE(is_refused(with(&C::z_near, 0), "z_near"));
    EXPECT_TRUE(is_refused(with(&C::convergence, 0), "convergence"));
    EXPECT_TRUE(is_refused(with(&C::convergence, 1e-320), "too far apart"));
    EXPECT_TRUE(is_refused(stereoshim_eye_view(&square_camera, 2, &view), "STEREOSHIM_LEFT"));
    EXPECT_TRUE(is_refused(stereoshim_eye_view(nullptr, 0, &view), "the camera is null"));
    EXPECT_EQ(view.z_far, 0);
}

TEST(Camera, DrawsTheParallaxOfTheFormula) {
    const gtest::Offscreen context(400, 200);
    const StereoshimCamera flat{STEREOSHIM_ORTHOGRAPHIC, -1, 1, -1, 1, 1, 100, 0.01, 10};
    for (const StereoshimCamera& camera : {square_camera, flat}) {
        draw_in_stereo(camera);
        const gtest::Pair pair = context.read();
        for (int channel = 0; channel < 3; ++channel) {
            const glm::dvec2 apart = centroid(pair.right, channel) - centroid(pair.left, channel);
            EXPECT_NEAR(apart.x, 400 * parallax_of(camera, 5 << channel), 1);
            EXPECT_EQ(apart.y, 0);
        }
    }
    EXPECT_EQ(gl::integer(GL_MATRIX_MODE), GL_MODELVIEW);
    EXPECT_EQ(gl::GetError(), GL_NO_ERROR);
}

TEST(Camera, FrustumStandsForGlFrustumWithGlTranslate) {
    const gtest::Offscreen context(8, 8);
    std::array<std::array<double, 16>, 2> matrices{};
    gl::Frustum(-1.07, 0.93, -1, 1, 1, 10);
    gl::Translated(-0.2, 0, 0);
    gl::GetDoublev(GL_MODELVIEW_MATRIX, matrices[0].data());
    gl::LoadIdentity();
    gtest::check(stereoshim_frustum(-1, 1, -1, 1, 1, 10, 0.4, 0.2 / 0.07, STEREOSHIM_RIGHT));
    gl::GetDoublev(GL_MODELVIEW_MATRIX, matrices[1].data());
    EXPECT_THAT(matrices[1], testing::Pointwise(testing::DoubleNear(1e-6), matrices[0]));
}

TEST(Camera, ClippedViewportsGiveTheSameParallaxAsSkewedFrusta) {
    const gtest::Offscreen context(400, 200);
    const StereoshimRect area{0, 0, 400, 200};
    StereoshimRect viewport{};
    StereoshimRect clip{};
    for (const StereoshimEye eye : {STEREOSHIM_LEFT, STEREOSHIM_RIGHT}) {
        gtest::check(stereoshim_clipped_viewport(&square_camera, eye, &area, &viewport, &clip));
        clear(GL_BACK_LEFT + eye, black);
        gl::Viewport(viewport.x, viewport.y, viewport.width, viewport.height);
        gl::LoadIdentity();
        gl::Frustum(-1, 1, -1, 1, 1, 100);
        gl::Translated(eye == STEREOSHIM_LEFT ? 0.25 : -0.25, 0, 0);
        draw_three_squares();
        EXPECT_EQ(std::pair(clip.x, clip.width), std::pair(5, 390));
    }
    const gtest::Pair pair = context.read();
    for (int channel = 0; channel < 3; ++channel) {
        EXPECT_NEAR(centroid(pair.right, channel).x - centroid(pair.left, channel).x,
                    400 * parallax_of(square_camera, 5 << channel), 1);
    }
}

}  // namespace
}  // namespace stereoshim::test
