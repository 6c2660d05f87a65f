#include "shim/sources/mono_source.hpp"

#include <utility>

#include "shim/buffers/fan_out.hpp"
#include "shim/host/host_settings.hpp"
#include "shim/host/log.hpp"
#include "shim/sources/review.hpp"
#include "shim/sources/role.hpp"

namespace stereoshim::mono {
namespace {

/// Each of these copies the viewport several times.
constexpr int detours_per_frame = 32;
constexpr int reprojections_per_picture = 8;

/// A program that waits so long between frames may not draw again by itself.
constexpr std::chrono::milliseconds idle_time(80);

bool is_selecting(Context& context) {
    return context.capabilities().fixed_function && gl::integer(GL_RENDER_MODE) != GL_RENDER;
}

/// Empty unless the program draws one colour, which is all that can be reprojected.
std::optional<BufferSet> sole_output(Context& context) {
    const std::vector<BufferSet>& outputs = context.framebuffer().draw_selection().outputs;
    return outputs.size() == 1 && outputs.front() ? std::optional(outputs.front()) : std::nullopt;
}

/// Then the program makes its own stereo, and the halves of each of its buffers are equal.
bool chooses_an_eye(Context& context) {
    const DefaultFramebuffer& framebuffer = context.framebuffer();
    return framebuffer.draw().stand_in()->format().stereo &&
           std::ranges::any_of(framebuffer.draw_selection().outputs, favours_one_eye);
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

void MonoSource::draw(Context& context, const Content& content, const Command& command) {
    context.prepare_to_draw();
    const Spread spread = stand_in_.spread();
    if (!spread.is_double() || is_selecting(context))
        return draw_to_selection(context, content, command);
    if (content.kind == Content::Kind::part_primitive) {
        note_unrepeatable_draw();
        return command();
    }
    start_frame();
    const DrawState state = DrawState::read(context, spread, content);
    const Passes passes(context, spread, state, content, command);
    std::optional<RightEye> right = plan(context, state, content);
    if (!right) return passes.draw_left();

    right->takes_detour =
        state.shaders.reads_column && sole_output(context) && ++detours_ <= detours_per_frame;
    if (!passes.draw_both(*right)) flatten("it has filled the attribute stack");
}

std::optional<RightEye> MonoSource::plan(Context& context, const DrawState& state,
                                         const Content& content) {
    if (chooses_an_eye(context)) return plan_flat(context, state);
    if (content.kind == Content::Kind::pixels) return plan_pixels(context, state);
    switch (role_of(state, content, scenes_)) {
        case Role::solid: return plan_solid(context, state, content);
        case Role::foreign: return plan_foreign(context, state);
        default: return plan_flat(context, state);
    }
}

std::optional<RightEye> MonoSource::plan_solid(Context& context, const DrawState& state,
                                               const Content& content) {
    Scene& scene = scene_for(state, *state.projection);
    if (proves_relief(state)) scene.note_relief();
    const std::optional<DepthScale>& scale = state.projection->scale();
    const std::optional<BufferSet> buffers = sole_output(context);
    const bool is_costly = settings_->source == Source::reproject ||
                           (state.shaders.reads_column && detours_ >= detours_per_frame);
    bool is_owed = false;
    if (is_costly && scale && buffers && content.kind == Content::Kind::geometry &&
        !state.area.empty() && state.is_opaque()) {
        // A second reprojection would cost more than it saves.
        const Reprojection::Terms terms{&scene, state.area, *scale, *buffers};
        if (scene.reprojections == 0) owe(context, terms);
        is_owed = reprojection_.is_owed(terms);
    }
    if (!is_owed) settle(context);
    survey_.note_scene_draw(context, scene, state, scale);
    if (is_owed) return std::nullopt;
    scene.is_committed = true;
    return RightEye{scene.picture.parallax};
}

std::optional<RightEye> MonoSource::plan_foreign(Context& context, const DrawState& state) {
    // What leaves no depth is drawn flat, and the opaque things are later laid over it.
    if (!state.writes_depth || state.area.empty()) return RightEye();

    log_once(
        "the program's shaders have matrices of their own, so the right eye is made from the depth "
        "buffer");
    const Projection projection = Projection::unknown(state.depth_use);
    Scene& scene = scene_for(state, projection);
    const std::vector<BufferSet>& outputs = context.framebuffer().draw_selection().outputs;
    const Reprojection::Terms terms{&scene,
                                    intersection(state.viewport, whole(stand_in_.spread().window)),
                                    *projection.scale(), outputs.empty() ? 0 : outputs.front()};
    if (!reprojection_.is_owed(terms)) {
        scene.reprojections < reprojections_per_picture
            ? owe(context, terms)
            : flatten(
                  "it alternates too often between overlays and shaders with matrices of their "
                  "own");
    }
    survey_.note_scene_draw(context, scene, state, projection.scale());
    return std::nullopt;
}

RightEye MonoSource::plan_pixels(Context& context, const DrawState& state) {
    const auto [x, y, z, w] = raster_position();
    const auto anchor = std::ranges::find_if(
        anchors_, [z = z, w = w](const Anchor& each) { return each.z == z && each.w == w; });
    if (anchor == anchors_.end() || !anchor->shift) return plan_flat(context, state);
    settle(context);
    if (state.writes_depth) survey_.note_label();
    return {{}, *anchor->shift};
}

RightEye MonoSource::plan_flat(Context& context, const DrawState& state) {
    settle(context);
    survey_.note_flat_draw(context, state);
    return {};
}

void MonoSource::note_raster_position(Context& context, const std::optional<Content>& point) {
    constexpr std::size_t most_anchors = 16;  // As deep as the attribute stack.
    if (!context.capabilities().fixed_function || is_selecting(context) ||
        !gl::integer(GL_CURRENT_RASTER_POSITION_VALID))
        return;
    start_frame();
    const auto [x, y, z, w] = raster_position();
    Anchor anchor{z, w, std::nullopt};
    const DrawState state = DrawState::read(context, stand_in_.spread(), point.value_or(Content()));
    const Role role = point ? role_of(state, *point, scenes_) : Role::flat;
    // A program that projects the anchor itself passes its depth along with the pixel.
    const bool has_window_depth = role == Role::foreign || (!point && z > 0 && z < 1);
    if (role == Role::solid && state.footprint) {
        settle(context);
        Scene& scene = scene_for(state, *state.projection);
        scene.is_committed = true;
        scene.picture.untested.add(state.footprint->depths.nearest);
        anchor.shift = shift_in_pixels(scene.picture, state.footprint->depths.nearest);
    } else if (role == Role::solid || has_window_depth) {
        settle(context);
        const auto pixel = [](GLfloat place) {
            return static_cast<int>(std::clamp(place, -1.F, 1e6F));
        };
        const Scene* scene = std::isfinite(x + y) ? scenes_.at({pixel(x), pixel(y)}) : nullptr;
        if (scene && scene->picture.projection.scale()) {
            anchor.shift =
                shift_in_pixels(scene->picture, scene->picture.projection.scale()->at(z));
        }
    }
    anchors_.push_front(anchor);
    if (anchors_.size() > most_anchors) anchors_.pop_back();
}

void MonoSource::prepare_to_clear(Context& context, const Clearing& clearing) {
    if (!(clearing.buffers & (GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT))) return;
    start_frame();
    settle(context);
    scenes_.note_clear(clearing.area);
    survey_.note_clear(context, clearing);
    is_flat_ = is_flat_anew_;
}

void MonoSource::prepare_to_copy(Context& context, GLbitfield buffers) {
    start_frame();
    settle(context);
    if (buffers & GL_DEPTH_BUFFER_BIT) survey_.note_depth_write(context);
}

void MonoSource::note_unrepeatable_draw() {
    flatten("one of its primitives spans several display lists");
}

EyePair MonoSource::complete(Workbench& bench, const std::function<EyePair()>& show_front) {
    if (reprojection_.is_owed() && !reprojection_.settle(bench, true)) is_flat_ = true;
    EyePair pair = show_front();
    const Spread spread = stand_in_.spread();
    if (!spread.is_double())
        flatten("its window is over half as wide as the driver's largest image");

    const auto cut_out = [&](const Image& image, int origin) {
        ImageRef eye = pool_.take(bench, spread.window, image.format());
        bench.copy(image, whole(spread.window).moved(origin, 0), *eye, whole(spread.window));
        return eye;
    };
    const bool is_programs_stereo = pair.left != pair.right;
    const bool is_ours = !is_flat_ && !scenes_.on_show().empty();
    pair.left = cut_out(*pair.left, 0);
    // A program may show a scene that it drew earlier and copied, so the right eye is always ours.
    pair.right = is_flat_ && !is_programs_stereo
                     ? pair.left
                     : cut_out(*pair.right, is_flat_ ? 0 : spread.right_origin);
    pair.drawn_apart |= is_ours;
    if (is_ours) review(bench, pair);

    scenes_.end_frame();
    settings_ = nullptr;
    is_flat_anew_ = false;
    last_frame_ = Clock::now();
    return pair;
}

void MonoSource::review(Workbench& bench, EyePair& pair) {
    std::vector<Review::Subject> subjects;
    for (const Scene* scene : scenes_.on_show()) {
        subjects.push_back({scene->picture, scene->findings(), {}});
        survey_.complete(bench, *scene, subjects.back().picture);
    }
    const auto review = std::make_shared<Review>(std::move(subjects), pair, survey_.bare_colors());
    pair.report = review->report();
    pair.follow_up = review;
}

void MonoSource::start_frame() {
    if (settings_) return;
    settings_ = live_settings();
    detours_ = 0;
    const bool is_automatic = !settings_->separation || !settings_->convergence;
    survey_.start_frame(is_automatic &&
                        (Clock::now() - last_frame_ > idle_time || scenes_.awaits_repaint()));
}

Scene& MonoSource::scene_for(const DrawState& state, const Projection& projection) {
    // A small viewport gets more of its own width, or it would have hardly any depth.
    constexpr double widest_span = 0.042;
    const double windows =
        static_cast<double>(stand_in_.spread().window.width) / std::max(state.viewport.width, 1);
    Taste taste{settings_->separation, settings_->convergence,
                std::min(comfortable_span * windows, widest_span)};
    if (taste.separation) *taste.separation /= 100;
    return scenes_.take(state.viewport, projection, taste, state.footprint);
}

void MonoSource::owe(Context& context, const Reprojection::Terms& terms) {
    settle(context);
    context.work_on(stand_in_,
                    [&](Workbench& bench) { reprojection_.owe(bench, terms, survey_.cleared()); });
}

void MonoSource::settle(Context& context) {
    if (!reprojection_.is_owed()) return;
    context.work_on(stand_in_, [&](Workbench& bench) {
        if (!reprojection_.settle(bench, false)) is_flat_ = true;
    });
}

void MonoSource::flatten(const char* reason) {
    if (!is_flat_) log_once(std::string("showing the program's picture flat, because ") + reason);
    is_flat_ = is_flat_anew_ = true;
}

}  // namespace stereoshim::mono
