#pragma once

#include <optional>

#include "shim/sources/scene.hpp"
#include "shim/targets/eye_target.hpp"

namespace stereoshim::mono {

/// Keeps account of draws that have gone to the left eye alone, and makes up for them in the right.
class Reprojection {
public:
    /// Draws with the same terms can be made up for at once.
    struct Terms {
        Scene* scene = nullptr;
        Rect area;
        DepthScale scale;
        BufferSet buffers = 0;
    };

    [[nodiscard]] bool is_owed() const { return owed_.has_value(); }
    [[nodiscard]] bool is_owed(const Terms& terms) const;

    /// Call before the first such draw. `cleared` is what the depth buffer holds, if that is known.
    void owe(ImageOps& ops, EyeTarget& target, const Terms& terms,
             std::optional<DepthWord> cleared);

    /// Call before the right eye gets anything else. False if the window has shrunk meanwhile.
    bool draw_right_eye(ImageOps& ops, EyeTarget& target, bool is_last_of_frame);

private:
    std::optional<Terms> owed_;
    Layer layer_;  ///< These two are kept for their memory.
    Backdrop backdrop_;
};

}  // namespace stereoshim::mono
