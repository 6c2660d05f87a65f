#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <mutex>

#include "shim/layout/layout.hpp"
#include "shim/session/session.hpp"

namespace stereoshim {

/// A window in SGI's split-screen stereo. There each eye was a mono window on its own half of the
/// screen, with its own depth buffer, and the X server chose between them. So each has a session.
class SplitScreen : public std::enable_shared_from_this<SplitScreen> {
public:
    SplitScreen(const PixelFormat& format, std::shared_ptr<Drawable> window,
                std::shared_ptr<const LiveSettings> settings, PairSinks sinks)
        : format_(format),
          window_(std::move(window)),
          settings_(std::move(settings)),
          sinks_(std::move(sinks)) {}

    /// On an SGI this held for the whole screen. While it is off, both eyes see the left picture.
    static std::atomic<SgiMode>& mode();

    /// Returns the session that drawing goes to from now on.
    std::shared_ptr<Session> select(Eye eye);
    /// The session whose picture that eye sees.
    std::shared_ptr<Session> seen_by(Eye eye);

private:
    class HalfSink;

    /// Adds the other half to the frame that one half has completed.
    EyePair join(Eye eye, const Frame& half);
    bool is_stereo(const EyePair& left, Completion completion);

    const PixelFormat format_;
    const std::shared_ptr<Drawable> window_;
    const std::shared_ptr<const LiveSettings> settings_;
    const PairSinks sinks_;

    std::mutex mutex_;
    std::array<std::shared_ptr<Session>, 2> halves_;
    Eye selected_ = left_eye;
    bool right_had_a_turn_ = false;  ///< Since the last swap.
    bool right_is_stale_ = false;
    const Image* last_left_ = nullptr;
};

}  // namespace stereoshim
