#include "shim/sources/mono_source.hpp"

#include <utility>

#include "shim/host/log.hpp"
#include "shim/sources/parallax_check.hpp"
#include "shim/sources/role.hpp"
#include "shim/targets/fan_out.hpp"

namespace stereoshim::mono {
namespace {

/// Each of these copies the viewport several times.
constexpr int detours_per_frame = 32;
constexpr int reprojections_per_picture = 8;

/// A program that waits so long between frames may not draw again by itself.
constexpr std::chrono::milliseconds idle_time(80);

bool is_selecting(BoundTarget& bound) {
    return bound.context().capabilities().fixed_function &&
           gl::integer(GL_RENDER_MODE) != GL_RENDER;
}

/// Empty unless the program draws one colour, which is all that can be reprojected.
std::optional<BufferSet> sole_output(BoundTarget& bound) {
    const std::vector<BufferSet>& outputs = bound.outputs();
    return outputs.size() == 1 && outputs.front() ? std::optional(outputs.front()) : std::nullopt;
}

/// Then the program makes its own stereo, and the halves of each of its buffers are equal.
bool chooses_an_eye(BoundTarget& bound) {
    return bound.target().format().stereo && std::ranges::any_of(bound.outputs(), favours_one_eye);
}

std::array<GLfloat, 4> raster_position() {
    std::array<GLfloat, 4> position{};
    gl::GetFloatv(GL_CURRENT_RASTER_POSITION, position.data());
    return position;
}

int shift_in_pixels(const Picture& picture, double depth) {
    const double share = std::clamp(picture.parallax.at(depth), -1., 1.);
    return std::isfinite(share) ? static_cast<int>(std::lround(share * picture.viewport.width)) : 0;
}

}  // namespace

void MonoSource::draw(BoundTarget& bound, const Content& content, const Command& command) {
    bound.prepare_to_draw(Coverage::partial);
    const EyeAtlas atlas = bound.target().atlas();
    if (!atlas.is_double() || is_selecting(bound))
        return draw_to_selection(bound, content, command);
    if (content.kind == Content::Kind::part_primitive) {
        note_unrepeatable_draw();
        return command();
    }
    start_frame();
    const DrawState state = DrawState::read(bound, atlas, content);
    const Passes passes(bound, atlas, state, content, command);
    std::optional<RightEye> right = plan(bound, state, content);
    if (!right) return passes.draw_left();

    right->takes_detour =
        state.shaders.reads_column && sole_output(bound) && ++detours_ <= detours_per_frame;
    if (!passes.draw_both(*right)) flatten("it has filled the attribute stack");
}

std::optional<RightEye> MonoSource::plan(BoundTarget& bound, const DrawState& state,
                                         const Content& content) {
    if (chooses_an_eye(bound)) return plan_flat(bound, state);
    if (content.kind == Content::Kind::pixels) return plan_pixels(bound, state);
    switch (role_of(state, content, scenes_)) {
        case Role::solid: return plan_solid(bound, state, content);
        case Role::foreign: return plan_foreign(bound, state);
        default: return plan_flat(bound, state);
    }
}

std::optional<RightEye> MonoSource::plan_solid(BoundTarget& bound, const DrawState& state,
                                               const Content& content) {
    Scene& scene = scene_for(bound, state, *state.projection);
    if (proves_relief(state)) scene.note_relief();
    const std::optional<DepthScale>& scale = state.projection->scale();
    const std::optional<BufferSet> buffers = sole_output(bound);
    const bool is_costly = settings_->source == Source::reproject ||
                           (state.shaders.reads_column && detours_ >= detours_per_frame);
    bool is_owed = false;
    if (is_costly && scale && buffers && content.kind == Content::Kind::geometry &&
        !state.area.empty() && state.is_opaque()) {
        // A second reprojection would cost more than it saves.
        const Reprojection::Terms terms{&scene, state.area, *scale, *buffers};
        if (scene.reprojections == 0) owe(bound, terms);
        is_owed = reprojection_.is_owed(terms);
    }
    if (!is_owed) finish_reprojection(bound);
    depth_capture_.note_scene_draw(bound, scene, state, scale);
    if (is_owed) return std::nullopt;
    scene.is_committed = true;
    return RightEye{scene.picture.parallax};
}

std::optional<RightEye> MonoSource::plan_foreign(BoundTarget& bound, const DrawState& state) {
    // What leaves no depth is drawn flat, and the opaque things are later laid over it.
    if (!state.writes_depth || state.area.empty()) return RightEye();

    log_once(
        "the program's shaders have matrices of their own, so the right eye is made from the depth "
        "buffer");
    const Projection projection = Projection::unknown(state.depth_use);
    Scene& scene = scene_for(bound, state, projection);
    const std::vector<BufferSet>& outputs = bound.outputs();
    const Reprojection::Terms terms{
        &scene, intersection(state.viewport, whole(bound.target().atlas().window)),
        *projection.scale(), outputs.empty() ? 0 : outputs.front()};
    if (!reprojection_.is_owed(terms)) {
        scene.reprojections < reprojections_per_picture
            ? owe(bound, terms)
            : flatten(
                  "it alternates too often between overlays and shaders with matrices of their "
                  "own");
    }
    depth_capture_.note_scene_draw(bound, scene, state, projection.scale());
    return std::nullopt;
}

RightEye MonoSource::plan_pixels(BoundTarget& bound, const DrawState& state) {
    const auto [x, y, z, w] = raster_position();
    const auto raster = std::ranges::find_if(
        raster_points_,
        [z = z, w = w](const RasterPoint& each) { return each.z == z && each.w == w; });
    if (raster == raster_points_.end() || !raster->shift) return plan_flat(bound, state);
    finish_reprojection(bound);
    if (state.writes_depth) depth_capture_.note_label();
    return {{}, *raster->shift};
}

RightEye MonoSource::plan_flat(BoundTarget& bound, const DrawState& state) {
    finish_reprojection(bound);
    depth_capture_.note_flat_draw(bound, state);
    return {};
}

void MonoSource::note_raster_position(BoundTarget& bound, const std::optional<Content>& point) {
    constexpr std::size_t most_points = 16;  // As deep as the attribute stack.
    if (!bound.context().capabilities().fixed_function || is_selecting(bound) ||
        !gl::integer(GL_CURRENT_RASTER_POSITION_VALID))
        return;
    start_frame();
    const auto [x, y, z, w] = raster_position();
    RasterPoint raster{z, w, std::nullopt};
    const DrawState state =
        DrawState::read(bound, bound.target().atlas(), point.value_or(Content()));
    const Role role = point ? role_of(state, *point, scenes_) : Role::flat;
    // A program that projects the point itself passes its depth along with the pixel.
    const bool has_window_depth = role == Role::foreign || (!point && z > 0 && z < 1);
    if (role == Role::solid && state.footprint) {
        finish_reprojection(bound);
        Scene& scene = scene_for(bound, state, *state.projection);
        scene.is_committed = true;
        scene.picture.untested.add(state.footprint->depths.nearest);
        raster.shift = shift_in_pixels(scene.picture, state.footprint->depths.nearest);
    } else if (role == Role::solid || has_window_depth) {
        finish_reprojection(bound);
        const auto pixel = [](GLfloat place) {
            return static_cast<int>(std::clamp(place, -1.F, 1e6F));
        };
        const Scene* scene = std::isfinite(x + y) ? scenes_.at({pixel(x), pixel(y)}) : nullptr;
        if (scene && scene->picture.projection.scale()) {
            raster.shift =
                shift_in_pixels(scene->picture, scene->picture.projection.scale()->at(z));
        }
    }
    raster_points_.push_front(raster);
    if (raster_points_.size() > most_points) raster_points_.pop_back();
}

void MonoSource::prepare_to_clear(BoundTarget& bound, const Clearing& clearing) {
    if (!(clearing.buffers & (GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT))) return;
    start_frame();
    finish_reprojection(bound);
    scenes_.note_clear(clearing.area);
    depth_capture_.note_clear(bound, clearing);
    is_flat_ = is_flat_anew_;
}

void MonoSource::prepare_to_copy(BoundTarget& bound, GLbitfield buffers) {
    start_frame();
    finish_reprojection(bound);
    if (buffers & GL_DEPTH_BUFFER_BIT) depth_capture_.note_depth_write(bound);
}

void MonoSource::note_unrepeatable_draw() {
    flatten("one of its primitives spans several display lists");
}

EyePair MonoSource::complete(ImageOps& ops, EyeTarget& target,
                             const std::function<EyePair()>& show_front) {
    if (reprojection_.is_owed() && !reprojection_.draw_right_eye(ops, target, true))
        is_flat_ = true;
    EyePair pair = show_front();
    const EyeAtlas atlas = target.atlas();
    if (!atlas.is_double())
        flatten("its window is over half as wide as the driver's largest image");

    const auto cut_out = [&](const Image& image, int origin) {
        ImageRef eye = pool_.lease(ops, atlas.window, image.format());
        ops.copy(image, whole(atlas.window).moved(origin, 0), *eye, whole(atlas.window));
        return eye;
    };
    const bool is_programs_stereo = pair.left != pair.right;
    const bool is_ours = !is_flat_ && !scenes_.on_show().empty();
    pair.left = cut_out(*pair.left, 0);
    // A program may show a scene that it drew earlier and copied, so the right eye is always ours.
    pair.right = is_flat_ && !is_programs_stereo
                     ? pair.left
                     : cut_out(*pair.right, is_flat_ ? 0 : atlas.right_origin);
    pair.drawn_apart |= is_ours;
    if (is_ours) add_parallax_check(ops, target, pair);

    scenes_.end_frame();
    settings_ = nullptr;
    is_flat_anew_ = false;
    last_frame_ = Clock::now();
    return pair;
}

void MonoSource::add_parallax_check(ImageOps& ops, EyeTarget& target, EyePair& pair) {
    std::vector<ParallaxCheck::Subject> subjects;
    for (const Scene* scene : scenes_.on_show()) {
        subjects.push_back({scene->picture, scene->findings(), {}});
        depth_capture_.complete(ops, target, *scene, subjects.back().picture);
    }
    const auto check =
        std::make_shared<ParallaxCheck>(std::move(subjects), pair, depth_capture_.bare_colors());
    pair.report = check->report();
    pair.follow_up = check;
}

void MonoSource::start_frame() {
    if (settings_) return;
    settings_ = live_settings_->current();
    detours_ = 0;
    const bool is_automatic = !settings_->separation || !settings_->convergence;
    depth_capture_.start_frame(
        is_automatic && (Clock::now() - last_frame_ > idle_time || scenes_.awaits_repaint()));
}

Scene& MonoSource::scene_for(const BoundTarget& bound, const DrawState& state,
                             const Projection& projection) {
    // A small viewport gets more of its own width, or it would have hardly any depth.
    constexpr double widest_span = 0.042;
    const double windows = static_cast<double>(bound.target().atlas().window.width) /
                           std::max(state.viewport.width, 1);
    DepthSettings wanted{settings_->separation, settings_->convergence,
                         std::min(comfortable_span * windows, widest_span)};
    if (wanted.separation) *wanted.separation /= 100;
    return scenes_.take(state.viewport, projection, wanted, state.footprint);
}

void MonoSource::owe(BoundTarget& bound, const Reprojection::Terms& terms) {
    finish_reprojection(bound);
    bound.work([&](ImageOps& ops) {
        reprojection_.owe(ops, bound.target(), terms, depth_capture_.cleared());
    });
}

void MonoSource::finish_reprojection(BoundTarget& bound) {
    if (!reprojection_.is_owed()) return;
    bound.work([&](ImageOps& ops) {
        if (!reprojection_.draw_right_eye(ops, bound.target(), false)) is_flat_ = true;
    });
}

void MonoSource::flatten(const char* reason) {
    if (!is_flat_) log_once(std::string("showing the program's picture flat, because ") + reason);
    is_flat_ = is_flat_anew_ = true;
}

}  // namespace stereoshim::mono
