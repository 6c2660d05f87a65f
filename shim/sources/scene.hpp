#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <vector>

#include "shim/optics/comfort.hpp"
#include "shim/sources/depth_probe.hpp"

namespace stereoshim::mono {

/// What the reader's thread has learnt of a scene, for the program's next picture.
struct Findings {
    std::mutex mutex;
    DepthRange depths;       ///< Empty until they have been measured.
    bool is_first = true;    ///< No picture has used them yet.
    bool may_jump = false;   ///< The program has paused, so there is no motion to keep smooth.
    bool has_asked = false;  ///< For a repaint, since the last picture that was right.

    DepthRange last_depths() {
        const std::lock_guard lock(mutex);
        return depths;
    }
};

/// One picture of a scene, and what has been gathered to measure it.
struct Picture {
    Rect viewport;
    Projection projection;
    DepthSettings wanted;
    Parallax parallax;
    std::vector<DepthProbe> probes;
    DepthRange unprobed;  ///< From the bounds of what the probes miss, such as translucent things.
    DepthRange untested;  ///< Of what ignores the depth buffer. It counts only if all else does.
};

/// The draws that share a viewport and a camera, and so a parallax. That changes only between
/// pictures: a picture lasts from the first draw after a clear, through any number of frames.
class Scene {
public:
    explicit Scene(const Rect& viewport, const Projection& projection)
        : picture{viewport, projection, {}, {}, {}, {}, {}} {}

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

    [[nodiscard]] const std::shared_ptr<Findings>& findings() const { return findings_; }

    Picture picture;
    int reprojections = 0;      ///< In this picture.
    bool is_committed = false;  ///< The right eye holds something with the picture's parallax.

private:
    friend class Scenes;

    std::shared_ptr<Findings> findings_ = std::make_shared<Findings>();
    std::uint64_t drawn_in_ = 0;  ///< The last frame.
    bool is_wiped_ = true;
    bool has_relief_ = false;
    bool has_probed_ = false;  ///< The previous picture wrote depth.
};

/// The scenes of one window. Each keeps its address.
class Scenes {
public:
    /// Only among those that are on show, or were in the last frame.
    [[nodiscard]] const Scene* find(const Rect& viewport, const Projection& projection) const;
    [[nodiscard]] bool has_other(const Rect& viewport, const Scene* scene) const;
    /// The scene that was drawn last at this pixel, if any.
    [[nodiscard]] const Scene* at(Point pixel) const;

    /// The scene that a draw belongs to. It carries on from one that has been resized or zoomed.
    Scene& take(const Rect& viewport, const Projection& projection, const DepthSettings& wanted,
                const std::optional<Footprint>& footprint);

    void note_clear(const Rect& area);
    void end_frame() { ++frame_; }
    [[nodiscard]] std::vector<const Scene*> on_show() const;
    [[nodiscard]] bool awaits_repaint() const;

private:
    [[nodiscard]] bool is_recent(const Scene& scene) const {
        return !scene.is_wiped_ || scene.drawn_in_ + 1 >= frame_;
    }

    std::list<Scene> scenes_;  ///< The last to be drawn comes first.
    std::uint64_t frame_ = 2;
};

}  // namespace stereoshim::mono
