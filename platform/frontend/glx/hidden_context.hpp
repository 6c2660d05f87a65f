#pragma once

#include <vector>

#include "platform/wsi/x11/libraries.hpp"
#include "shim/images/hidden_context.hpp"

namespace stereoshim::x11 {

/// The program's context that a hidden one is to share with.
struct Sharer {
    GLXContext context = nullptr;
    std::vector<int> attributes{};  ///< From sharing_attributes().
    int gl_version = 0;
};

/// It is made on the program's connection, by the program's thread, because contexts of two
/// connections cannot share. From GL 3.0 it needs no drawable, and so sends the server nothing.
class GlxHiddenContext : public HiddenContext {
public:
    GlxHiddenContext(Display* display, int screen, const Sharer& sharer);

    [[nodiscard]] NativeConnection connection() const override { return display_; }
    [[nodiscard]] std::uint64_t bytes_received() const override {
        return xcb::total_read(xlib::GetXCBConnection(display_));
    }

private:
    void run_while_current(const std::function<void()>& work) override;
    void destroy() override;

    Display* const display_;
    GLXContext context_ = nullptr;
    GLXPbuffer pbuffer_ = None;
};

}  // namespace stereoshim::x11
