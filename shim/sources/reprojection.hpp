#pragma once

#include <optional>

#include "shim/buffers/context.hpp"
#include "shim/sources/scene.hpp"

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

    explicit Reprojection(StandIn& stand_in) : stand_in_(stand_in) {}

    [[nodiscard]] bool is_owed() const { return owed_.has_value(); }
    [[nodiscard]] bool is_owed(const Terms& terms) const;

    /// Call before the first such draw. `cleared` is what the depth buffer holds, if that is known.
    void owe(Workbench& bench, const Terms& terms, std::optional<DepthWord> cleared);

    /// Call before the right eye gets anything else. False if the window has shrunk meanwhile.
    bool settle(Workbench& bench, bool is_last_of_frame);

private:
    StandIn& stand_in_;
    std::optional<Terms> owed_;
    Layer layer_;  ///< These two are kept for their memory.
    Backdrop backdrop_;
};

}  // namespace stereoshim::mono
