#pragma once

#include <chrono>
#include <deque>
#include <memory>

#include "shim/images/image_pool.hpp"
#include "shim/sources/depth_capture.hpp"
#include "shim/sources/eye_source.hpp"
#include "shim/sources/passes.hpp"
#include "shim/sources/reprojection.hpp"

namespace stereoshim::mono {

/// `rerender` and `reproject`. The program's picture is the left eye. Each draw is issued again for
/// the right eye, or else the right eye is made from the depth buffer.
class MonoSource : public EyeSource {
public:
    explicit MonoSource(std::shared_ptr<const LiveSettings> settings)
        : live_settings_(std::move(settings)) {}

    [[nodiscard]] bool draws_right_eye() const override { return true; }
    void draw(BoundTarget& bound, const Content& content, const Command& command) override;
    void prepare_to_clear(BoundTarget& bound, const Clearing& clearing) override;
    void prepare_to_copy(BoundTarget& bound, GLbitfield buffers) override;
    void note_raster_position(BoundTarget& bound, const std::optional<Content>& point) override;
    void note_unrepeatable_draw() override;
    EyePair complete(ImageOps& ops, EyeTarget& target,
                     const std::function<EyePair()>& show_front) override;

private:
    using Clock = std::chrono::steady_clock;

    /// A raster position that lies in a scene. Its z and w tell it after the attribute stack has
    /// brought it back, and bitmaps have moved it.
    struct RasterPoint {
        GLfloat z = 0;
        GLfloat w = 0;
        std::optional<int> shift;
    };

    /// These three return nothing if the draw is for the left eye alone.
    std::optional<RightEye> plan(BoundTarget& bound, const DrawState& state,
                                 const Content& content);
    std::optional<RightEye> plan_solid(BoundTarget& bound, const DrawState& state,
                                       const Content& content);
    std::optional<RightEye> plan_foreign(BoundTarget& bound, const DrawState& state);
    RightEye plan_pixels(BoundTarget& bound, const DrawState& state);
    RightEye plan_flat(BoundTarget& bound, const DrawState& state);

    void start_frame();
    Scene& scene_for(const BoundTarget& bound, const DrawState& state,
                     const Projection& projection);
    void owe(BoundTarget& bound, const Reprojection::Terms& terms);
    void finish_reprojection(BoundTarget& bound);
    void flatten(const char* reason);
    void add_parallax_check(ImageOps& ops, EyeTarget& target, EyePair& pair);

    std::shared_ptr<const LiveSettings> live_settings_;
    Scenes scenes_;
    DepthCapture depth_capture_;
    Reprojection reprojection_;
    std::deque<RasterPoint> raster_points_;  ///< The last few, newest first.
    ImagePool pool_;

    std::shared_ptr<const Settings> settings_;  ///< Null between frames.
    Clock::time_point last_frame_;
    int detours_ = 0;            ///< In this frame.
    bool is_flat_ = false;       ///< The right eye lacks something, until it is next cleared.
    bool is_flat_anew_ = false;  ///< It came to lack it in this frame.
};

}  // namespace stereoshim::mono
