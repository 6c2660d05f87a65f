#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "stereoshim/gtest.hpp"
#include "tests/support/on_screen.hpp"

namespace stereoshim::test {

inline constexpr StereoshimCamera square_camera{
    STEREOSHIM_PERSPECTIVE, -1, 1, -1, 1, 1, 100, 0.5, 10};

inline Color color_at(const gtest::Picture& picture, int x, int y) {
    const unsigned char* bytes = picture.at(x, y);
    return bytes[0] << 16 | bytes[1] << 8 | bytes[2];
}

/// The middle of all the light in one channel, in pixels from the top left corner.
inline glm::dvec2 centroid(const gtest::Picture& picture, int channel) {
    glm::dvec3 sum(0);
    for (int y = 0; y < picture.height(); ++y) {
        const unsigned char* row = picture.at(0, y);
        for (int x = 0; x < picture.width(); ++x) {
            const double level = row[4 * x + channel];
            if (level > 0) sum += level * glm::dvec3(x + 0.5, y + 0.5, 1);
        }
    }
    return glm::dvec2(sum) / sum.z;
}

/// It faces the camera, and is lit in one channel.
inline void draw_square(int channel, double x, double y, double depth, double half_side) {
    gl::Color3f(channel == 0, channel == 1, channel == 2);
    gl::PushMatrix();
    gl::Translated(x, y, -depth);
    gl::Rectd(-half_side, -half_side, half_side, half_side);
    gl::PopMatrix();
}

/// Red, green and blue squares from the bottom up, 5, 10 and 20 units away.
inline void draw_three_squares(StereoshimProjection projection = STEREOSHIM_PERSPECTIVE) {
    for (int channel = 0; channel < 3; ++channel) {
        const double depth = 5 << channel;
        const double unit = projection == STEREOSHIM_PERSPECTIVE ? depth : 1;
        draw_square(channel, 0, 0.5 * (channel - 1) * unit, depth, 0.125 * unit);
    }
}

inline void draw_in_stereo(const StereoshimCamera& camera) {
    for (const StereoshimEye eye : {STEREOSHIM_LEFT, STEREOSHIM_RIGHT}) {
        gtest::check(stereoshim_begin_eye(&camera, eye));
        gl::Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        draw_three_squares(camera.projection);
    }
}

inline testing::AssertionResult fails(StereoshimStatus status, StereoshimStatus expected,
                                      const std::string& cause) {
    const std::string said = stereoshim_last_error();
    if (status == expected && said.find(cause) != std::string::npos) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "the status is " << status << ", after: " << said;
}

inline testing::AssertionResult is_refused(StereoshimStatus status, const std::string& cause) {
    return fails(status, STEREOSHIM_BAD_ARGUMENT, cause);
}

}  // namespace stereoshim::test
