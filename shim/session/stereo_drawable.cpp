#include "shim/session/stereo_drawable.hpp"

#include <utility>

namespace stereoshim {

StereoDrawable::StereoDrawable(const PixelFormat& format, std::shared_ptr<Drawable> native,
                               std::shared_ptr<const LiveSettings> settings, PairSinks sinks)
    : native_(std::move(native)),
      settings_(std::move(settings)),
      sinks_(std::move(sinks)),
      session_(std::make_shared<Session>(format, native_, settings_, sinks_)) {}

StereoDrawable::~StereoDrawable() {
    native_->connection = nullptr;
    for (const auto& sink : sinks_) sink->close();
}

std::shared_ptr<Session> StereoDrawable::session() const {
    const std::lock_guard lock(mutex_);
    return session_;
}

std::shared_ptr<Session> StereoDrawable::half_seen_by(Eye eye) const {
    const std::lock_guard lock(mutex_);
    return split_screen_ ? split_screen_->seen_by(eye) : nullptr;
}

void StereoDrawable::select_half(Eye eye) {
    const std::lock_guard lock(mutex_);
    if (!split_screen_) {
        split_screen_ = std::make_shared<SplitScreen>(session_->stand_in()->format(), native_,
                                                      settings_, sinks_);
    }
    session_ = split_screen_->select(eye);
}

}  // namespace stereoshim
