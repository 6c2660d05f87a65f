#include "shim/sources/interlaced.hpp"

#include <array>

#include "shim/targets/fan_out.hpp"

namespace stereoshim {

void InterlacedSource::draw(BoundTarget& bound, const Draw& draw) {
    draw_to_selection(bound, draw.content, draw.command);
}

/// Rows count from the bottom here, as GL's do. Row 0 is of parity 0.
EyePair InterlacedSource::complete(ImageOps& ops, EyeTarget& /*target*/,
                                   const std::function<EyePair()>& show_front) {
    EyePair pair = show_front();
    const Image& picture = *pair.left;
    const auto [width, height] = picture.size();
    if (height < 2) return pair;
    const auto rows = [width = width](int first, int count) {
        return Rect{0, first, width, count};
    };
    const auto scale = [&](const Image& from, Rect from_area, const Image& to, Rect to_area) {
        ops.copy(from, from_area, to, to_area, GL_NEAREST);
    };

    // A blit to half the height samples on the border between two rows, and may take either. With
    // each row doubled, both are the same.
    const ImageRef doubled = doubled_rows_.lease(ops, {width, 2 * height + 2}, picture.format());
    const ImageRef sorted = sorted_rows_.lease(ops, picture.size(), picture.format());
    const std::array counts{(height + 1) / 2, height / 2};
    const std::array starts{0, counts[0]};
    scale(picture, rows(0, height), *doubled, rows(1, 2 * height));
    for (const int parity : {0, 1})
        scale(*doubled, rows(2 * parity, 4 * counts[parity]), *sorted,
              rows(starts[parity], counts[parity]));
    scale(*sorted, rows(0, height), *doubled, rows(0, 2 * height));

    const auto eye_in = [&, height = height](int parity) {
        ImageRef eye = eyes_.lease(ops, picture.size(), picture.format());
        const int first = 2 * starts[parity];
        ops.copy(*doubled, rows(first, height - parity), *eye, rows(parity, height - parity));
        if (parity) ops.copy(*doubled, rows(first, 1), *eye, rows(0, 1));
        return eye;
    };
    const int left_parity = (top_row_() + height - 1) & 1;
    pair.right = eye_in(1 - left_parity);
    pair.left = eye_in(left_parity);
    pair.drawn_apart = true;
    return pair;
}

}  // namespace stereoshim
