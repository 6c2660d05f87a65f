#pragma once

#include <vector>

#include <glm/vec4.hpp>

#include "shim/images/image_ops.hpp"

namespace stereoshim {

/// The accumulation buffer, which framebuffer objects lack. It lives in memory, where it is the
/// same for every context and no state of the program's can disturb the arithmetic.
class Accumulation {
public:
    /// The contents are lost if the size changes.
    void fit(Size size);

    /// Sets each value in `area` to value * factor + term.
    void transform(const Rect& area, float factor, const glm::vec4& term);

    /// Adds `weight` times the image.
    void add(ImageOps& ops, const Image& image, const Rect& area, float weight);

    /// Writes `weight` times the buffer to the channels of the image that `mask` allows.
    void return_to(ImageOps& ops, const Image& image, const Rect& area, float weight,
                   const glm::bvec4& mask);

private:
    /// Calls visit(value, index within the area) in the order of glReadPixels.
    template <class Visit>
    void for_each(const Rect& area, Visit visit);

    Size size_;
    std::vector<glm::vec4> values_;
};

}  // namespace stereoshim
