#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "platform/wsi/win32/system_gl.hpp"
#include "platform/wsi/win32/window_watch.hpp"
#include "shim/present/presenter.hpp"
#include "shim/session/host_sessions.hpp"

namespace stereoshim::win32 {

/// Knows which windows have been given a stereo format, and gives those to the tracker. A format is
/// set once and outlives the DC, so all that concerns a drawable is kept by its window.
class StereoWindows {
public:
    static StereoWindows& get();

    /// One that is to have a stand-in, whether or not the program is told that it is stereo.
    void add(HWND window, int format_number, bool says_so);
    /// 0 unless it is such a window.
    int format_number_of(HWND window);

    /// Null until a context has been current on the window.
    static std::shared_ptr<StereoDrawable> find(HWND window) {
        return host_tracker().find_drawable({nullptr, reinterpret_cast<std::uintptr_t>(window)});
    }
    /// The same for the DC that the current context has just been given.
    std::shared_ptr<StereoDrawable> find_or_adopt(HDC dc);

    /// Mesa, as under Wine, crashes if a context enters a window of a new size while another thread
    /// draws in it. So in that case the presenter pauses, for as long as the result exists.
    std::shared_ptr<void> make_way_into(HWND window);

private:
    struct Entry {
        int format_number = 0;
        bool says_so = false;
        Watch watch;
        Size entered_at;  ///< Its size when a context last entered it.
    };

    std::mutex mutex_;
    std::map<HWND, Entry> windows_;
    std::shared_ptr<Presenter> presenter_;
};

}  // namespace stereoshim::win32
