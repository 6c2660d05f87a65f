#include "shim/targets/accumulation.hpp"

#include <glm/common.hpp>

namespace stereoshim {
namespace {

constexpr Packing as_vec4{GL_RGBA, GL_FLOAT, sizeof(glm::vec4)};

}  // namespace

template <class Visit>
void Accumulation::for_each(const Rect& area, Visit visit) {
    std::size_t index = 0;
    for (int y = area.y; y < area.y + area.height; ++y) {
        glm::vec4* row = &values_[static_cast<std::size_t>(y) * size_.width];
        for (int x = area.x; x < area.x + area.width; ++x) visit(row[x], index++);
    }
}

void Accumulation::fit(Size size) {
    if (size == size_) return;
    values_ = std::vector<glm::vec4>(size.area(), glm::vec4(0));
    size_ = size;
}

void Accumulation::transform(const Rect& area, float factor, const glm::vec4& term) {
    for_each(area, [&](glm::vec4& value, std::size_t /*index*/) {
        value = factor == 0 ? term : value * factor + term;  // Clearing must cure a NaN.
    });
}

void Accumulation::add(ImageOps& ops, const Image& image, const Rect& area, float weight) {
    std::vector<glm::vec4> pixels(area.size().area());
    ops.read(image, area, as_vec4, pixels.data());
    for_each(area, [&](glm::vec4& value, std::size_t index) { value += pixels[index] * weight; });
}

void Accumulation::return_to(ImageOps& ops, const Image& image, const Rect& area, float weight,
                             const glm::bvec4& mask) {
    std::vector<glm::vec4> pixels(area.size().area());
    if (mask != glm::bvec4(true)) ops.read(image, area, as_vec4, pixels.data());
    for_each(area, [&](const glm::vec4& value, std::size_t index) {
        pixels[index] = glm::mix(pixels[index], glm::clamp(value * weight, 0.F, 1.F), mask);
    });
    ops.write(image, area, as_vec4, pixels.data());
}

}  // namespace stereoshim
