#pragma once

#include <optional>

#include "shim/sources/scene.hpp"
#include "shim/sources/shader_warp.hpp"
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
    void choose_parallax(ImageOps& ops, Scene& scene, const DepthProbe& layer);
    void warp_in_memory(ImageOps& ops, const DepthProbe& layer, const Parallax& in_pixels,
                        const WarpImages& images, bool writes_depth);

    std::optional<Terms> owed_;
    DepthProbe before_;  ///< It lacks the depths after.
    ImagePool pool_;
    std::optional<ShaderWarp> shader_;
    Layer layer_;  ///< These two are kept for their memory.
    Backdrop backdrop_;
};

}  // namespace stereoshim::mono
