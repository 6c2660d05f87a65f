#include "shim/present/window_marks.hpp"

namespace stereoshim {

WindowMarks::WindowMarks(const ConstPixels& on_black, const ConstPixels& on_white)
    : window_(on_black.size) {
    for (int y = 0; y < window_.height; ++y) {
        const auto* black_row = reinterpret_cast<const Pixel*>(on_black.row(y));
        const auto* white_row = reinterpret_cast<const Pixel*>(on_white.row(y));
        for (int x = 0; x < window_.width; ++x) {
            const Mark mark{{x, y}, black_row[x] & ~opaque_black, white_row[x] | opaque_black};
            if (mark.on_black != 0 || ~mark.on_white != 0) marks_.push_back(mark);
        }
    }
}

void WindowMarks::apply_to(const Pixels& picture) const {
    const auto [width, height] = picture.size;
    // Two marks may fall on one pixel of a squeezed eye, where a second XOR would undo the first.
    std::vector<bool> is_marked(picture.size.area());
    for (const Mark& mark : marks_) {
        const int x = mark.place.x * width / window_.width;
        const int y = mark.place.y * height / window_.height;
        if (is_marked[y * width + x]) continue;
        is_marked[y * width + x] = true;
        Pixel& pixel = reinterpret_cast<Pixel*>(picture.row(y))[x];
        pixel = (pixel & mark.on_white) | (~pixel & mark.on_black);
    }
}

}  // namespace stereoshim
