#pragma once

#include <optional>

#include "shim/images/image_pool.hpp"
#include "shim/sources/draw_state.hpp"
#include "shim/sources/eye_source.hpp"
#include "shim/sources/scene.hpp"
#include "shim/targets/eye_target.hpp"

namespace stereoshim::mono {

/// Copies the depth buffer around each scene's draws, before anything else can write over them. The
/// copies stay with the driver: the reader's thread reads them once the frame has been shown.
class DepthCapture {
public:
    /// Nothing may ever draw an offscreen scene again, so each of its captures is thorough.
    explicit DepthCapture(bool is_offscreen) : is_offscreen_(is_offscreen) {}

    /// A thorough capture keeps enough to make the right eye again without the program.
    void start_frame(bool is_thorough);

    /// Each comes before the driver gets the command.
    void note_scene_draw(BoundTarget& bound, Scene& scene, const DrawState& state,
                         const std::optional<DepthScale>& scale);
    void note_flat_draw(BoundTarget& bound, const DrawState& state);
    void note_label() { cleared_.reset(); }
    void note_clear(BoundTarget& bound, const Clearing& clearing);
    /// For a write that is no measure of any scene.
    void note_depth_write(BoundTarget& bound);

    /// What the whole depth buffer is known to hold.
    [[nodiscard]] std::optional<DepthWord> cleared() const { return cleared_; }

    /// Adds the run that is still open to the pictures of its scene. It stays open, in case the
    /// program only flushed. After a passing flush, it copies nothing.
    void complete(ImageOps& ops, EyeTarget& target, const Scene& scene, Picture& picture,
                  bool is_passing);
    /// The left eye before overlays were drawn on it; null if none were.
    [[nodiscard]] ImageRef bare_colors() const { return has_bare_scene_ ? nullptr : bare_colors_; }

private:
    struct Run {
        Scene* scene;
        DepthProbe probe;
        Size size;
    };

    void open(BoundTarget& bound, Scene& scene, const DepthScale& scale);
    void close(BoundTarget& bound);
    ImageRef copy_depths(ImageOps& ops, const Image& depths, const Rect& area, Size size);
    std::optional<DepthProbe> finished_probe(ImageOps& ops, EyeTarget& target,
                                             bool in_place = false);

    const bool is_offscreen_;
    ImagePool pool_;
    ImagePool of_insets_;
    std::optional<Run> run_;
    std::optional<DepthWord> cleared_;
    int copies_left_ = 0;  ///< In this frame.
    bool is_thorough_ = false;
    bool has_bare_scene_ = false;
    ImageRef bare_colors_;
};

}  // namespace stereoshim::mono
