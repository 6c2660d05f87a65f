#include "shim/layout/lens.hpp"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace stereoshim {
namespace {

/// Lengths are in millimetres.
struct ViewerProfile {
    double k1;
    double k2;
    double between_lenses;
    double screen_to_lens;
    double half_field_degrees;
};

constexpr ViewerProfile cardboard_v1{0.441, 0.156, 60, 42, 40};
constexpr ViewerProfile cardboard_v2{0.34, 0.55, 64, 39, 60};
constexpr double tray_to_lens = 35;
constexpr double phone_bezel = 3;

double magnification(const Lens& lens, double radius) {
    const double square = radius * radius;
    return 1 + square * (lens.k1 + square * lens.k2);
}

}  // namespace

glm::dvec2 Lens::place_at(glm::dvec2 pixel) const {
    const glm::dvec2 tangent = (pixel - center) * tangent_per_pixel;
    return tangent * magnification(*this, glm::length(tangent)) / field + 0.5;
}

glm::dvec2 Lens::pixel_at(glm::dvec2 place) const {
    const glm::dvec2 seen = (place - 0.5) * field;
    double radius = glm::length(seen);
    for (int newton_step = 0; newton_step < 16; ++newton_step) {
        const double square = radius * radius;
        radius -= (radius * magnification(*this, radius) - glm::length(seen)) /
                  (1 + square * (3 * k1 + 5 * k2 * square));
    }
    return center + seen / magnification(*this, radius) / tangent_per_pixel;
}

Lens lens_for(const Settings& settings, Size screen, const Rect& half, Size picture) {
    const ViewerProfile& viewer =
        settings.viewer == Viewer::cardboard_v1 ? cardboard_v1 : cardboard_v2;
    const double pixels_per_mm = screen.width / settings.viewer_width;
    const double from_middle = viewer.between_lenses / 2 * pixels_per_mm;
    Lens lens{{screen.width / 2.0 + (half.x ? from_middle : -from_middle) - half.x,
               screen.height - (tray_to_lens - phone_bezel) * pixels_per_mm},
              1 / (pixels_per_mm * viewer.screen_to_lens),
              viewer.k1,
              viewer.k2};

    // As large as fits both the lens's field and the pane, whose nearest edges decide.
    const auto reach = [&](double center, int length) {
        const double radius =
            std::max(std::min(center, length - center), 1.0) * lens.tangent_per_pixel;
        return std::min(radius * magnification(lens, radius),
                        std::tan(glm::radians(viewer.half_field_degrees)));
    };
    const double scale = 2 * std::min(reach(lens.center.x, half.width) / picture.width,
                                      reach(lens.center.y, half.height) / picture.height);
    lens.field = glm::dvec2(picture.width, picture.height) * scale;
    return lens;
}

}  // namespace stereoshim
