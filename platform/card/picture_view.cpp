#include "platform/card/picture_view.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "shim/layout/still.hpp"

namespace stereoshim::card {
namespace {

using std::numbers::pi;

constexpr double field_of_view = 60;  // In degrees, from top to bottom.

Rect fitted(Size picture, Size window) { return plain_layout(window, picture).panes.front().area; }

Size within_drivers_limit(Size size) {
    GLint limit = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
    return {std::min(size.width, limit), std::min(size.height, limit)};
}

void vertex_on_sphere(double across, double down) {
    const double longitude = 2 * pi * across - pi;
    const double latitude = pi / 2 - pi * down;
    glTexCoord2d(across, down);
    glVertex3d(std::sin(longitude) * std::cos(latitude), std::sin(latitude),
               -std::cos(longitude) * std::cos(latitude));
}

}  // namespace

PictureView::PictureView(StereoPicture picture) : picture_(std::move(picture)) {}

void PictureView::turn(Point pixels, Size window) {
    const double degrees_per_pixel = field_of_view / window.height;
    yaw_ -= pixels.x * degrees_per_pixel;
    pitch_ = std::clamp(pitch_ - pixels.y * degrees_per_pixel, -90.0, 90.0);
}

void PictureView::draw(Size window) {
    if (whole(window).empty()) return;
    // The driver would skip pixels of a picture that it shrinks.
    const auto [left, right] = picture_.views();
    const Size shown = fitted(left.size, window).size();
    const Size size =
        within_drivers_limit(is_panorama() || shown.width > left.size.width ? left.size : shown);
    if (std::exchange(texture_size_, size) != size)
        texture_.emplace(scaled(left, size).view(), scaled(right, size).view());

    glEnable(GL_TEXTURE_2D);
    for (const Eye eye : {left_eye, right_eye}) {
        constexpr GLint clamp_to_edge = 0x812f;  // Windows' header ends at GL 1.1.
        glDrawBuffer(eye == left_eye ? GL_BACK_LEFT : GL_BACK_RIGHT);
        glClear(GL_COLOR_BUFFER_BIT);
        texture_->bind(eye);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S,
                        is_panorama() ? GL_REPEAT : clamp_to_edge);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, clamp_to_edge);
        glLoadIdentity();
        is_panorama() ? draw_sphere(window) : draw_flat(window);
    }
}

void PictureView::draw_flat(Size window) const {
    const Rect area = fitted(picture_.eyes[left_eye].size(), window);
    glViewport(area.x, window.height - area.y - area.height, area.width, area.height);
    glBegin(GL_TRIANGLE_STRIP);
    for (const Point corner : {Point{0, 0}, {0, 1}, {1, 0}, {1, 1}}) {
        glTexCoord2i(corner.x, corner.y);
        glVertex2i(2 * corner.x - 1, 1 - 2 * corner.y);
    }
    glEnd();
}

/// The parallax is in the pictures, so both eyes have the same camera.
void PictureView::draw_sphere(Size window) const {
    constexpr double nearest = 0.01;
    const double top = nearest * std::tan(field_of_view * pi / 360);
    const double side = top * window.width / window.height;
    glViewport(0, 0, window.width, window.height);
    glFrustum(-side, side, -top, top, nearest, 2);
    glRotated(pitch_, 1, 0, 0);
    glRotated(yaw_, 0, 1, 0);
    constexpr int rows = 64;
    for (int row = 0; row < rows; ++row) {
        glBegin(GL_QUAD_STRIP);
        for (int column = 0; column <= 2 * rows; ++column) {
            for (const int edge : {row, row + 1})
                vertex_on_sphere(0.5 * column / rows, 1.0 * edge / rows);
        }
        glEnd();
    }
}

}  // namespace stereoshim::card
