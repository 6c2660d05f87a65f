#pragma once

#include <vector>

#include "shim/support/pixels.hpp"

namespace stereoshim {

/// What a program has drawn over a frame without GL, such as a rubber band.
class WindowMarks {
public:
    /// From the same drawing on a black window and on a white one. The window system combines each
    /// bit on its own, as in XOR, so those two tell what it does to any colour.
    WindowMarks(const ConstPixels& on_black, const ConstPixels& on_white);

    /// The picture fills the window, and may be smaller.
    void apply_to(const Pixels& picture) const;

private:
    struct Mark {
        Point place;
        Pixel on_black;
        Pixel on_white;
    };

    Size window_;
    std::vector<Mark> marks_;
};

}  // namespace stereoshim
