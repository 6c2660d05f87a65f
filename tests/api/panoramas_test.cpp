#include "stereoshim/panorama.h"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "tests/api/scenes.hpp"

namespace stereoshim::test {
namespace {

constexpr double eyes_apart = 0.064;

struct Marker {
    double longitude;  ///< In degrees.
    double latitude;
    double distance;
};

struct Panorama : gtest::Pair {
    explicit Panorama(int width) : Pair{{width, width / 2}, {width, width / 2}} {}

    StereoshimStatus render(const std::function<void()>& draw,
                            const std::function<bool(double)>& should_stop = nullptr) const {
        std::pair functions(draw, should_stop);
        const StereoshimScene scene{sizeof scene,
                                    eyes_apart,
                                    0.1,
                                    100,
                                    [](const double* /*projection*/, void* user) {
                                        static_cast<decltype(functions)*>(user)->first();
                                    },
                                    [](double done, void* user) -> int {
                                        const auto& should_stop =
                                            static_cast<decltype(functions)*>(user)->second;
                                        return should_stop && should_stop(done);
                                    },
                                    &functions};
        return stereoshim_render_panorama(&scene, left.get(), right.get());
    }
};

/// Where one eye sees it, by the published method: along the tangent of the eyes' circle.
glm::dvec2 place_by_formula(const Marker& marker, double side, int width) {
    const double across = marker.distance * std::cos(glm::radians(marker.latitude));
    const double up = marker.distance * std::sin(glm::radians(marker.latitude));
    double latitude = marker.latitude;
    double radius = 0;
    for (int step = 0; step < 20; ++step) {
        radius = eyes_apart / 2 * std::clamp((78.75 - std::abs(latitude)) / 33.75, 0.0, 1.0);
        latitude = glm::degrees(std::atan2(up, std::sqrt(across * across - radius * radius)));
    }
    const double longitude = marker.longitude - side * glm::degrees(std::asin(radius / across));
    return glm::dvec2(longitude + 180, 90 - latitude) * (width / 360.0);
}

/// The middle of the light around a place, which may lie across the wrap.
glm::dvec2 light_near(const gtest::Picture& picture, glm::dvec2 place) {
    glm::dvec3 sum(0);
    for (int y = static_cast<int>(place.y) - 12; y < place.y + 12; ++y) {
        for (int x = static_cast<int>(place.x) - 40; x < place.x + 40; ++x) {
            const double level = *picture.at((x + picture.width()) % picture.width(), y);
            sum += level * glm::dvec3(x + 0.5, y + 0.5, 1);
        }
    }
    return glm::dvec2(sum) / sum.z;
}

TEST(Panoramas, MarkersLandWithinAPixelOfTheFormula) {
    std::vector<Marker> markers;
    for (int latitude = -80; latitude <= 80; latitude += 10) {
        for (int step = 0; step < 7; ++step) {
            markers.push_back(
                {180 - step * (50 + latitude / 80.0), 1.0 * latitude, 0.5 + step * step / 4.0});
        }
    }
    const gtest::Offscreen context(8, 8);
    gl::NewList(1, GL_COMPILE);
    for (const auto& [longitude, latitude, distance] : markers) {
        gl::PushMatrix();
        gl::Rotated(-longitude, 0, 1, 0);
        gl::Rotated(latitude, 1, 0, 0);
        draw_square(0, 0, 0, distance, distance * 0.012);
        gl::PopMatrix();
    }
    gl::EndList();
    gl::Enable(GL_DEPTH_TEST);

    const Panorama panorama(2048);
    int draws = 0;
    ASSERT_EQ(panorama.render([&] { ++draws, gl::CallList(1); }), STEREOSHIM_OK);
    EXPECT_LT(draws, 2 * 51200 / 20);
    for (const Marker& marker : markers) {
        for (const auto& [eye, side] : {std::pair(panorama.left, -1), {panorama.right, 1}}) {
            const glm::dvec2 expected = place_by_formula(marker, side, 2048);
            EXPECT_LT(distance(light_near(eye, expected), expected), 1)
                << marker.longitude << ", " << marker.latitude;
        }
    }
}

/// Each corner has the colour of its place, so the walls are smooth gradients.
void draw_color_cube() {
    gl::Begin(GL_QUADS);
    for (const char corner : std::string_view("013245760154237602641375")) {
        const glm::vec3 place(corner & 1, corner >> 1 & 1, corner >> 2 & 1);
        gl::Color3fv(&place.x);
        gl::Vertex3f(2 * place.x - 1, 2 * place.y - 1, 2 * place.z - 1);
    }
    gl::End();
}

int largest_step(const gtest::Picture& picture) {
    int largest = 0;
    for (int y = 0; y + 1 < picture.height(); ++y) {
        for (int x = 0; x < picture.width(); ++x) {
            for (const auto* next :
                 {picture.at((x + 1) % picture.width(), y), picture.at(x, y + 1)}) {
                for (const int channel : {0, 1, 2}) {
                    largest =
                        std::max(largest, std::abs(picture.at(x, y)[channel] - next[channel]));
                }
            }
        }
    }
    return largest;
}

using PanoramasInAWindow = OnScreen;

TEST_F(PanoramasInAWindow, HaveNoSeamAndLeaveTheWindowAlone) {
    const TestWindow window;
    clear_eyes(red, green);
    gl::Enable(GL_DEPTH_TEST);
    gl::Enable(GL_SCISSOR_TEST);
    const Panorama panorama(770);
    ASSERT_EQ(panorama.render(draw_color_cube), STEREOSHIM_OK);
    EXPECT_LE(largest_step(panorama.left), 4);  // The steepest gradient, at the corners, is 3.1.
    EXPECT_LE(largest_step(panorama.right), 4);
    EXPECT_TRUE(is_near(color_at(panorama.left, 385, 0), 0x80ff80));
    EXPECT_TRUE(is_near(color_at(panorama.left, 385, 192), 0x7c8000));
    EXPECT_TRUE(is_near(color_at(panorama.right, 385, 192), 0x848000));

    EXPECT_EQ(back_eyes(), (Eyes{red, green}));
    EXPECT_EQ(gl::four_integers(GL_VIEWPORT), (std::array{0, 0, 64, 64}));
    EXPECT_TRUE(gl::IsEnabled(GL_SCISSOR_TEST));
    EXPECT_EQ(gl::GetError(), GL_NO_ERROR);
}

TEST(Panoramas, ReportProgressAndCanBeStopped) {
    const gtest::Offscreen context(8, 8);
    std::vector<double> reports;
    const auto note = [&](double done) { return reports.push_back(done), false; };
    ASSERT_EQ(Panorama(64).render(draw_color_cube, note), STEREOSHIM_OK);
    EXPECT_TRUE(std::ranges::is_sorted(reports));
    EXPECT_GT(reports.size(), 10U);
    EXPECT_EQ(std::pair(reports.front(), reports.back()), std::pair(0.0, 1.0));

    EXPECT_EQ(Panorama(64).render(draw_color_cube, [](double done) { return done > 0.5; }),
              STEREOSHIM_CANCELLED);
#if !defined(_WIN32) || defined(_WIN64)  // There, MinGW's exceptions cannot enter another DLL.
    EXPECT_EQ(Panorama(64).render([] { throw 1; }), STEREOSHIM_CANCELLED);
#endif
    EXPECT_EQ(gl::integer(GL_DRAW_FRAMEBUFFER_BINDING), 0);
}

TEST(Panoramas, RefuseABadSizeBeforeAnyDrawing) {
    const Panorama panorama(64);
    panorama.left.get()->width = 8194;
    EXPECT_TRUE(fails(panorama.render([] { FAIL(); }), STEREOSHIM_TOO_LARGE, "8192 x 4096"));
    panorama.left.get()->width = panorama.right.get()->width = 32;
    EXPECT_TRUE(is_refused(panorama.render([] { FAIL(); }), "twice as wide"));
}

}  // namespace
}  // namespace stereoshim::test
