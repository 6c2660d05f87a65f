#pragma once

#include <functional>
#include <mutex>
#include <string>
#include <vector>

#include "platform/win32/system_gl.hpp"
#include "shim/buffers/share_group.hpp"

namespace stereoshim::win32 {

/// A DC of our own for a window. One from GetDC may be the very one that the program is using.
class WindowDc {
public:
    explicit WindowDc(HWND window)
        : window_(window),
          dc_(GetDCEx(window, nullptr, DCX_CACHE | DCX_CLIPCHILDREN | DCX_CLIPSIBLINGS)) {}
    WindowDc(const WindowDc&) = delete;
    WindowDc& operator=(const WindowDc&) = delete;
    ~WindowDc() { ReleaseDC(window_, dc_); }

    [[nodiscard]] HDC get() const { return dc_; }

private:
    HWND window_;
    HDC dc_;
};

/// What it takes for a new context to be allowed into a share group.
struct Sharing {
    HGLRC context = nullptr;
    std::vector<int> attributes;  ///< From sharing_attributes().

    /// Null if the driver refuses.
    [[nodiscard]] HGLRC create_context(HDC dc) const;
};

/// A context of ours in the format of one of the program's windows. It has no window of its own,
/// which would belong to one thread and need its messages answered.
class HiddenContext : public Anchor {
public:
    HiddenContext(HWND window, const Sharing& sharing);

    void run(const std::function<void()>& work) override;
    void close() override;

    /// A new context in the same share group, on any thread. Null if there is none.
    HGLRC create_sibling(HDC dc);

private:
    HWND window_;
    int format_ = 0;
    std::mutex mutex_;
    Sharing sharing_;
};

/// Why the driver behind this format cannot hold a stand-in framebuffer; empty if it can.
std::string find_obstacle(int format);

}  // namespace stereoshim::win32
