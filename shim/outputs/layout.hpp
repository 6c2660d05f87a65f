#pragma once

#include <array>
#include <optional>
#include <vector>

#include "shim/outputs/anaglyph.hpp"
#include "shim/outputs/placement.hpp"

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

    bool operator==(const Pane&) const = default;
};

/// A pixel shows the other eye where by_column * x + by_row * y + phase is odd.
struct Weave {
    int by_column = 0;
    int by_row = 0;
    int phase = 0;

    bool operator==(const Weave&) const = default;
};

struct Layout {
    Size size;
    std::vector<Pane> panes;
    Rect gap;  ///< Black.
    std::optional<Weave> weave;
    std::optional<Anaglyph> anaglyph;  ///< Its left eye is the pane's.
    std::array<int, 2> shift{};  ///< How far each Eye slides to the right, in unsqueezed pixels.
    double crosstalk = 0;

    bool operator==(const Layout&) const = default;
};

Layout lay_out(const Settings& settings, const Placement& placement);

/// The left eye alone, as the program drew it.
Layout plain_layout(Size size);

}  // namespace stereoshim
