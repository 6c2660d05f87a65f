#pragma once

#include <optional>

#include "shim/buffers/context.hpp"
#include "shim/sources/draw_state.hpp"
#include "shim/sources/scene.hpp"

namespace stereoshim::mono {

/// Copies the depth buffer around each scene's draws, before anything else can write over them. The
/// copies stay with the driver: the presenter's thread reads them once the frame has been shown.
class Survey {
public:
    explicit Survey(StandIn& stand_in) : stand_in_(stand_in) {}

    /// A thorough survey keeps enough to make the right eye again without the program.
    void start_frame(bool is_thorough);

    /// Each comes before the driver gets the command.
    void note_scene_draw(Context& context, Scene& scene, const DrawState& state,
                         const std::optional<DepthScale>& scale);
    void note_flat_draw(Context& context, const DrawState& state);
    void note_label() { cleared_.reset(); }
    void note_clear(Context& context, const Clearing& clearing);
    /// For a write that is no measure of any scene.
    void note_depth_write(Context& context);

    /// What the whole depth buffer is known to hold.
    [[nodiscard]] std::optional<DepthWord> cleared() const { return cleared_; }

    /// Adds the run that is still open to the pictures of its scene. It stays open, in case the
    /// program only flushed.
    void complete(Workbench& bench, const Scene& scene, Picture& picture);
    /// The left eye before overlays were drawn on it; null if none were.
    [[nodiscard]] ImageRef bare_colors() const { return has_bare_scene_ ? nullptr : bare_colors_; }

private:
    struct Run {
        Scene* scene;
        DepthProbe probe;
        Size size;
    };

    void open(Context& context, Scene& scene, const DepthScale& scale);
    void close(Context& context);
    std::optional<DepthProbe> finished_probe(Workbench& bench);

    StandIn& stand_in_;
    std::optional<Run> run_;
    std::optional<DepthWord> cleared_;
    int copies_left_ = 0;  ///< In this frame.
    bool is_thorough_ = false;
    bool has_bare_scene_ = false;
    ImageRef bare_colors_;
};

}  // namespace stereoshim::mono
