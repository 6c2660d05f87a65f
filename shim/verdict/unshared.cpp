#include "shim/verdict/unshared.hpp"

#include <algorithm>
#include <array>
#include <bitset>
#include <utility>
#include <vector>

namespace stereoshim::verdict {
namespace {

/// In levels of 255. It covers JPEG's noise, and highlights that follow the eye.
constexpr int tolerance = 14;
/// The change between neighbouring pixels that may be the outline of a thing.
constexpr int faintest_outline = 6;

/// Whether the colour is that of a place between two pixels.
bool lies_between(const std::uint8_t* color, const std::uint8_t* a, const std::uint8_t* b,
                  int slack) {
    for (const int channel : {0, 1, 2}) {
        const auto [low, high] = std::minmax(a[channel], b[channel]);
        if (color[channel] + slack < low || color[channel] - slack > high) return false;
    }
    return true;
}

/// Whether a row has the colour in reach of a column, or may have it outside the picture.
/// `likely_offset` is tried first, and is set to where the colour was.
bool has_color(const std::uint8_t* color, const std::uint8_t* row, int width, int x,
               const Offsets& offsets, int& likely_offset) {
    if (x + offsets.least_columns < 0 || x + offsets.most_columns + 1 >= width) return true;
    const auto fits = [&](int offset) {
        const std::uint8_t* there = row + 4 * (x + offset);
        return lies_between(color, there, there + 4, tolerance);
    };
    if (fits(likely_offset)) return true;
    for (int offset = offsets.least_columns; offset <= offsets.most_columns; ++offset) {
        if (!fits(offset)) continue;
        likely_offset = offset;
        return true;
    }
    return false;
}

/// For each pixel of a row, whether the other eye has its colour in reach.
std::vector<bool> find_shared(const ConstPixels& eye, int y, const ConstPixels& other,
                              const Offsets& offsets) {
    const int width = eye.size.width;
    std::vector<bool> shared(width);
    int likely_offset = offsets.least_columns;
    for (int x = 0; x < width; ++x) {
        // Cameras that are turned towards each other move things by a part of a row.
        shared[x] = std::ranges::any_of(std::array{0, -1, 1}, [&](int down) {
            const std::uint8_t* row =
                other.row(std::clamp(y + offsets.rows + down, 0, eye.size.height - 1));
            return has_color(eye.row(y) + 4 * x, row, width, x, offsets, likely_offset);
        });
    }
    return shared;
}

/// A thing can hide a pixel from the other eye only if its outline is in reach there. Both eyes
/// must see that thing, or a change of its colour would excuse itself.
void mark_unexplained(const std::vector<bool>& shared, const std::uint8_t* other_row,
                      const std::vector<bool>& shared_there, const Offsets& offsets, char* marks) {
    const int width = std::ssize(shared);
    std::vector<int> outlines_before(width + 1);
    for (int x = 1; x < width; ++x) {
        const std::uint8_t* before = other_row + 4 * (x - 1);
        const bool is_outline = !lies_between(before + 4, before, before, faintest_outline) &&
                                (shared_there[x - 1] || shared_there[x]);
        outlines_before[x + 1] = outlines_before[x] + is_outline;
    }
    for (int x = 0; x < width; ++x) {
        marks[x] = !shared[x] && outlines_before[x + offsets.least_columns] ==
                                     outlines_before[x + offsets.most_columns + 1];
    }
}

/// Clears the blot that holds `start` from the marks, and returns it. It spans gaps of two pixels,
/// so that the letters of a label are one.
Blot take_blot(std::vector<char>& marks, Size size, Point start) {
    constexpr int reach = 3;
    Blot blot;
    marks[start.y * size.width + start.x] = 0;
    for (std::vector<Point> open{start}; !open.empty();) {
        const auto [x, y] = open.back();
        open.pop_back();
        blot = {around(blot.bounds, {x, y, 1, 1}), blot.pixels + 1};
        const Rect near_by =
            intersection({x - reach, y - reach, 2 * reach + 1, 2 * reach + 1}, whole(size));
        for (int row = near_by.y; row < near_by.y + near_by.height; ++row) {
            for (int column = near_by.x; column < near_by.x + near_by.width; ++column) {
                if (std::exchange(marks[row * size.width + column], 0))
                    open.push_back({column, row});
            }
        }
    }
    return blot;
}

std::vector<Blot> blots_in(std::vector<char> marks, Size size) {
    std::vector<Blot> blots;
    for (auto mark = marks.begin(); (mark = std::find(mark, marks.end(), 1)) != marks.end();) {
        const int index = mark - marks.begin();
        blots.push_back(take_blot(marks, size, {index % size.width, index / size.width}));
    }
    return blots;
}

Blot largest_blot(std::vector<char> marks, Size size) {
    const std::vector<Blot> blots = blots_in(std::move(marks), size);
    return blots.empty() ? Blot() : std::ranges::max(blots, {}, &Blot::pixels);
}

/// The colours of a picture, and those close to them.
class Palette {
public:
    explicit Palette(const ConstPixels& picture) {
        std::bitset<cells> seen;
        for (int y = 0; y < picture.size.height; ++y) {
            for (int x = 0; x < picture.size.width; ++x)
                seen[cell_of(picture.row(y) + 4 * x)] = true;
        }
        has_ = seen;
        for (const int step : {1, side, side * side}) has_ |= has_ << step | has_ >> step;
    }

    [[nodiscard]] bool has(const std::uint8_t* color) const { return has_[cell_of(color)]; }

private:
    static constexpr int levels_in_cell = 32;
    static constexpr int side = 256 / levels_in_cell + 2;  // With an empty cell at each end.
    static constexpr std::size_t cells = side * side * side;

    static int cell_of(const std::uint8_t* color) {
        int cell = 0;
        for (const int channel : {0, 1, 2})
            cell = cell * side + color[channel] / levels_in_cell + 1;
        return cell;
    }

    std::bitset<cells> has_;
};

}  // namespace

std::array<Blot, 2> largest_unshared_parts(const ConstPixels& left, const ConstPixels& right,
                                           const Offsets& offsets) {
    const auto [width, height] = left.size;
    std::vector<char> left_marks(left.size.area());
    std::vector<char> right_marks(left.size.area());
    for (int y = std::max(0, -offsets.rows); y < std::min(height, height - offsets.rows); ++y) {
        const int right_y = y + offsets.rows;
        const std::vector<bool> in_left = find_shared(left, y, right, offsets);
        const std::vector<bool> in_right = find_shared(right, right_y, left, offsets.reversed());
        mark_unexplained(in_left, right.row(right_y), in_right, offsets, &left_marks[y * width]);
        mark_unexplained(in_right, left.row(y), in_left, offsets.reversed(),
                         &right_marks[right_y * width]);
    }
    return {largest_blot(std::move(left_marks), left.size),
            largest_blot(std::move(right_marks), left.size)};
}

std::vector<Blot> parts_in_lacking_colors(const ConstPixels& eye, const ConstPixels& other,
                                          const Offsets& offsets) {
    constexpr int fewest_pixels = 8;
    const auto [width, height] = eye.size;
    const Palette palette(other);
    std::vector<char> marks(eye.size.area());
    for (int y = 0; y < height; ++y) {
        for (int x = std::max(0, -offsets.least_columns);
             x < std::min(width, width - offsets.most_columns); ++x)
            marks[y * width + x] = !palette.has(eye.row(y) + 4 * x);
    }
    std::vector<Blot> blots = blots_in(std::move(marks), eye.size);
    std::erase_if(blots, [](const Blot& blot) { return blot.pixels < fewest_pixels; });
    return blots;
}

}  // namespace stereoshim::verdict
