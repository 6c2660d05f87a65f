#pragma once

#include <optional>

#include "shim/sources/draw_state.hpp"
#include "shim/targets/eye_target.hpp"

namespace stereoshim::mono {

/// How the right eye's pass differs from the program's.
struct RightEye {
    std::optional<ClipShift> shift;  ///< For geometry.
    int raster_shift = 0;            ///< For pixels.
    /// Draws in images of its own, at the left eye's coordinates, and copies the result across.
    bool takes_detour = false;
};

/// Issues one draw of the program's, for one eye or both.
class Passes {
public:
    Passes(BoundTarget& bound, const DrawState& state, const Content& content,
           const Command& command)
        : bound_(bound), atlas_(state.atlas), state_(state), content_(content), command_(command) {}

    void draw_left() const;

    /// The program's state ends up as after one pass. False if only the left eye could be drawn.
    [[nodiscard]] bool draw_both(const RightEye& right);

private:
    [[nodiscard]] bool may_spill() const;
    void draw_right(const RightEye& right) const;
    void draw_right_by_detour() const;
    void release_bitmaps() const;

    BoundTarget& bound_;
    EyeAtlas atlas_;
    const DrawState& state_;
    const Content& content_;
    const Command& command_;
};

}  // namespace stereoshim::mono
