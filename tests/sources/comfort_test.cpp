#include <gtest/gtest.h>

#include <random>

#include <glm/ext/matrix_clip_space.hpp>

#include "shim/optics/comfort.hpp"
#include "shim/tracking/shader_text.hpp"

namespace stereoshim::mono {
namespace {

Projection camera(double z_near, double z_far) {
    return Projection::of(glm::perspective(1., 1.5, z_near, z_far), glm::dmat4(1), {}).value();
}

DepthRange between(double nearest, double farthest) { return {-1 / nearest, -1 / farthest}; }

TEST(Comforts, WhateverIsAcceptedKeepsTheRules) {
    std::mt19937 random(1);
    const auto power_of_ten = [&](double low, double high) {
        return std::pow(10, std::uniform_real_distribution(low, high)(random));
    };
    for (int trial = 0; trial < 500; ++trial) {
        const double nearest = power_of_ten(-9, 6);
        const DepthRange depths = between(nearest, nearest * (1 + power_of_ten(-0.8, 3)));
        const Comfort comfort(camera(nearest / 100, nearest * 1e4), {}, depths);
        const Parallax wrong{nearest * power_of_ten(-4, 2), -power_of_ten(-2, 2) / nearest};
        for (const Parallax& parallax : {comfort.ideal(), comfort.nearest_to(wrong)}) {
            ASSERT_TRUE(comfort.accepts(parallax));
            ASSERT_LT(parallax.at(depths.nearest), 0);
            ASSERT_GT(parallax.at(depths.farthest), 0);
            ASSERT_GE(parallax.gain * depths.length(), 0.02);
            ASSERT_EQ(comfort.step_from(parallax), parallax);
        }
        const Parallax next = comfort.step_from(wrong);
        ASSERT_GE(next.at(depths.nearest), -0.03);
        ASSERT_LE(next.at(depths.farthest), 0.03);
    }
}

TEST(Comforts, AZoomChangesTheParallaxOfTheModelSmoothly) {
    const Projection projection = camera(0.01, 1000);
    Parallax shown = Comfort(projection, {}, between(8, 12)).ideal();
    double before = shown.at(-1 / 8.);
    for (int frame = 1; frame < 200; ++frame) {
        // Each frame is drawn with what the last one measured.
        const double distance = 10 - 5 * std::sin(frame / 30.);
        const double earlier = 10 - 5 * std::sin((frame - 1) / 30.);
        shown = Comfort(projection, {}, between(earlier - 2, earlier + 2)).step_from(shown);
        const double now = shown.at(-1 / (distance - 2));
        ASSERT_LT(std::abs(now - std::exchange(before, now)), 0.0025) << frame;
        ASSERT_GT(now, -0.03);
    }
}

TEST(Comforts, EachSettingHoldsByItself) {
    const Projection projection = camera(1, 40);
    const DepthRange depths = between(5, 20);
    const Parallax separated = Comfort(projection, {0.04, {}}, depths).step_from({1, -1});
    EXPECT_NEAR(separated.at(0), 0.04, 1e-12);
    const Parallax converged = Comfort(projection, {{}, 100}, depths).ideal();
    EXPECT_NEAR(converged.at(-1 / 100.), 0, 1e-12);
    EXPECT_GE(converged.at(depths.nearest), -0.03);
}

TEST(Projections, TheDepthBufferGivesTheDepthOfAPoint) {
    const glm::dvec4 point(1, 2, -7, 1);
    for (const glm::dmat4& matrix :
         {glm::frustum(-1., 2., -1., 1., 2., 30.), glm::ortho(-4., 4., -3., 3., -5., 30.)}) {
        for (const DepthUse use : {DepthUse(), DepthUse{0.25, 0.5}, DepthUse{1, 0, true}}) {
            const Projection projection = Projection::of(matrix, glm::dmat4(1), use).value();
            const glm::dvec4 clip = matrix * point;
            const double value =
                std::lerp(use.at_near_plane, use.at_far_plane, clip.z / clip.w / 2 + 0.5);
            EXPECT_NEAR(projection.distance_at(projection.scale().value().at(value)), 7, 1e-9);
        }
    }
    for (const double element : {0., std::nan("")}) {
        EXPECT_FALSE(Projection::of(glm::dmat4(element), glm::dmat4(1), {}));
    }
}

TEST(ShaderTexts, OnlyTheColumnOfAFragmentDependsOnTheEye) {
    for (const char* text : {"P;", "P.z + P.xy", "P.zx", "P.s", "P[0]"})
        EXPECT_TRUE(reads_x_of("P", text)) << text;
    for (const char* text : {"", "P.z / P.w;", "P.yz"}) EXPECT_FALSE(reads_x_of("P", text)) << text;
}

}  // namespace
}  // namespace stereoshim::mono
