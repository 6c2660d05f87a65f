#pragma once

#include <array>
#include <atomic>
#include <memory>

#include "shim/buffers/stand_in.hpp"
#include "shim/outputs/layout.hpp"

namespace stereoshim::x11 {

/// A window in SGI's split-screen stereo. There each eye was a mono window on its own half of the
/// screen, with its own depth buffer, and the X server chose between them. So each has a stand-in.
class SgiWindow : public std::enable_shared_from_this<SgiWindow> {
public:
    SgiWindow(const PixelFormat& format, std::shared_ptr<Drawable> window)
        : format_(format), window_(std::move(window)) {}

    /// On an SGI this held for the whole screen. While it is off, both eyes see the left picture.
    static inline std::atomic<int> mode = 0;

    /// Returns the stand-in that drawing goes to from now on.
    std::shared_ptr<StandIn> select(Eye eye);

private:
    class Half;

    /// Adds the other half to the frame that one half has completed.
    EyePair join(Eye eye, const EyePair& half, Completion completion);
    bool is_stereo(const EyePair& left, Completion completion);

    const PixelFormat format_;
    const std::shared_ptr<Drawable> window_;

    std::mutex mutex_;
    std::array<std::shared_ptr<StandIn>, 2> halves_;
    Eye selected_ = left_eye;
    bool right_had_a_turn_ = false;  ///< Since the last swap.
    bool right_is_stale_ = false;
    const Image* last_left_ = nullptr;
};

}  // namespace stereoshim::x11
