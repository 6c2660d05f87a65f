#pragma once

#include <chrono>
#include <deque>
#include <memory>

#include "shim/buffers/image_pool.hpp"
#include "shim/settings/settings.hpp"
#include "shim/sources/passes.hpp"
#include "shim/sources/reprojection.hpp"
#include "shim/sources/survey.hpp"

namespace stereoshim::mono {

/// `rerender` and `reproject`. The program's picture is the left eye. Each draw is issued again for
/// the right eye, or else the right eye is made from the depth buffer.
class MonoSource : public EyeSource {
public:
    explicit MonoSource(StandIn& stand_in)
        : stand_in_(stand_in), survey_(stand_in), reprojection_(stand_in) {}

    [[nodiscard]] bool draws_right_eye() const override { return true; }
    void draw(Context& context, const Content& content, const Command& command) override;
    void prepare_to_clear(Context& context, const Clearing& clearing) override;
    void prepare_to_copy(Context& context, GLbitfield buffers) override;
    void note_raster_position(Context& context, const std::optional<Content>& point) override;
    void note_unrepeatable_draw() override;
    EyePair complete(Workbench& bench, const std::function<EyePair()>& show_front) override;

private:
    using Clock = std::chrono::steady_clock;

    /// A raster position that lies in a scene. Its z and w tell it after the attribute stack has
    /// brought it back, and bitmaps have moved it.
    struct Anchor {
        GLfloat z = 0;
        GLfloat w = 0;
        std::optional<int> shift;
    };

    /// These three return nothing if the draw is for the left eye alone.
    std::optional<RightEye> plan(Context& context, const DrawState& state, const Content& content);
    std::optional<RightEye> plan_solid(Context& context, const DrawState& state,
                                       const Content& content);
    std::optional<RightEye> plan_foreign(Context& context, const DrawState& state);
    RightEye plan_pixels(Context& context, const DrawState& state);
    RightEye plan_flat(Context& context, const DrawState& state);

    void start_frame();
    Scene& scene_for(const DrawState& state, const Projection& projection);
    void owe(Context& context, const Reprojection::Terms& terms);
    void settle(Context& context);
    void flatten(const char* reason);
    void review(Workbench& bench, EyePair& pair);

    StandIn& stand_in_;
    Scenes scenes_;
    Survey survey_;
    Reprojection reprojection_;
    std::deque<Anchor> anchors_;  ///< The last few, newest first.
    ImagePool pool_;

    std::shared_ptr<const Settings> settings_;  ///< Null between frames.
    Clock::time_point last_frame_;
    int detours_ = 0;            ///< In this frame.
    bool is_flat_ = false;       ///< The right eye lacks something, until it is next cleared.
    bool is_flat_anew_ = false;  ///< It came to lack it in this frame.
};

}  // namespace stereoshim::mono
