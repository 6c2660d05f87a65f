#include "shim/tracking/known_state.hpp"

#include <algorithm>
#include <atomic>
#include <bit>

#include <glm/gtc/type_ptr.hpp>

namespace stereoshim {
namespace {

KnownState::Switches ask_for_switches(const gl::Capabilities& capabilities) {
    KnownState::Switches now;
    gl::GetFloatv(GL_VIEWPORT, now.viewport.data());
    gl::GetFloatv(GL_DEPTH_RANGE, now.depth_range.data());
    now.scissor = gl::ScissorState::current();
    now.clear_depth = gl::number(GL_DEPTH_CLEAR_VALUE);
    now.depth_function = gl::integer(GL_DEPTH_FUNC);
    now.depth_is_from_zero =
        capabilities.clip_control && gl::integer(GL_CLIP_DEPTH_MODE) == GL_ZERO_TO_ONE;
    now.tests_depth = gl::IsEnabled(GL_DEPTH_TEST);
    now.writes_depth = now.tests_depth && gl::integer(GL_DEPTH_WRITEMASK);
    now.blends = gl::IsEnabled(GL_BLEND);
    const auto [red, green, blue, alpha] = gl::four_integers(GL_COLOR_WRITEMASK);
    now.replaces_colors = red && green && blue && !gl::IsEnabled(GL_STENCIL_TEST) &&
                          (capabilities.is_es || !gl::IsEnabled(GL_COLOR_LOGIC_OP));
    now.is_lit = capabilities.fixed_function && gl::IsEnabled(GL_LIGHTING);
    now.discards = capabilities.transform_feedback && gl::IsEnabled(GL_RASTERIZER_DISCARD);
    now.feeds_back = capabilities.pausable_feedback && gl::integer(GL_TRANSFORM_FEEDBACK_ACTIVE);
    return now;
}

}  // namespace

std::uint64_t KnownState::first_time() {
    static std::atomic<std::uint32_t> contexts = 0;
    return std::uint64_t{++contexts} << 44;
}

void KnownState::forget(unsigned kinds) {
    if (kinds & current_matrix) {
        const bool knows_mode =
            !(kinds & matrix_mode) && matrix_mode_.given_at == last_change_of(matrix_mode);
        kinds |= knows_mode && matrix_mode_.value == GL_MODELVIEW ? modelview_matrix : matrices;
    }
    ++changes_;
    for (kinds &= (1 << kind_count) - 1; kinds; kinds &= kinds - 1)
        changed_at_[std::countr_zero(kinds)] = changes_;
}

std::uint64_t KnownState::last_change_of(unsigned kinds) const {
    std::uint64_t last = 0;
    for (; kinds; kinds &= kinds - 1) last = std::max(last, changed_at_[std::countr_zero(kinds)]);
    return start_ + last;
}

const KnownState::Switches& KnownState::all_switches(const gl::Capabilities& capabilities) {
    return recall(switches_, switches, [&] { return ask_for_switches(capabilities); });
}

const glm::mat4& KnownState::matrix(Kind which) {
    const bool is_modelview = which == modelview_matrix;
    return recall(matrices_[is_modelview], which, [=] {
        glm::mat4 values(1);
        gl::GetFloatv(is_modelview ? GL_MODELVIEW_MATRIX : GL_PROJECTION_MATRIX,
                      glm::value_ptr(values));
        return values;
    });
}

GLenum KnownState::mode_of_matrices() { return recall(matrix_mode_, matrix_mode, gl::matrix_mode); }

bool KnownState::is_selecting(const gl::Capabilities& capabilities) {
    return recall(is_selecting_, render_mode, [&] {
        return capabilities.fixed_function && gl::integer(GL_RENDER_MODE) != GL_RENDER;
    });
}

const Shaders& KnownState::shaders(ShaderTable& table, const gl::Capabilities& capabilities) {
    // Programs in assembly language are switched on and off.
    return recall(shaders_, programs | (capabilities.assembly_programs ? switches : 0U),
                  [&] { return table.current(capabilities); });
}

}  // namespace stereoshim
