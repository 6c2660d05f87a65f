#pragma once

#include <functional>

#include "platform/desktop/layer.hpp"
#include "platform/desktop/reply.hpp"
#include "platform/wsi/x11/shared_segment.hpp"

namespace stereoshim::desktop {

/// Reads what the root's children show, from the pixmaps that Composite keeps for them.
class PixmapReader {
public:
    PixmapReader(const Connection& connection, Size largest)
        : connection_(connection), segment_(connection, largest.area() * sizeof(Pixel)) {}

    /// Hands over `part` in pieces. A window that has gone, or has changed its size, gives none.
    void read(xcb_window_t window, Point corner, const Region& part, bool has_alpha,
              const std::function<void(const Layer&)>& use) const;

private:
    const Connection& connection_;
    x11::Segment segment_;
};

}  // namespace stereoshim::desktop
