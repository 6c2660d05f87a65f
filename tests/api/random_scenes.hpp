#pragma once

#include <array>

#include "stereoshim/gtest.hpp"

/// Seeded scenes of the kinds that mislead a search for the same thing in two eyes.
namespace stereoshim::test {

enum class Style {
    atoms,
    crowd,
    crystal,
    wire_frame,
    coarse,
    translucent,
    surface,
    cage,
    points,
    room
};
inline constexpr int style_count = 10;

/// What is wrong with the right eye.
enum class Bug {
    none,
    equal_eyes,
    too_deep,
    one_thing_too_near,
    one_row_higher,
    five_rows_higher,
    many_rows_higher,
    rolled,
    unlit,
    dimmed,
    empty,
    labels_missing,
    thing_missing,
    thing_recolored,
    other_background,
    other_scene,
};

struct Scene {
    Style style = Style::atoms;
    unsigned seed = 1;
    Bug bug = Bug::none;
};

/// Without a bug, its parallax is within 3% of the width.
gtest::Pair render(const gtest::Offscreen& context, const Scene& scene);

}  // namespace stereoshim::test
