#pragma once

#include <cstdint>
#include <list>
#include <vector>

#include "shim/sources/picture.hpp"

namespace stereoshim::mono {

/// The draws that share a viewport and a camera, and so a parallax. That changes only between
/// pictures: a picture lasts from the first draw after a clear, through any number of frames.
class Scene {
public:
    explicit Scene(const Rect& viewport, const Projection& projection)
        : picture{viewport, projection} {}

    /// Chooses the parallax if this draw starts a picture.
    void note_draw(std::uint64_t frame, const Rect& viewport, const Projection& projection,
                   const DepthSettings& wanted, const std::optional<Footprint>& footprint);
    /// For depths that have been measured before anything used the parallax.
    void correct(const DepthRange& depths);

    [[nodiscard]] bool is_on_show() const { return !is_wiped_; }
    [[nodiscard]] bool has_relief() const { return has_relief_; }
    void note_relief() { has_relief_ = true; }
    /// Whether the scene is known to lie so far behind this depth that the two cannot be fused.
    [[nodiscard]] bool is_far_behind(double depth) const;

    /// Whether the depth lies in or near what has been measured.
    [[nodiscard]] bool surrounds(double depth) const;

    Picture picture;
    /// Taken in a framebuffer object that is still being drawn in. They will go to its twins.
    std::vector<DepthProbe> offscreen_probes;
    int reprojections = 0;      ///< In this picture.
    bool is_committed = false;  ///< The right eye holds something with the picture's parallax.
    bool has_been_reprojected = false;

private:
    friend class Scenes;

    std::uint64_t drawn_in_ = 0;  ///< The last frame.
    std::uint64_t wiped_in_ = 0;
    bool is_wiped_ = true;
    bool has_relief_ = false;
    bool has_probed_ = false;  ///< The previous picture wrote depth.
};

/// The scenes of one source. Each keeps its address.
class Scenes {
public:
    /// Only among those that are on show, or were in the last frame.
    [[nodiscard]] const Scene* find(const Rect& viewport, const Projection& projection) const;
    [[nodiscard]] const Scene* find_perspective(const Rect& viewport) const;
    [[nodiscard]] bool has_other(Size target, const Rect& viewport, const Scene* scene) const;
    /// The scene that was drawn last at this pixel, if any.
    [[nodiscard]] const Scene* at(Point pixel) const;

    /// The scene that a draw belongs to. It carries on from one that has been resized or zoomed.
    Scene& take(const Rect& viewport, const Projection& projection, const DepthSettings& wanted,
                const std::optional<Footprint>& footprint);

    void note_clear(const Rect& area, bool is_in_window);
    void end_frame() { ++frame_; }
    [[nodiscard]] std::vector<const Scene*> in_window() const;
    [[nodiscard]] bool frame_has_scene() const;
    /// Whether something that this frame drew offscreen has reached a window.
    [[nodiscard]] bool frame_was_shown() const;
    [[nodiscard]] bool awaits_repaint() const;

private:
    [[nodiscard]] bool is_recent(const Scene& scene) const {
        return !scene.is_wiped_ || scene.drawn_in_ + 1 >= frame_ || scene.wiped_in_ == frame_;
    }

    std::list<Scene> scenes_;  ///< The last to be drawn comes first.
    std::uint64_t frame_ = 2;
};

}  // namespace stereoshim::mono
