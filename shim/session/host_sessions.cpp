#include "shim/session/host_sessions.hpp"

#include <atomic>
#include <utility>

#include "shim/host/host_settings.hpp"
#include "shim/present/recording.hpp"
#include "shim/present/snapshot_sink.hpp"
#include "shim/support/immortal.hpp"

namespace stereoshim {
namespace {

std::atomic<HostTracker*>& tracker_slot() {
    static std::atomic<HostTracker*> slot = new HostTracker(host_settings().takes_mono_windows());
    return slot;
}

}  // namespace

HostTracker& host_tracker() { return *tracker_slot(); }

void forget_host_tracker() {
    tracker_slot() = new HostTracker(host_settings().takes_mono_windows());
    Dispatcher::forget_current();
}

std::shared_ptr<StereoDrawable> make_stereo_window(const PixelFormat& format,
                                                   std::shared_ptr<Drawable> native,
                                                   std::shared_ptr<WindowSink> sink) {
    // The launcher counts the frames of all windows together.
    static const Immortal<std::shared_ptr<SnapshotSink>> snapshot(
        std::make_shared<SnapshotSink>(host_start().order, live_host_settings()));
    auto movie = std::make_shared<MovieSink>(sink->feed());
    // The snapshot is last, because the launcher then ends the program.
    return std::make_shared<StereoDrawable>(
        format, std::move(native), live_host_settings(),
        PairSinks{std::move(sink), std::move(movie), *snapshot});
}

std::shared_ptr<StereoDrawable> make_stereo_pbuffer(const PixelFormat& format, Size size) {
    return std::make_shared<StereoDrawable>(format, std::make_shared<Pbuffer>(size),
                                            live_host_settings());
}

std::shared_ptr<Session> session_in_use(const std::shared_ptr<StereoDrawable>& drawable) {
    auto session = drawable ? drawable->session() : nullptr;
    return session && session->is_in_use() ? session : nullptr;
}

}  // namespace stereoshim
