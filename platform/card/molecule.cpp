#include "platform/card/molecule.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

namespace stereoshim::card {
namespace {

struct Ball {
    glm::vec3 middle;  ///< In angstroms, with z towards the viewer.
    float radius;
    glm::vec3 color;
};

/// Cysteine, which has each of the common elements. A bond is a row of small balls.
std::vector<Ball> cysteine() {
    const glm::vec3 carbon(0.6F);
    const glm::vec3 oxygen(1, 0.1F, 0.1F);
    const glm::vec3 hydrogen(1);
    const std::array<std::pair<Ball, int>, 12> atoms_and_partners{{
        {{{0, 0.1F, 0.2F}, 0.42F, carbon}, 0},
        {{{1.35F, -0.3F, -0.4F}, 0.42F, carbon}, 0},
        {{{-1.15F, -0.65F, -0.45F}, 0.42F, carbon}, 0},
        {{{-0.2F, 1.5F, 0.6F}, 0.45F, {0.2F, 0.3F, 1}}, 0},
        {{{1.6F, -1.15F, -1.3F}, 0.45F, oxygen}, 1},
        {{{2.35F, 0.35F, 0.25F}, 0.45F, oxygen}, 1},
        {{{-2.7F, -0.45F, 0.5F}, 0.6F, {1, 0.85F, 0.1F}}, 2},
        {{{0.1F, -0.55F, 1.1F}, 0.27F, hydrogen}, 0},
        {{{0.5F, 1.9F, 1.2F}, 0.27F, hydrogen}, 3},
        {{{-0.7F, 2.05F, -0.1F}, 0.27F, hydrogen}, 3},
        {{{3.2F, 0.1F, -0.2F}, 0.27F, hydrogen}, 5},
        {{{-1.0F, -1.6F, -0.9F}, 0.27F, hydrogen}, 2},
    }};
    std::vector<Ball> balls;
    for (const auto& [atom, partner] : atoms_and_partners) {
        balls.push_back(atom);
        const glm::vec3 bond = atoms_and_partners.at(partner).first.middle - atom.middle;
        for (int step = 0; step < 50; ++step)
            balls.push_back({atom.middle + bond * (step / 50.F), 0.11F, glm::vec3(0.75F)});
    }
    return balls;
}

/// The view is orthographic, and each unit of z moves a thing `shear` to the right.
Bitmap draw_view(const std::vector<Ball>& balls, Size size, float shear) {
    const float scale = std::min(size.width / 7.6F, size.height / 4.8F);
    const glm::vec3 light = glm::normalize(glm::vec3(-0.4F, 0.5F, 0.8F));
    Bitmap picture(size);
    std::fill_n(reinterpret_cast<Pixel*>(picture.pixels().top_row), size.area(), opaque_black);
    std::vector<float> nearest(size.area(), -1e9F);
    for (const auto& [middle, radius, color] : balls) {
        const float x = size.width / 2.F + (middle.x + shear * middle.z) * scale;
        const float y = size.height / 2.F - (middle.y - 0.2F) * scale;
        const int reach = static_cast<int>(radius * scale) + 2;
        const Rect box = intersection(
            {static_cast<int>(x) - reach, static_cast<int>(y) - reach, 2 * reach, 2 * reach},
            whole(size));
        for (int pixel = 0; pixel < box.width * box.height; ++pixel) {
            const Point place{box.x + pixel % box.width, box.y + pixel / box.width};
            glm::vec3 normal = glm::vec3(place.x - x, y - place.y, 0) / (radius * scale);
            if (glm::dot(normal, normal) >= 1) continue;
            normal.z = std::sqrt(1 - glm::dot(normal, normal));
            float& depth = nearest[place.y * size.width + place.x];
            if (middle.z + radius * normal.z < depth) continue;
            depth = middle.z + radius * normal.z;
            const glm::vec3 shade =
                color * (0.25F + 0.75F * std::max(glm::dot(normal, light), 0.F));
            for (const int channel : {0, 1, 2})
                picture.pixels().row(place.y)[4 * place.x + channel] =
                    static_cast<std::uint8_t>(255 * shade[channel]);
        }
    }
    return picture;
}

}  // namespace

std::array<Bitmap, 2> draw_molecule(Size size) {
    constexpr float shear = 0.06F;
    const std::vector<Ball> balls = cysteine();
    return {draw_view(balls, size, shear), draw_view(balls, size, -shear)};
}

}  // namespace stereoshim::card
