#include "shim/targets/eye_atlas.hpp"

namespace stereoshim {

EyeAtlas EyeAtlas::doubled(Size window, int max_width) {
    constexpr int widest_spill = 128;  // Half of the largest point that overhangs a viewport.
    constexpr int pattern = 64;        // Stipples and dithering fall alike in both eyes.
    const int origin = (window.width + widest_spill + pattern - 1) / pattern * pattern;
    return {window, origin + window.width <= max_width ? origin : 0};
}

std::vector<int> EyeAtlas::origins() const {
    return is_double() ? std::vector{0, right_origin} : std::vector{0};
}

void EyeAtlas::confine(gl::BorrowedState& state, const gl::Capabilities& capabilities, int origin,
                       const gl::ScissorState& programs) const {
    state.scissor(capabilities, programs.within(window).moved(origin, 0), programs);
}

}  // namespace stereoshim
