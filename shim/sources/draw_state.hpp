#pragma once

#include <optional>

#include "shim/optics/projection.hpp"
#include "shim/targets/eye_target.hpp"
#include "shim/tracking/sampled_twins.hpp"

namespace stereoshim::mono {

/// The program's GL state at one draw, as far as it bears on the right eye.
struct DrawState {
    KnownState::Switches
        switches;  ///< As the program has set them. The rest says what they mean here.
    EyeAtlas atlas;
    Rect viewport;
    Rect area;  ///< The part of the viewport that lies in the window and the scissor box.
    Shaders shaders;
    std::vector<SampledTwin> sampled;
    DepthUse depth_use;
    std::optional<Projection> projection;  ///< Empty with matrices that we cannot use.
    std::optional<Footprint> footprint;
    bool has_depth_buffer = false;
    bool tests_depth = false;
    bool writes_depth = false;
    bool blends = false;
    bool is_lit = false;

    /// What `Span` finds out about a shader with matrices of its own.
    struct OwnMatrices {
        bool can_shift = false;
        bool has_unit_w = false;
        bool has_zero_z = false;
        bool is_in_pixels = false;       ///< One of its matrices is a 2D interface's.
        bool is_projective = false;      ///< One of its matrices has a perspective.
        std::optional<bool> is_solid{};  ///< As the same shader was just before, in the same state.
    };
    OwnMatrices own;
    ShiftedProgram* shifted = nullptr;  ///< Our copy of such a shader, if it can shift.

    /// For a context that is prepared to draw to the target.
    static DrawState read(BoundTarget& bound, const Content& content);

    /// Whether the draw leaves nothing but the colour and depth of its nearest fragments.
    [[nodiscard]] bool is_opaque() const;
};

}  // namespace stereoshim::mono
