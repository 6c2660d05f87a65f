#pragma once

#include <chrono>
#include <memory>
#include <optional>

#include "shim/images/image.hpp"

namespace stereoshim {

class FollowUp;
class ImageOps;

/// What a source that makes its own stereo knows of a frame. Parallax is a share of the width.
struct StereoReport {
    double separation = 0;  ///< In the units of the settings, with `auto` resolved.
    double convergence = 0;
    double nearest_parallax = 0;
    double farthest_parallax = 0;
    double depth_range = 0;  ///< From nearest to farthest, where the view is orthographic.
};

/// One complete frame. It holds a lease on its images, to which nothing draws any more.
struct EyePair {
    ImageRef left;                   ///< A texture.
    ImageRef right;                  ///< The same image, where the eyes are known to be equal.
    std::shared_ptr<Fence> drawn{};  ///< Null if the drawing has finished.
    bool drawn_apart = false;  ///< Since the last pair, something was drawn for one eye alone.
    std::optional<StereoReport> report{};
    std::shared_ptr<FollowUp> follow_up{};
    /// If the program squeezes its eyes, a size at which they have their true proportions.
    std::optional<Size> unsqueezed{};
};

/// Work that runs after the swap, such as measuring depth. It cannot wait for the next frame, which
/// may never come.
class FollowUp {
public:
    struct Outcome {
        std::optional<EyePair> better_pair;  ///< To show in place of the one that is shown.
        std::optional<StereoReport> report;  ///< For the pair that is shown.
        bool wants_repaint = false;
        std::optional<std::chrono::milliseconds> again_in;
    };

    virtual ~FollowUp() = default;

    /// Runs on the reader's thread, in the hidden context of the pair's group. A newer pair cancels
    /// further runs.
    virtual Outcome run(ImageOps& ops) = 0;
};

}  // namespace stereoshim
