#pragma once

#include <chrono>
#include <memory>
#include <vector>

#include "shim/images/image_pool.hpp"
#include "shim/sources/depth_capture.hpp"
#include "shim/sources/early_flushes.hpp"
#include "shim/sources/eye_source.hpp"
#include "shim/sources/passes.hpp"
#include "shim/sources/primitive_run.hpp"
#include "shim/sources/raster_points.hpp"
#include "shim/sources/reprojection.hpp"
#include "shim/sources/span.hpp"

namespace stereoshim::mono {

/// `rerender` and `reproject`. The program's picture is the left eye. Each draw is issued again for
/// the right eye, or else the right eye is made from the depth buffer. As `auto`, it gives way
/// once the program draws a right eye itself.
class MonoSource : public EyeSource {
public:
    explicit MonoSource(std::shared_ptr<const LiveSettings> settings)
        : live_settings_(std::move(settings)) {}

    [[nodiscard]] bool draws_right_eye() const override { return true; }
    [[nodiscard]] bool has_given_way() const override { return has_given_way_; }
    void draw(BoundTarget& bound, const Draw& draw) override;
    Admission admit_to_run(std::uint64_t run, const Content& primitive) override;
    void prepare_to_clear(BoundTarget& bound, const Clearing& clearing) override;
    void prepare_to_copy(BoundTarget& bound, GLbitfield buffers) override;
    void note_raster_position(BoundTarget& bound, const std::optional<Content>& point) override;
    void note_unrepeatable_draw() override;
    void prepare_to_paint(BoundTarget& window, const std::vector<TwinRef>& twins) override;
    PictureSet prepare_to_copy_from(BoundTarget& window) override;
    void settle(ProgramFramebuffer& framebuffer) override;
    void note_release() override;
    void note_passing_flush() override { is_passing_ = true; }
    EyePair complete(ImageOps& ops, EyeTarget& target,
                     const std::function<EyePair()>& show_front) override;

private:
    using Clock = std::chrono::steady_clock;

    /// What is still to be done in one target.
    struct Unfinished {
        DepthCapture depth_capture;
        Reprojection reprojection{};
        bool is_touched = false;  ///< The window in this frame; a framebuffer since it was settled.
    };

    /// These three return nothing if the draw is for the left eye alone.
    std::optional<RightEye> plan(BoundTarget& bound, DrawState& state, const Content& content,
                                 Role role, bool may_be_label);
    std::optional<RightEye> plan_solid(BoundTarget& bound, const DrawState& state,
                                       const Content& content);
    std::optional<RightEye> plan_foreign(BoundTarget& bound, const DrawState& state);
    RightEye plan_flat(BoundTarget& bound, const DrawState& state);
    Role find_role(BoundTarget& bound, DrawState& state, const Draw& draw);

    [[nodiscard]] bool is_automatic() const {
        return live_settings_->at_start().source == Source::automatic;
    }
    [[nodiscard]] bool is_view(const BoundTarget& bound, const DrawState& state) const;
    [[nodiscard]] bool chooses_an_eye(BoundTarget& bound) const;
    void touch(const BoundTarget& bound);
    void end_frame();
    Unfinished& unfinished(const BoundTarget& bound) {
        return bound.is_window() ? window_ : offscreen_;
    }
    Scene& scene_for(const BoundTarget& bound, const DrawState& state, const Projection& camera);
    void owe(BoundTarget& bound, const Reprojection::Terms& terms);
    void finish_reprojection(BoundTarget& bound);
    void flatten(const char* reason);
    void note_incomplete_right_eye();
    std::vector<Picture> pictures_on_show(ImageOps& ops, EyeTarget& target);

    std::shared_ptr<const LiveSettings> live_settings_;
    Scenes scenes_;
    Span span_;
    std::optional<PrimitiveRun> run_;
    EarlyFlushes flushes_;
    RasterPoints raster_points_;
    Unfinished window_{DepthCapture(false)};
    Unfinished offscreen_{DepthCapture(true)};
    std::vector<Scene*> drawn_offscreen_;  ///< Since the framebuffer object was last settled.
    PictureSet sampled_offscreen_;         ///< The same, for what flat draws have brought into it.
    PictureSet painted_;                   ///< Into the window, from twins.
    ImagePool samples_;  ///< For the reader, which shrinks the depths of offscreen pictures.

    std::shared_ptr<const Settings> settings_;  ///< Null between frames.
    Clock::time_point last_frame_;
    int detours_ = 0;                 ///< In this frame.
    bool has_cleared_right_ = false;  ///< In this frame, the program's own right buffer alone.
    bool is_passing_ = false;         ///< This frame.
    bool has_given_way_ = false;
    bool has_painted_ = false;   ///< In this frame.
    bool is_flat_ = false;       ///< The right eye lacks something, until it is next cleared.
    bool is_flat_anew_ = false;  ///< It came to lack it in this frame.
};

}  // namespace stereoshim::mono
