#pragma once

#include <functional>
#include <mutex>
#include <string>
#include <vector>

#include "platform/x11/libraries.hpp"
#include "shim/buffers/share_group.hpp"

namespace stereoshim::x11 {

/// What it takes for a new context to be allowed into a share group.
struct Sharing {
    GLXContext context = nullptr;
    std::vector<int> attributes;  ///< From sharing_attributes().

    [[nodiscard]] GLXContext create_context(Display* display, GLXFBConfig config) const;
};

/// A context of ours on the program's connection, with a pbuffer of one pixel.
class HiddenContext : public Anchor {
public:
    HiddenContext(Display* display, int screen, const Sharing& sharing);
    HiddenContext(const HiddenContext&) = delete;
    HiddenContext& operator=(const HiddenContext&) = delete;
    ~HiddenContext() override = default;

    void run(const std::function<void()>& work) override;
    void close() override;

    /// A new context in the same share group, on any connection and thread. Null if there is none.
    GLXContext create_sibling(Display* display, GLXFBConfig config);

    [[nodiscard]] Display* display() const { return display_; }

private:
    Display* display_;
    std::mutex mutex_;
    Sharing sharing_;
    GLXPbuffer pbuffer_ = None;
};

}  // namespace stereoshim::x11
