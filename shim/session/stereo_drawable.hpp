#pragma once

#include <memory>
#include <mutex>

#include "shim/present/window_sink.hpp"
#include "shim/session/session.hpp"
#include "shim/session/split_screen.hpp"

namespace stereoshim {

/// What the tracker keeps for a window or pbuffer that has stereo. Its sinks close when it goes.
class StereoDrawable {
public:
    StereoDrawable(const PixelFormat& format, std::shared_ptr<Drawable> native,
                   std::shared_ptr<const LiveSettings> settings, PairSinks sinks = {});
    StereoDrawable(const StereoDrawable&) = delete;
    StereoDrawable& operator=(const StereoDrawable&) = delete;
    ~StereoDrawable();

    [[nodiscard]] Drawable& native() const { return *native_; }
    /// The one that drawing goes to.
    [[nodiscard]] std::shared_ptr<Session> session() const;
    /// Puts the window in SGI's split-screen stereo, and sends drawing to that eye's half.
    void select_half(Eye eye);
    /// Null unless it is in SGI's stereo.
    [[nodiscard]] std::shared_ptr<Session> half_seen_by(Eye eye) const;

private:
    const std::shared_ptr<Drawable> native_;
    const std::shared_ptr<const LiveSettings> settings_;
    const PairSinks sinks_;

    mutable std::mutex mutex_;
    std::shared_ptr<Session> session_;
    std::shared_ptr<SplitScreen> split_screen_;
};

}  // namespace stereoshim
