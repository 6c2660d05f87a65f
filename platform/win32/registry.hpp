#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "platform/win32/desktop/window_watch.hpp"
#include "platform/win32/system_gl.hpp"
#include "shim/buffers/context.hpp"
#include "shim/outputs/presenter.hpp"

namespace stereoshim::win32 {

/// One of the program's contexts.
struct WglContext {
    WglContext(std::shared_ptr<ShareGroup> group, std::vector<int> sharing_attributes)
        : sharing_attributes(std::move(sharing_attributes)), context(std::move(group)) {}

    const std::vector<int> sharing_attributes;
    Context context;
};

/// Finds what we keep for the handles that the program passes to WGL. A format is set once and
/// outlives the DC, so all that concerns a drawable is kept by its window.
class Registry {
public:
    static Registry& get();

    /// A null context removes it.
    void set_context(HGLRC handle, std::shared_ptr<WglContext> context);
    std::shared_ptr<WglContext> find_context(HGLRC handle);

    /// One that is to have a stand-in, whether or not the program is told that it is stereo.
    void add_stereo_window(HWND window, int format_number, bool says_so);
    /// 0 unless it is such a window.
    int stereo_format_of(HWND window);

    /// Null until a context has been current on the window.
    std::shared_ptr<StandIn> find_stand_in(HWND window);
    /// The same for the DC that the current context has just been given.
    std::shared_ptr<StandIn> stand_in_for(HDC dc);

    /// Mesa, as under Wine, crashes if a context enters a window of a new size while another thread
    /// draws in it. So in that case the presenter pauses, for as long as the result exists.
    std::shared_ptr<void> make_way_into(HWND window);

    /// Has the presenter let go of all that it holds in this group.
    void withdraw_from(const std::shared_ptr<ShareGroup>& group);

private:
    struct StereoWindow {
        int format_number = 0;
        bool says_so = false;
        Watch watch;
        std::shared_ptr<StandIn> stand_in;
        Size entered_at;  ///< Its size when a context last entered it.
    };

    void drop_destroyed_windows();

    std::mutex mutex_;
    std::map<HGLRC, std::shared_ptr<WglContext>> contexts_;
    std::map<HWND, StereoWindow> windows_;
    std::shared_ptr<Presenter> presenter_;
};

}  // namespace stereoshim::win32
