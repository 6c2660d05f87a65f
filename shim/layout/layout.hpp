#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "shim/layout/anaglyph.hpp"
#include "shim/layout/lens.hpp"
#include "shim/layout/placement.hpp"
#include "shim/support/pixels.hpp"

/// Every output, as a description that knows nothing of GL. Rows count from the top.
namespace stereoshim {

enum Eye : unsigned { left_eye, right_eye };

inline Eye other(Eye eye) { return eye == left_eye ? right_eye : left_eye; }

/// A part of the window that shows one eye, or both in a weave or an anaglyph.
struct Pane {
    Rect area;
    /// The size that the picture is scaled to. It is the same in both panes of a pair, so where the
    /// window does not divide evenly, the second repeats its last row or column.
    Size picture;
    Eye eye = left_eye;
    Mirror mirror = Mirror::none;
    std::optional<Lens> lens{};

    bool operator==(const Pane&) const = default;
};

/// A pixel shows the other eye where by_column * x + by_row * y + phase is odd.
struct Weave {
    int by_column = 0;
    int by_row = 0;
    int phase = 0;
    /// Each eye is first mixed half and half with the mean of the neighbours that the other gets.
    bool is_smoothed = false;

    bool operator==(const Weave&) const = default;
};

struct Fill {
    Rect area;
    std::uint32_t color = 0;  ///< 0xRRGGBB

    bool operator==(const Fill&) const = default;
};

/// A gray picture with premultiplied alpha, drawn pixel for pixel. It lies within the layout.
struct Sprite {
    Point corner;
    Bitmap image;

    bool operator==(const Sprite&) const = default;
};

struct Layout {
    Size size;
    std::vector<Pane> panes;
    std::optional<Weave> weave;
    std::optional<Anaglyph> anaglyph;  ///< Its left eye is the pane's.
    std::array<int, 2> shift{};  ///< How far each Eye slides to the right, in unsqueezed pixels.
    double crosstalk = 0;
    Size squeeze{1, 1};           ///< About how much the display stretches each pane.
    std::vector<Sprite> sprites;  ///< Over the panes.
    std::vector<Fill> fills;      ///< Over all else, in order.

    bool operator==(const Layout&) const = default;
};

/// `turn` chooses the field of page-flip, the buffer of native or the monitor of two-screens.
/// An eye with the size `picture` keeps its proportions, between black bars.
Layout lay_out(const Settings& settings, const Placement& placement, Eye turn = left_eye,
               std::optional<Size> picture = std::nullopt);

/// The left eye alone, as the program drew it.
Layout plain_layout(Size size, std::optional<Size> picture = std::nullopt);

/// The black rows of above-below.
int gap_for(const Settings& settings, const Placement& placement);

/// Whether this is the size of a frame in HDMI's frame packing.
bool holds_frame_packing(Size size);

/// How a pane samples its picture: `count` bilinear samples, spread over each pixel along one axis,
/// so that every source pixel counts and thin lines survive.
struct Taps {
    int count = 1;
    bool vertical = false;
};
Taps taps_for(const Pane& pane, Size source);

}  // namespace stereoshim
