#pragma once

#include <cstdint>

#include "shim/sources/span.hpp"

namespace stereoshim::mono {

/// Primitives that follow each other with no change of state. One joins only if it would get the
/// same role by itself, and would teach us nothing new about the scene.
class PrimitiveRun {
public:
    /// For its first primitive, which has been drawn. With no role, all are flat whatever they are.
    PrimitiveRun(std::uint64_t name, DrawState state, std::optional<Role> role)
        : name_(name), state_(std::move(state)), role_(role) {
        state_.sampled.clear();  // Or we would keep those twins alive.
    }

    /// Only the fixed pipeline's state is watched closely enough.
    static bool can_follow(const DrawState& state) {
        return state.footprint && state.shaders.programs.empty();
    }

    [[nodiscard]] std::uint64_t name() const { return name_; }
    [[nodiscard]] Role role() const { return role_.value_or(Role::flat); }
    /// Of all that have joined.
    [[nodiscard]] const std::optional<Footprint>& footprint() const { return joined_; }

    bool admits(const Content& primitive, const Span& span, const Scenes& scenes);
    /// What lies among such solid things is one too, and the depth buffer will tell where it is.
    [[nodiscard]] bool admits_all_within() const {
        return role_ == Role::solid && state_.writes_depth &&
               state_.projection->kind() == Projection::Kind::perspective;
    }

private:
    std::uint64_t name_;
    DrawState state_;
    std::optional<Role> role_;
    std::optional<Footprint> joined_;
};

}  // namespace stereoshim::mono
