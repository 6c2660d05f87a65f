#include "shim/sources/mono_source.hpp"

#include <algorithm>
#include <utility>

#include "shim/host/advice.hpp"
#include "shim/host/log.hpp"
#include "shim/sources/parallax_check.hpp"
#include "shim/sources/repaint_at_pause.hpp"
#include "shim/sources/rewarp.hpp"
#include "shim/sources/views.hpp"
#include "shim/targets/fan_out.hpp"

namespace stereoshim::mono {
namespace {

/// Each of these copies the viewport several times.
constexpr int detours_per_frame = 32;
constexpr int reprojections_per_picture = 8;

/// A program that waits so long between frames may not draw again by itself.
constexpr std::chrono::milliseconds idle_time(80);

/// Empty unless the program draws one colour, which is all that can be reprojected.
std::optional<BufferSet> sole_output(BoundTarget& bound) {
    const std::vector<BufferSet>& outputs = bound.outputs();
    return outputs.size() == 1 && outputs.front() ? std::optional(outputs.front()) : std::nullopt;
}

bool selects_right_alone(BoundTarget& bound) {
    return bound.is_window() && std::ranges::any_of(bound.outputs(), [](BufferSet buffers) {
               return (buffers & right_buffers) && !(buffers & left_buffers);
           });
}

std::vector<TwinRef> twins_of(const std::vector<SampledTwin>& sampled) {
    std::vector<TwinRef> twins(sampled.size());
    std::ranges::transform(sampled, twins.begin(), &SampledTwin::twin);
    return twins;
}

int shift_in_pixels(const Picture& picture, double depth) {
    const double share = std::clamp(picture.parallax.at(depth), -1., 1.);
    return std::isfinite(share) ? static_cast<int>(std::lround(share * picture.viewport.width)) : 0;
}

}  // namespace

void MonoSource::draw(BoundTarget& bound, const Draw& draw) {
    if (bound.is_window()) bound.prepare_to_draw(Coverage::partial);
    if ((bound.is_window() && !bound.has_right_eye()) || bound.context().is_selecting() ||
        bound.context().switches().discards)
        return draw_to_selection(bound, draw.content, draw.command);
    touch(bound);
    has_given_way_ |= is_automatic() && selects_right_alone(bound);
    if (draw.content.kind == Content::Kind::part_primitive) {
        note_unrepeatable_draw();
        bound.prepare_to_draw(Coverage::partial);
        return draw.command();
    }

    DrawState state = DrawState::read(bound, draw.content);
    const bool is_pixels = draw.content.kind == Content::Kind::pixels;
    const bool is_ours = !chooses_an_eye(bound) && may_be_view(bound, state);
    Role role = Role::flat;
    if (run_ && run_->name() == draw.run) {
        role = run_->role();
        state.footprint = run_->footprint();
    } else if (is_ours && !is_pixels) {
        role = find_role(bound, state, draw);
    }
    if (draw.run && PrimitiveRun::can_follow(state))
        run_.emplace(draw.run, state,
                     is_ours && is_view(bound, state) ? std::optional(role) : std::nullopt);

    std::optional<RightEye> right = plan(bound, state, draw.content, role, is_ours && is_pixels);
    Passes passes(bound, state, draw.content, draw.command);
    if (!right || !bound.has_right_eye()) return passes.draw_left();
    right->takes_detour = state.shaders.reads_column && state.atlas.is_double() &&
                          sole_output(bound) && ++detours_ <= detours_per_frame;
    if (!passes.draw_both(*right)) flatten("it has filled the attribute stack");
    if (bound.context().capabilities().software) flushes_.note(draw);
}

Admission MonoSource::admit_to_run(std::uint64_t run, const Content& primitive) {
    if (!run_ || run_->name() != run || !run_->admits(primitive, span_, scenes_))
        return Admission::refused;
    return run_->admits_all_within() ? Admission::granted_to_all_within : Admission::granted;
}

std::optional<RightEye> MonoSource::plan(BoundTarget& bound, DrawState& state,
                                         const Content& content, Role role, bool may_be_label) {
    sample_only_views(bound.context().group()->twins(), state, role != Role::flat);

    const bool needs_right_eye =
        role != Role::flat || !state.sampled.empty() || bound.has_right_eye();
    if (!needs_right_eye || !bound.split_eyes(state.viewport.size())) {
        plan_flat(bound, state);
        return std::nullopt;
    }
    if (role == Role::solid) return plan_solid(bound, state, content);
    if (role == Role::foreign) return plan_foreign(bound, state);
    if (const auto shift = may_be_label ? raster_points_.shift_of_current() : std::nullopt) {
        finish_reprojection(bound);
        if (state.writes_depth) unfinished(bound).depth_capture.note_label();
        return RightEye{{}, *shift};
    }
    if (!state.sampled.empty()) {
        const std::vector<TwinRef> twins = twins_of(state.sampled);
        bound.is_window() ? prepare_to_paint(bound, twins)
                          : sampled_offscreen_.add(pictures_in(twins));
    }
    return plan_flat(bound, state);
}

Role MonoSource::find_role(BoundTarget& bound, DrawState& state, const Draw& draw) {
    span_.locate(bound, draw, scenes_, state);
    const Role role = is_view(bound, state)
                          ? role_of(state, draw.content, span_.surroundings(state, scenes_))
                          : Role::flat;
    span_.note_role(state, role);
    return role;
}

/// A view has a depth buffer, though some of its passes may do without.
bool MonoSource::is_view(const BoundTarget& bound, const DrawState& state) const {
    return bound.is_window() || state.has_depth_buffer ||
           span_.surroundings(state, scenes_).has_scene;
}

std::optional<RightEye> MonoSource::plan_solid(BoundTarget& bound, const DrawState& state,
                                               const Content& content) {
    const Projection camera = span_.camera_for(state);
    Scene& scene = scene_for(bound, state, camera);
    if (proves_relief(state)) scene.note_relief();
    auto& [depth_capture, reprojection, is_touched] = unfinished(bound);

    const std::optional<DepthScale>& scale = camera.scale();
    const std::optional<BufferSet> buffers = sole_output(bound);
    const bool lacks_detour =
        state.shaders.reads_column && bound.is_window() && detours_ >= detours_per_frame;
    bool is_owed = false;
    if ((settings_->source == Source::reproject || lacks_detour) && scale &&
        !camera.is_provisional() && buffers && content.kind == Content::Kind::geometry &&
        !state.area.empty() && state.is_opaque() && bound.can_reproject()) {
        // A second reprojection would cost more than it saves.
        const Reprojection::Terms terms{&scene, state.area, *scale, *buffers};
        if (scene.reprojections == 0) owe(bound, terms);
        is_owed = reprojection.is_owed(terms);
    }
    if (!is_owed) finish_reprojection(bound);
    depth_capture.note_scene_draw(bound, scene, state, scale);
    if (is_owed) return std::nullopt;

    scene.is_committed = true;
    const Parallax& parallax = scene.picture.parallax;
    return RightEye{state.own.has_unit_w ? camera.shift_by_z_for(parallax)
                                         : camera.shift_for(parallax)};
}

std::optional<RightEye> MonoSource::plan_foreign(BoundTarget& bound, const DrawState& state) {
    // What leaves no depth is drawn flat, and the opaque things are later laid over it.
    if (!state.writes_depth || state.area.empty()) return RightEye();
    const Projection camera = span_.camera_for(state);
    const bool has_several_outputs = !bound.is_window() && bound.outputs().size() > 1;
    if (!camera.scale() || !bound.can_reproject() || has_several_outputs)
        return plan_flat(bound, state);
    log_once(
        "a shader of the program's cannot be given a second camera, so its right eye is made from "
        "the depth buffer");

    Scene& scene = scene_for(bound, state, camera);
    const std::vector<BufferSet>& outputs = bound.outputs();
    const Reprojection::Terms terms{&scene, intersection(state.viewport, whole(state.atlas.window)),
                                    *camera.scale(), outputs.empty() ? 0 : outputs.front()};
    if (!unfinished(bound).reprojection.is_owed(terms)) {
        scene.reprojections < reprojections_per_picture
            ? owe(bound, terms)
            : flatten(
                  "it alternates too often between overlays and shaders that cannot be given a "
                  "second camera");
    }
    unfinished(bound).depth_capture.note_scene_draw(bound, scene, state, camera.scale());
    return std::nullopt;
}

RightEye MonoSource::plan_flat(BoundTarget& bound, const DrawState& state) {
    finish_reprojection(bound);
    unfinished(bound).depth_capture.note_flat_draw(bound, state);
    return {};
}

void MonoSource::note_raster_position(BoundTarget& bound, const std::optional<Content>& point) {
    if (!bound.context().capabilities().fixed_function || bound.context().is_selecting() ||
        !gl::integer(GL_CURRENT_RASTER_POSITION_VALID))
        return;
    touch(bound);
    const auto [x, y, z, w] = raster_position();
    const DrawState state = DrawState::read(bound, point.value_or(Content()));
    const Role role = point && may_be_view(bound, state)
                          ? role_of(state, *point, span_.surroundings(state, scenes_))
                          : Role::flat;
    // A program that projects the point itself passes its depth along with the pixel.
    const bool has_window_depth = role == Role::foreign || (!point && z > 0 && z < 1);
    const bool has_own_camera = role == Role::solid && state.footprint &&
                                span_.camera_for(state).kind() == state.projection->kind();

    std::optional<int> shift;
    if (has_own_camera && bound.split_eyes(state.viewport.size())) {
        finish_reprojection(bound);
        Scene& scene = scene_for(bound, state, *state.projection);
        scene.is_committed = true;
        scene.picture.untested.add(state.footprint->depths.nearest);
        shift = shift_in_pixels(scene.picture, state.footprint->depths.nearest);
    } else if (role == Role::solid || has_window_depth) {
        finish_reprojection(bound);
        const auto pixel = [](GLfloat place) {
            return static_cast<int>(std::clamp(place, -1.F, 1e6F));
        };
        const Scene* scene = std::isfinite(x + y) ? scenes_.at({pixel(x), pixel(y)}) : nullptr;
        if (scene && scene->picture.projection.scale())
            shift = shift_in_pixels(scene->picture, scene->picture.projection.scale()->at(z));
    }
    raster_points_.note_current(shift);
}

void MonoSource::prepare_to_clear(BoundTarget& bound, const Clearing& clearing) {
    if (!(clearing.buffers & (GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT))) return;
    touch(bound);
    finish_reprojection(bound);
    scenes_.note_clear(clearing.area, bound.is_window());
    unfinished(bound).depth_capture.note_clear(bound, clearing);
    const bool of_color = clearing.buffers & GL_COLOR_BUFFER_BIT;
    if (clearing.buffers & GL_DEPTH_BUFFER_BIT)
        span_.note_depth_clear(!of_color && scenes_.frame_has_scene());
    if (!bound.is_window()) return;
    has_cleared_right_ |= of_color && selects_right_alone(bound);
    if (of_color && !has_painted_) painted_ = {};
    is_flat_ = is_flat_anew_;
}

void MonoSource::prepare_to_copy(BoundTarget& bound, GLbitfield buffers) {
    touch(bound);
    has_given_way_ |= is_automatic() && selects_right_alone(bound);
    finish_reprojection(bound);
    if (buffers & GL_DEPTH_BUFFER_BIT) unfinished(bound).depth_capture.note_depth_write(bound);
}

void MonoSource::note_unrepeatable_draw() {
    flatten("one of its primitives spans several display lists");
}

void MonoSource::prepare_to_paint(BoundTarget& window, const std::vector<TwinRef>& twins) {
    touch(window);
    if (!std::exchange(has_painted_, true) && !painted_.all.empty()) {
        painted_ = {};
        is_flat_ = is_flat_anew_;
    }
    work_on_twins(window.context(), [&](ImageOps& ops) {
        for (const TwinRef& twin : twins) bring_up_to_date(ops, *twin, *settings_);
    });
    painted_.add(pictures_in(twins));
}

PictureSet MonoSource::prepare_to_copy_from(BoundTarget& window) {
    finish_reprojection(window);
    PictureSet pictures = painted_;
    for (const Scene* scene : scenes_.in_window()) {
        Picture copied = scene->picture;
        copied.is_offscreen = true;
        copied.is_incomplete = is_flat_;
        pictures.add(copied);
    }
    pictures.note_displacement();
    return pictures;
}

void MonoSource::settle(ProgramFramebuffer& framebuffer) {
    if (!offscreen_.is_touched) return;
    finish_reprojection(framebuffer);
    offscreen_.depth_capture.note_depth_write(framebuffer);
    offscreen_.is_touched = false;

    PictureSet pictures = std::exchange(sampled_offscreen_, {});
    // A pass of colour may lie on the depths of an earlier one.
    if (!drawn_offscreen_.empty())
        pictures.add(pictures_in(framebuffer.twins(GL_DEPTH_BUFFER_BIT)));
    for (Scene* scene : std::exchange(drawn_offscreen_, {})) {
        Picture picture = scene->picture;
        picture.probes = std::exchange(scene->offscreen_probes, {});
        pictures.add(picture);
    }
    add_pictures(framebuffer.twins(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT), pictures);
}

void MonoSource::note_release() {
    if (settings_ && !window_.is_touched) end_frame();
}

EyePair MonoSource::complete(ImageOps& ops, EyeTarget& target,
                             const std::function<EyePair()>& show_front) {
    if (window_.reprojection.is_owed() && !window_.reprojection.draw_right_eye(ops, target, true))
        is_flat_ = true;
    EyePair pair = show_front();
    const EyeAtlas atlas = target.atlas();
    if (!atlas.is_double())
        flatten("its window is over half as wide as the driver's largest image");
    std::vector<Picture> pictures = pictures_on_show(ops, target);
    const bool is_flat =
        is_flat_ || !atlas.is_double() || std::ranges::any_of(pictures, &Picture::is_incomplete);

    const auto eye_in = [&](const ImageRef& image, int origin) {
        return atlas.is_double() ? std::make_shared<Image>(image, origin, atlas.window) : image;
    };
    if (is_automatic()) {
        // A program whose stereo is off may still draw to its left buffer alone, or clear the
        // right.
        pair.drawn_apart =
            has_given_way_ || (has_cleared_right_ && pictures.empty() && !has_painted_);
        if (pair.drawn_apart) {
            pair.left = eye_in(pair.left, 0);
            pair.right = eye_in(pair.right, 0);
            end_frame();
            return pair;
        }
        pair.right = pair.left;
    }
    const bool is_programs_stereo = pair.left != pair.right;
    pair.left = eye_in(pair.left, 0);
    // A program may show a scene that it drew earlier and copied, so the right eye is always ours.
    pair.right = is_flat && !is_programs_stereo
                     ? pair.left
                     : eye_in(pair.right, is_flat ? 0 : atlas.right_origin);
    pair.drawn_apart |= !is_flat && (!pictures.empty() || has_painted_);
    if (!is_flat && !pictures.empty()) {
        const auto check = std::make_shared<ParallaxCheck>(
            std::move(pictures), pair, window_.depth_capture.bare_colors(), samples_);
        pair.report = check->report();
        pair.follow_up = check;
    }
    if (span_.has_lagged() && settings_)
        pair.follow_up = std::make_shared<RepaintAtPause>(pair.follow_up);
    end_frame();
    return pair;
}

std::vector<Picture> MonoSource::pictures_on_show(ImageOps& ops, EyeTarget& target) {
    PictureSet pictures;
    for (const Scene* scene : scenes_.in_window()) {
        Picture picture = scene->picture;
        window_.depth_capture.complete(ops, target, *scene, picture, is_passing_);
        pictures.add(picture);
    }
    for (const Picture& picture : painted_.all) picture.findings->shown = picture.serial;
    pictures.add(painted_);
    return std::move(pictures.all);
}

/// Then the program makes its own stereo, and the halves of each of its buffers are equal.
bool MonoSource::chooses_an_eye(BoundTarget& bound) const {
    if (is_automatic()) return has_given_way_;
    return bound.target().format().stereo && std::ranges::any_of(bound.outputs(), favours_one_eye);
}

/// Comes before each command in a target, and starts a frame if none is under way.
void MonoSource::touch(const BoundTarget& bound) {
    // A context that has no window never swaps.
    if (!bound.is_window() && !offscreen_.is_touched && !window_.is_touched &&
        scenes_.frame_was_shown())
        end_frame();
    unfinished(bound).is_touched = true;
    if (settings_) return;

    settings_ = live_settings_->current();
    detours_ = 0;
    span_.start_frame();
    flushes_ = {};
    const bool is_fitted = !settings_->separation || !settings_->convergence;
    const bool is_thorough =
        is_fitted && (Clock::now() - last_frame_ > idle_time || scenes_.awaits_repaint());
    window_.depth_capture.start_frame(is_thorough);
    offscreen_.depth_capture.start_frame(is_thorough);
}

void MonoSource::end_frame() {
    scenes_.end_frame();
    run_.reset();
    settings_ = nullptr;
    window_.is_touched = has_painted_ = has_cleared_right_ = is_flat_anew_ = is_passing_ = false;
    last_frame_ = Clock::now();
}

Scene& MonoSource::scene_for(const BoundTarget& bound, const DrawState& state,
                             const Projection& camera) {
    const bool is_cameras = state.projection && state.projection->kind() == camera.kind();
    Scene& scene = scenes_.take(state.viewport, camera,
                                wanted_for(*settings_, state.atlas.window, state.viewport),
                                is_cameras ? state.footprint : std::nullopt);
    scene.picture.target = state.atlas.window;
    (bound.is_window() ? scene.picture.is_in_window : scene.picture.is_offscreen) = true;
    if (!bound.is_window() && std::ranges::count(drawn_offscreen_, &scene) == 0)
        drawn_offscreen_.push_back(&scene);
    return scene;
}

void MonoSource::owe(BoundTarget& bound, const Reprojection::Terms& terms) {
    finish_reprojection(bound);
    Unfinished& target = unfinished(bound);
    bound.work([&](ImageOps& ops) {
        target.reprojection.owe(ops, bound.target(), terms, target.depth_capture.cleared());
    });
}

void MonoSource::finish_reprojection(BoundTarget& bound) {
    Reprojection& reprojection = unfinished(bound).reprojection;
    if (!reprojection.is_owed()) return;
    bound.work([&](ImageOps& ops) {
        if (!reprojection.draw_right_eye(ops, bound.target(), false)) note_incomplete_right_eye();
    });
}

void MonoSource::flatten(const char* reason) {
    if (!is_flat_)
        advice::note_flat_picture(std::string("showing the program's picture flat, because ") +
                                  reason);
    note_incomplete_right_eye();
    is_flat_anew_ = is_flat_;
}

void MonoSource::note_incomplete_right_eye() {
    for (Scene* scene : drawn_offscreen_) scene->picture.is_incomplete = true;
    is_flat_ |= drawn_offscreen_.empty();
}

}  // namespace stereoshim::mono
