#pragma once

#include <string>
#include <vector>

#include "platform/wsi/win32/system_gl.hpp"
#include "shim/images/hidden_context.hpp"

namespace stereoshim::win32 {

/// The program's context that a hidden one is to share with.
struct Sharer {
    HGLRC context = nullptr;
    std::vector<int> attributes{};  ///< From sharing_attributes().
};

/// WGL makes no context current without a window, and a window belongs to one thread. So each
/// thread that runs one has a message-only window, which needs no messages answered.
class WglHiddenContext : public HiddenContext {
public:
    /// `format` is the driver's number.
    WglHiddenContext(int format, const Sharer& sharer);

private:
    void run_while_current(const std::function<void()>& work) override;
    void destroy() override;

    const int format_;
    HGLRC context_ = nullptr;
};

/// Why the driver behind this format cannot hold a stand-in framebuffer; empty if it can.
std::string find_obstacle(int format);

}  // namespace stereoshim::win32
