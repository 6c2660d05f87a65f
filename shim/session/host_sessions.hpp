#pragma once

#include <memory>

#include "shim/session/dispatcher.hpp"
#include "shim/session/stereo_drawable.hpp"
#include "shim/tracking/tracker.hpp"

/// The sessions of this process, which have its settings.
namespace stereoshim {

using HostTracker = Tracker<Dispatcher, StereoDrawable>;

/// It is never destroyed, because the program may call GL from its exit handlers.
HostTracker& host_tracker();
/// For a forked child, which has none of our threads and may have inherited locks that are held.
void forget_host_tracker();

std::shared_ptr<StereoDrawable> make_stereo_window(const PixelFormat& format,
                                                   std::shared_ptr<Drawable> native,
                                                   std::shared_ptr<WindowSink> sink);
std::shared_ptr<StereoDrawable> make_stereo_pbuffer(const PixelFormat& format, Size size);

/// Null where the driver draws and swaps by itself.
std::shared_ptr<Session> session_in_use(const std::shared_ptr<StereoDrawable>& drawable);

}  // namespace stereoshim
