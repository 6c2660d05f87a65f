#include "shim/sources/views.hpp"

#include <algorithm>

namespace stereoshim::mono {
namespace {

bool is_square(Size size) { return size.width == size.height; }

/// As a mask, a reflection or a smaller copy of the view has.
bool has_shape_of(Size view, Size shape) {
    if (shape == view) return true;
    const double ratio = 1. * shape.width * view.height / (1. * shape.height * view.width);
    return !is_square(shape) && std::abs(ratio - 1) < 0.02;
}

}  // namespace

bool may_be_view(BoundTarget& bound, const DrawState& state) {
    if (bound.is_window()) return true;
    const Size shape = state.viewport.size();
    if (!is_square(shape) || bound.has_right_eye()) return true;
    const bool has_color =
        std::ranges::any_of(bound.outputs(), [](BufferSet each) { return each != 0; });
    return has_color && !bound.context().group()->twins().is_declined(shape);
}

void sample_only_views(TwinTable& twins, DrawState& state, bool is_solid) {
    const auto is_alike = [&](const SampledTwin& each) {
        return has_shape_of(state.viewport.size(), each.twin->shape) ||
               each.twin->left->size() == state.atlas.window;
    };
    // A toolkit paints views of any shape, but a pass of lighting reads its own and a shadow map.
    if (!is_solid && std::ranges::none_of(state.sampled, is_alike)) return;
    std::erase_if(state.sampled, [&](const SampledTwin& each) {
        if (is_alike(each)) return false;
        const Size shape = each.twin->shape;
        // A corner's axes must not cost the model its view.
        if (is_square(shape) && state.viewport.size().area() * 4 > state.atlas.window.area())
            twins.decline(shape);
        return is_solid || is_square(shape) || !each.twin->left->format().is_color();
    });
}

}  // namespace stereoshim::mono
