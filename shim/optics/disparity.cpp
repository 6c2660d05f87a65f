#include "shim/optics/disparity.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <cmath>
#include <optional>
#include <vector>

namespace stereoshim::optics {
namespace {

constexpr int patch_radius = 5;
constexpr int patch_side = 2 * patch_radius + 1;
constexpr int most_rows_apart = 8;

/// Where the middle of a patch may lie, leaving room for its gradients.
Rect patch_centers(Size size) {
    constexpr int margin = patch_radius + 1;
    return {margin, margin, size.width - 2 * margin, size.height - 2 * margin};
}

/// The sum of the differences between two patches. It stops counting past `enough`.
int difference(const ConstPixels& a, Point in_a, const ConstPixels& b, Point in_b, int enough) {
    int sum = 0;
    for (int y = -patch_radius; y <= patch_radius && sum <= enough; ++y) {
        const std::uint8_t* from_a = a.row(in_a.y + y) + 4 * (in_a.x - patch_radius);
        const std::uint8_t* from_b = b.row(in_b.y + y) + 4 * (in_b.x - patch_radius);
        for (int byte = 0; byte < 4 * patch_side; byte += 4) {
            for (const int at : {byte, byte + 1, byte + 2})
                sum += std::abs(from_a[at] - from_b[at]);
        }
    }
    return sum;
}

struct Corner {
    Point place;
    int sharpness = 0;  ///< The least that its patch changes when it moves by a pixel, any way.
};

int sharpness_at(const ConstPixels& picture, Point place, int to_beat) {
    int least = INT_MAX;
    for (const Point step : {Point{1, 0}, {0, 1}, {1, 1}, {1, -1}}) {
        const Point moved{place.x + step.x, place.y + step.y};
        least = std::min(least, difference(picture, place, picture, moved, least));
        if (least <= to_beat) break;
    }
    return least;
}

/// The sharpest of each cell of a grid, so that they spread over the picture.
std::vector<Corner> find_corners(const ConstPixels& picture, const Rect& area) {
    constexpr int faintest = 150;
    const int cell = std::max(6, std::max(area.width, area.height) / 48);
    const int step = cell / 8 + 1;
    std::vector<Corner> corners;
    for (int top = area.y; top < area.y + area.height; top += cell) {
        for (int left = area.x; left < area.x + area.width; left += cell) {
            const Rect part = intersection({left, top, cell, cell}, area);
            Corner best{{}, faintest};
            for (int y = top; y < top + part.height; y += step) {
                for (int x = left; x < left + part.width; x += step) {
                    const int sharpness = sharpness_at(picture, {x, y}, best.sharpness);
                    if (sharpness > best.sharpness) best = {{x, y}, sharpness};
                }
            }
            if (best.sharpness > faintest) corners.push_back(best);
        }
    }
    return corners;
}

struct Candidate {
    Point place;
    int difference = INT_MAX;
    bool has_rival = false;
};

/// The best likeness of a patch along one row of the other eye, if any differs by less than `most`.
Candidate search_row(const ConstPixels& from, Point place, const ConstPixels& in, int y, int most) {
    const int reach = in.size.width / 4;
    const Rect row = intersection({place.x - reach, y, 2 * reach + 1, 1}, patch_centers(in.size));
    if (row.empty()) return {};
    std::vector<int> differences(row.width);
    for (int x = 0; x < row.width; ++x) {
        differences[x] = difference(from, place, in, {row.x + x, y}, 2 * most);
    }
    const auto best = std::ranges::min_element(differences);
    if (*best >= most) return {};

    Candidate found{{row.x + static_cast<int>(best - differences.begin()), y}, *best};
    for (int x = 0; x < row.width; ++x) {
        const bool is_elsewhere = std::abs(row.x + x - found.place.x) > 2;
        found.has_rival |= is_elsewhere && differences[x] < *best + most;
    }
    return found;
}

/// How far the corner has moved in the right eye.
std::optional<Point> follow(const Corner& corner, const ConstPixels& left,
                            const ConstPixels& right) {
    const auto [x, y] = corner.place;
    const int most = corner.sharpness * 2 / 3;
    Candidate best = search_row(left, corner.place, right, y, most);
    for (int rows = 1; rows <= most_rows_apart && best.difference >= 3; ++rows) {
        for (const int row : {y - rows, y + rows}) {
            // Along a slanted edge every row has a likeness, so a farther one must be much better.
            const int to_beat = std::min(most, best.difference / 3);
            const Candidate other = search_row(left, corner.place, right, row, to_beat);
            if (other.difference < to_beat) best = search_row(left, corner.place, right, row, most);
        }
    }
    if (best.difference >= most || best.has_rival) return std::nullopt;
    const Candidate back = search_row(right, best.place, left, y, most);
    if (back.has_rival || std::abs(back.place.x - x) > 1) return std::nullopt;
    return Point{best.place.x - x, best.place.y - y};
}

}  // namespace

StereoshimMeasurement measure(const ConstPixels& left, const ConstPixels& right, const Rect& area) {
    std::vector<Point> moves;
    for (const Corner& corner : find_corners(left, intersection(area, patch_centers(left.size)))) {
        if (const auto move = follow(corner, left, right)) moves.push_back(*move);
    }
    // A thing that is really there has several corners, and a chance likeness has one.
    std::vector<int> across;
    std::vector<int> apart;
    for (const Point move : moves) {
        const auto agrees = [&](Point other) {
            return std::abs(other.x - move.x) <= 1 && std::abs(other.y - move.y) <= 1;
        };
        if (std::ranges::count_if(moves, agrees) < 2) continue;
        across.push_back(move.x);
        apart.push_back(std::abs(move.y));
    }
    if (across.empty()) return {};
    std::ranges::sort(apart);
    return {static_cast<int>(across.size()), std::ranges::min(across), std::ranges::max(across),
            apart[apart.size() * 4 / 5]};
}

}  // namespace stereoshim::optics
