#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "shim/optics/comfort.hpp"
#include "shim/sources/depth_probe.hpp"
#include "shim/tracking/twin_table.hpp"

namespace stereoshim::mono {

/// What has been learnt of a scene since it was drawn, for the program's next picture.
struct Findings {
    std::mutex mutex;
    DepthRange depths;       ///< Empty until they have been measured.
    bool is_first = true;    ///< No picture has used them yet.
    bool may_jump = false;   ///< The program has paused, so there is no motion to keep smooth.
    bool has_asked = false;  ///< For a repaint, since the last picture that was right.
    /// The serial of the last picture that was drawn offscreen and has reached a window.
    std::atomic<std::uint64_t> shown = 0;

    DepthRange last_depths() {
        const std::lock_guard lock(mutex);
        return depths;
    }
};

/// One picture of a scene, and what has been gathered to measure it.
struct Picture {
    Rect viewport;
    Projection projection;
    std::shared_ptr<Findings> findings = std::make_shared<Findings>();
    std::uint64_t serial = 0;
    DepthSettings wanted{};
    Parallax parallax{};
    std::vector<DepthProbe> probes{};
    DepthRange
        unprobed{};  ///< From the bounds of what the probes miss, such as translucent things.
    DepthRange untested{};  ///< Of what ignores the depth buffer. It counts only if all else does.

    Size target{};  ///< Of the window or framebuffer object that it was drawn in.
    bool is_in_window = false;
    bool is_offscreen = false;
    /// The probes hold all that has depth, where the picture now is.
    bool probes_match = true;
    bool is_incomplete = false;  ///< The right eye lacks something.
};

/// The pictures that have gone into an image. They travel with its pixels, and so we learn which of
/// all that a program draws reaches a window.
class PictureSet {
public:
    /// A picture replaces an older one of its scene.
    void add(const Picture& picture);
    void add(const PictureSet& other);
    /// The pixels have been moved, scaled or mirrored.
    void note_displacement();

    std::vector<Picture> all;
};

PictureSet pictures_in(const std::vector<TwinRef>& twins);
void add_pictures(const std::vector<TwinRef>& twins, const PictureSet& pictures);

}  // namespace stereoshim::mono
