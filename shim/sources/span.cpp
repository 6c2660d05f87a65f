#include "shim/sources/span.hpp"

#include <algorithm>
#include <utility>

#include "shim/gl/shaders.hpp"

namespace stereoshim::mono {
namespace {

using Kind = Projection::Kind;

/// Each may make the program wait for the driver.
constexpr int probes_per_frame = 64;

/// Whether it maps the viewport's pixels, or a toolkit's larger points.
bool maps_pixels(const glm::mat4& matrix, Size viewport) {
    const double across = std::abs(matrix[0][0]) * viewport.width / 2.;
    const double up = std::abs(matrix[1][1]) * viewport.height / 2.;
    const double ratio = std::clamp(std::round(across * 4) / 4, 1., 4.);
    return matrix[0][1] == 0 && matrix[2][0] == 0 && std::abs(across - ratio) < 0.01 &&
           std::abs(up - ratio) < 0.01;
}

std::vector<glm::mat4> read_matrices(const LinkedProgram& program) {
    constexpr std::size_t most_matrices = 8;  // More are bones or instances.
    std::vector matrices(std::min(program.matrices().size(), most_matrices), glm::mat4(1));
    for (std::size_t index = 0; index < matrices.size(); ++index)
        gl::GetUniformfv(program.name(), program.matrices()[index].location,
                         &matrices[index][0][0]);
    return matrices;
}

}  // namespace

void Span::start_frame() {
    probes_left_ = probes_per_frame;
    probes_.start_frame();
    is_later_layer_ = false;
    verdicts_.clear();
}

void Span::note_depth_clear(bool is_between_layers) {
    restart();
    is_later_layer_ = is_between_layers;
}

void Span::restart() {
    camera_.reset();
    verdicts_.clear();
    has_relief_ = has_foreign_ = has_depths_ = false;
}

void Span::locate(BoundTarget& bound, const Draw& draw, const Scenes& scenes, DrawState& state) {
    const std::tuple place{bound.is_window(), state.atlas.window, state.viewport};
    if (std::exchange(place_, place) != place) restart();
    const auto& positioner = state.shaders.positioner;
    if (!state.shaders.own_matrices || !positioner || draw.content.kind != Content::Kind::geometry)
        return;

    // A toolkit's interface, or a pass of post-processing.
    if (!state.tests_depth && !camera_ && (!state.sampled.empty() || !state.has_depth_buffer) &&
        !(state.blends && scenes.has_other(state.atlas.window, state.viewport, nullptr))) {
        return;
    }
    Context& context = bound.context();
    KnownState& known = context.known();
    if (known.recall(is_irreplaceable_, KnownState::programs,
                     [&] { return gl::is_lost_once_replaced(positioner->name()); }))
        return;
    state.shifted = positioner->shifted(context.group()->objects(), context.capabilities());
    state.own.can_shift = state.shifted != nullptr;
    if (!state.shifted) return;

    for (const glm::mat4& matrix :
         known.recall(matrices_, KnownState::uniforms | KnownState::programs,
                      [&] { return read_matrices(*positioner); })) {
        state.own.is_in_pixels |= maps_pixels(matrix, state.viewport.size());
        state.own.is_projective |= matrix[0][3] != 0 || matrix[1][3] != 0 || matrix[2][3] != 0;
    }
    if (!recall(draw, state) && probes_left_ > 0) probe(context, draw, state);
    if (state.projection) return;
    const Scene* scene = scenes.find_perspective(state.viewport);
    state.projection = camera_ ? camera_->under(state.depth_use)
                       : scene ? scene->picture.projection.under(state.depth_use)
                               : Projection::unknown(state.depth_use);
}

bool Span::recall(const Draw& draw, DrawState& state) const {
    constexpr int times_to_be_sure = 4;
    constexpr int vertices_of_a_pass = 6;
    const auto found = verdicts_.find(use_of(state));
    if (found == verdicts_.end()) return false;
    const auto [is_solid, has_unit_w, times] = found->second;
    if (is_solid && has_unit_w) {
        // With no w to tell them apart, a model's shader may paint the whole view next.
        const bool is_label = camera_->kind() == Kind::perspective;
        if (is_label || !has_relief_ ||
            draw.vertices.value_or(vertices_of_a_pass + 1) <= vertices_of_a_pass)
            return false;
    } else if (times < times_to_be_sure && (!is_solid || camera_->is_provisional())) {
        return false;
    }
    if (is_solid && measures_by_vertices(state) && probes_left_ > probes_per_frame / 2)
        return false;
    // What tests depth is more likely to be the model than not, so it is always looked at.
    if (!is_solid && state.tests_depth) return false;
    state.own.is_solid = is_solid;
    state.own.has_unit_w = has_unit_w;
    return true;
}

void Span::probe(Context& context, const Draw& draw, DrawState& state) {
    --probes_left_;
    const ProbedVertices probed = probes_.probe(context, state, draw, measures_by_vertices(state));
    if (probed.positions.empty()) return;
    const ClipSample sample{probed.positions, probed.per_primitive};
    state.own.has_unit_w = sample.has_unit_w();
    if (state.own.has_unit_w) {
        state.projection =
            camera_ ? camera_->under(state.depth_use) : Projection::unknown(state.depth_use);
    } else if (camera_ && camera_->kind() == Kind::perspective && !camera_->is_provisional()) {
        state.projection = camera_->under(state.depth_use);
    } else {
        // Two things that face the screen show the perspective as well as one that does not.
        std::vector<glm::vec4> positions = probed.positions;
        if (camera_ && camera_->is_provisional()) positions.push_back(earlier_position_);
        earlier_position_ = positions.front();
        state.projection = Projection::fitted({positions}, state.depth_use);
    }
    state.footprint = state.projection->footprint(sample);
    state.own.has_zero_z =
        std::ranges::all_of(probed.positions, [](const glm::vec4& each) { return each.z == 0; });
}

Surroundings Span::surroundings(const DrawState& state, const Scenes& scenes) const {
    const Scene* scene =
        state.projection ? scenes.find(state.viewport, *state.projection) : nullptr;
    const bool is_located = scene && state.footprint;
    const bool is_shaders_layer = state.shaders.own_matrices && is_later_layer_;
    return {
        .has_scene = scene != nullptr,
        .has_other_scene = scenes.has_other(state.atlas.window, state.viewport, scene),
        .has_relief = (state.shaders.own_matrices && has_relief_) ||
                      (scene && scene->has_relief() && !is_shaders_layer),
        .has_foreign = has_foreign_,
        .is_later_layer = is_later_layer_,
        .scene_is_far_behind = is_located && scene->is_far_behind(state.footprint->depths.farthest),
        .scene_surrounds = is_located && state.own.has_unit_w &&
                           scene->surrounds(state.footprint->depths.middle())};
}

Projection Span::camera_for(const DrawState& state) const {
    const bool joins =
        camera_ && (!state.projection || (state.tests_depth && camera_->kind() == Kind::unknown));
    if (joins) return camera_->under(state.depth_use);
    return state.projection.value_or(Projection::unknown(state.depth_use));
}

void Span::note_role(const DrawState& state, Role role) {
    if (role != Role::flat) {
        // An overlay that has a camera of its own must not displace the model's.
        if (!camera_ || state.tests_depth) camera_ = camera_for(state);
        has_relief_ |= proves_relief(state);
        has_depths_ |= state.writes_depth;
        has_foreign_ |= role == Role::foreign;
    }
    if (!state.shifted || !state.footprint) return;
    Verdict& verdict = verdicts_[use_of(state)];
    const bool is_solid = role != Role::flat;
    verdict = {is_solid, state.own.has_unit_w,
               verdict.is_solid == is_solid ? verdict.times + 1 : 1};
}

Span::Use Span::use_of(const DrawState& state) {
    return {state.shifted, state.tests_depth, state.own.is_in_pixels, state.own.is_projective};
}

}  // namespace stereoshim::mono
