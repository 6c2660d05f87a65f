#include "stereoshim/panorama.h"

#include <GL/gl.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <stdexcept>
#include <vector>

#include "stereoshim/offscreen.h"
#include "tests/benchmarks/workloads.hpp"

namespace stereoshim::benchmarks {
namespace {

constexpr int panorama_width = 2048;
constexpr int panorama_height = 1024;

void check(StereoshimStatus status) {
    if (status != STEREOSHIM_OK) throw std::runtime_error(stereoshim_last_error());
}

/// Twelve balls all around, whose nearest points are 1 unit away.
GLuint make_surroundings() {
    const GLuint ball = make_ball();
    const GLuint list = glGenLists(1);
    glNewList(list, GL_COMPILE);
    for (int index = 0; index < 12; ++index) {
        glPushMatrix();
        glRotated(137.5 * index, 0, 1, 0);
        glRotated(13 * index - 71.5, 1, 0, 0);
        glTranslated(0, 0, -1.25);
        glScaled(0.25, 0.25, 0.25);
        glCallList(ball);
        glPopMatrix();
    }
    glEndList();
    return list;
}

/// The schedule of the HOOPS Luminate tutorial: 512 columns of 100 tiles, each read into place.
void follow_published_schedule(const StereoshimScene& scene, double side, StereoshimPicture& eye) {
    constexpr int columns = 4;
    constexpr double degrees = 360.0 / panorama_width;
    const auto half_extent = [&](int pixels) {
        return scene.z_near * std::tan(std::numbers::pi * pixels / panorama_width);
    };
    std::vector<int> heights(100, 4);
    heights[0] = heights[99] = 64;
    heights[49] = heights[50] = 256;

    glPixelStorei(GL_PACK_ROW_LENGTH, panorama_width);
    for (int x = 0; x < panorama_width; x += columns) {
        for (int y = 0; const int rows : heights) {
            const double latitude = (y + rows / 2.0) * degrees - 90;
            const double share = std::clamp((78.75 - std::abs(latitude)) / 33.75, 0.0, 1.0);
            glViewport(0, 0, columns, rows);
            glMatrixMode(GL_PROJECTION);
            glLoadIdentity();
            glFrustum(-half_extent(columns), half_extent(columns), -half_extent(rows),
                      half_extent(rows), scene.z_near, scene.z_far);
            glTranslated(-side * share * scene.separation / 2, 0, 0);
            glRotated(-latitude, 1, 0, 0);
            glRotated((x + columns / 2.0) * degrees - 180, 0, 1, 0);
            glMatrixMode(GL_MODELVIEW);
            glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
            scene.draw(nullptr, scene.user);
            glReadPixels(0, 0, columns, rows, GL_RGBA, GL_UNSIGNED_BYTE,
                         eye.pixels + y * eye.stride + 4 * x);
            y += rows;
        }
    }
}

}  // namespace

Cost make_panorama(const std::string& mode, int count) {
    StereoshimOffscreen* context = nullptr;
    check(stereoshim_create_offscreen(4, 256, 0, &context));
    StereoshimPicture left{};
    StereoshimPicture right{};
    for (auto* eye : {&left, &right}) {
        check(stereoshim_create_picture(panorama_width, panorama_height, eye));
    }
    GLuint list = make_surroundings();
    const auto draw = [](const double* /*projection*/, void* list) {
        glCallList(*static_cast<GLuint*>(list));
    };
    const StereoshimScene scene{sizeof scene, 1.0 / count, 0.1, 10, draw, nullptr, &list};
    return {seconds_for([&] {
        if (mode == "ours") return check(stereoshim_render_panorama(&scene, &left, &right));
        follow_published_schedule(scene, -1, left);
        follow_published_schedule(scene, 1, right);
    })};
}

}  // namespace stereoshim::benchmarks
