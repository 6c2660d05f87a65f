#pragma once

#include <memory>

#include "platform/wsi/x11/visuals.hpp"
#include "platform/wsi/x11/window_watch.hpp"

namespace stereoshim::x11 {

/// The extensions by which a driver knows of refreshes.
struct SwapTiming {
    bool sync_control = false;  ///< GLX_OML_sync_control: a swap can be dated.
    bool video_sync = false;    ///< GLX_SGI_video_sync.

    [[nodiscard]] bool any() const { return sync_control || video_sync; }
};
SwapTiming swap_timing(Display* display, int screen);

/// For a window of our own, which must outlast it. Null if the driver refuses.
std::unique_ptr<GlOutput> open_gl_output(const WindowWatch& window, GLXFBConfig config);

}  // namespace stereoshim::x11
