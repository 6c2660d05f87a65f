#pragma once

#include <optional>

#include "shim/optics/projection.hpp"
#include "shim/targets/eye_target.hpp"

namespace stereoshim::mono {

/// The program's GL state at one draw, as far as it bears on the right eye.
struct DrawState {
    Rect viewport;
    Rect area;  ///< The part of the viewport that lies in the window and the scissor box.
    ShaderTraits shaders;
    DepthUse depth_use;
    std::optional<Projection> projection;  ///< Empty with matrices that we cannot use.
    std::optional<Footprint> footprint;
    bool scissors = false;
    bool tests_depth = false;
    bool writes_depth = false;
    bool blends = false;
    bool is_lit = false;

    /// For a context that is prepared to draw to its stand-in.
    static DrawState read(BoundTarget& bound, const EyeAtlas& atlas, const Content& content);

    /// Whether the draw leaves nothing but the colour and depth of its nearest fragments.
    [[nodiscard]] bool is_opaque() const;
};

}  // namespace stereoshim::mono
