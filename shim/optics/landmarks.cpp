#include "shim/optics/landmarks.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <functional>
#include <map>
#include <optional>
#include <utility>
#include <vector>

namespace stereoshim::optics {
namespace {

constexpr int most_rows_apart = 8;

/// Where the colour changes most from row to row, if it changes plainly anywhere.
std::optional<Point> steepest_place(const SmoothEye& eye, const Rect& cell) {
    std::optional<Point> place;
    int steepest = 12;
    for (int y = cell.y; y < cell.y + cell.height; ++y) {
        for (int x = cell.x; x < cell.x + cell.width; ++x) {
            const int step = eye.step({x, y - 1}, {x, y});
            if (step <= steepest) continue;
            steepest = step;
            place = {x, y};
        }
    }
    return place;
}

std::vector<Point> find_landmarks(const SmoothEye& eye, const Rect& area) {
    const int cell = std::max(8, static_cast<int>(std::sqrt(area.size().area() / 700)));
    std::vector<Point> places;
    for (int top = area.y; top < area.y + area.height; top += cell) {
        for (int left = area.x; left < area.x + area.width; left += cell) {
            if (const auto place = steepest_place(eye, intersection({left, top, cell, cell}, area)))
                places.push_back(*place);
        }
    }
    return places;
}

struct Likeness {
    int x = 0;
    int difference = 0;
};

/// The best in one row of the right eye. Its difference is `most` if none is better.
Likeness search_row(const SmoothEye& left, Point place, const SmoothEye& right, int y, int most) {
    Likeness best{place.x, most};
    if (y < 0 || y >= right.size().height) return best;
    // Outwards from no parallax, since a good likeness cuts the later comparisons short.
    for (int turn = 1; turn <= 2 * parallax_reach(right.size()) + 1 && best.difference; ++turn) {
        const int x = place.x + outwards(turn);
        if (x < 0 || x >= right.size().width) continue;
        const int found = difference(left, place, right, {x, y}, best.difference);
        if (found < best.difference) best = {x, found};
    }
    return best;
}

/// Empty unless one row is plainly the best. Along a straight edge, all are alike.
std::optional<int> find_row(const SmoothEye& left, Point place, const SmoothEye& right) {
    const int one_row = contrast(left, place, {0, -1});
    const int margin = one_row / 8;
    std::optional<int> best_row;
    int best = 2 * one_row;
    for (int turn = 1; turn <= 2 * most_rows_apart + 1; ++turn) {
        const int rows = outwards(turn);
        const int found = search_row(left, place, right, place.y + rows, best + margin).difference;
        if (found < best + margin)
            best_row = found < best - margin ? std::optional(rows) : std::nullopt;
        best = std::min(best, found);
    }
    return best_row;
}

/// Neighbouring landmarks vote together, because one alone is easily misled.
class Ballot {
public:
    void add(Point landmark, int rows_lower) {
        ++votes_[rows_lower];
        bounds_ = around(bounds_, {landmark.x, landmark.y, 1, 1});
    }

    /// 0 unless another row has a clear lead.
    [[nodiscard]] int winner() const {
        const auto most = std::ranges::max_element(votes_, {}, &Votes::value_type::second);
        const int level = votes_.contains(0) ? votes_.at(0) : 0;
        return most != votes_.end() && most->second >= 2 * level + 6 ? most->first : 0;
    }
    /// Of the votes for the winner.
    [[nodiscard]] int weight() const { return votes_.contains(winner()) ? votes_.at(winner()) : 0; }
    [[nodiscard]] const Rect& bounds() const { return bounds_; }

private:
    using Votes = std::map<int, int>;

    Votes votes_;
    Rect bounds_;
};

/// For eyes that are too many rows apart for the landmarks. Parallax across leaves the amount of
/// detail in each row as it is, so they are slid past each other by that.
std::optional<int> find_large_offset(const SmoothEye& left, const SmoothEye& right) {
    const auto [width, height] = left.size();
    const auto detail_in_rows = [width = width, height = height](const SmoothEye& eye) {
        std::vector<double> detail(height);
        for (int y = 0; y < height; ++y) {
            for (int x = 1; x < width; ++x) detail[y] += eye.step({x - 1, y}, {x, y});
        }
        return detail;
    };
    const std::vector<double> in_left = detail_in_rows(left);
    const std::vector<double> in_right = detail_in_rows(right);
    const auto mismatch = [&, height = height](int rows) {
        double apart = 1;
        double all = 1;
        for (int y = std::max(0, -rows); y < std::min(height, height - rows); ++y) {
            apart += std::abs(in_left[y] - in_right[y + rows]);
            all += in_left[y] + in_right[y + rows];
        }
        return apart / all;
    };
    int best = 0;
    for (int rows = -height / 4; rows <= height / 4; ++rows) {
        if (mismatch(rows) < mismatch(best)) best = rows;
    }
    const bool is_plain = mismatch(0) > 0.03 && mismatch(best) < mismatch(0) / 3;
    return std::abs(best) > most_rows_apart && is_plain ? std::optional(best) : std::nullopt;
}

std::array<int, 3> light_in_patch(const SmoothEye& eye, Point place) {
    std::array<int, 3> light{};
    for (int y = -patch_size.height / 2; y <= patch_size.height / 2; ++y) {
        for (int x = -patch_size.width / 2; x < patch_size.width / 2; ++x) {
            const std::uint8_t* pixel = eye.at({place.x + x, place.y + y});
            for (const int channel : {0, 1, 2}) light[channel] += pixel[channel];
        }
    }
    return light;
}

}  // namespace

VerticalParallax vertical_parallax(const SmoothEye& left, const SmoothEye& right,
                                   const Rect& area) {
    if (const std::optional<int> rows = find_large_offset(left, right)) return {*rows, *rows, area};
    std::vector<std::pair<Point, int>> votes;
    Ballot all;
    for (const Point landmark : find_landmarks(left, area)) {
        if (const std::optional<int> rows_lower = find_row(left, landmark, right)) {
            votes.emplace_back(landmark, *rows_lower);
            all.add(landmark, *rows_lower);
        }
    }
    // A roll or a zoom of one eye shows only when the parts of the scene vote apart.
    constexpr int side = 3;
    std::array<Ballot, side * side> parts;
    const Rect& scene = all.bounds();
    for (const auto& [landmark, rows_lower] : votes) {
        const int row = (landmark.y - scene.y) * side / scene.height;
        parts[row * side + (landmark.x - scene.x) * side / scene.width].add(landmark, rows_lower);
    }

    VerticalParallax found{all.winner(), all.winner(), scene};
    std::ranges::sort(parts, std::greater(),
                      [](const Ballot& part) { return std::abs(part.winner()); });
    int total = 0;
    for (const Ballot& part : parts) total += part.weight();
    int weight = 0;
    for (const Ballot& part : parts) {
        weight += part.weight();
        if (5 * weight < total) continue;
        if (std::abs(part.winner()) > std::abs(found.wide))
            found = {found.typical, part.winner(), parts.front().bounds()};
        break;
    }
    return found;
}

std::array<double, 3> brightness_ratios(const SmoothEye& left, const SmoothEye& right,
                                        const Rect& area, int rows_lower) {
    constexpr int least_light = 16 * patch_size.width * patch_size.height;
    constexpr std::size_t fewest_landmarks = 40;
    std::array<std::vector<double>, 3> ratios;
    const auto compare = [&](Point in_left, Point in_right) {
        const auto left_light = light_in_patch(left, in_left);
        const auto right_light = light_in_patch(right, in_right);
        for (const int channel : {0, 1, 2}) {
            if (std::max(left_light[channel], right_light[channel]) >= least_light)
                ratios[channel].push_back((right_light[channel] + 1.0) / (left_light[channel] + 1));
        }
    };
    const auto likeness = [](const SmoothEye& from, Point place, const SmoothEye& in, int rows) {
        const int y = std::clamp(place.y + rows, 0, in.size().height - 1);
        return Point{search_row(from, place, in, y, INT_MAX).x, y};
    };
    // From both eyes, because a landmark tends to be the brightest of its kind.
    for (const Point place : find_landmarks(left, area))
        compare(place, likeness(left, place, right, rows_lower));
    for (const Point place : find_landmarks(right, area))
        compare(likeness(right, place, left, -rows_lower), place);

    std::array<double, 3> medians{};
    std::ranges::transform(ratios, medians.begin(), [&](std::vector<double>& all) {
        std::ranges::sort(all);
        return all.size() < fewest_landmarks ? 1 : all[all.size() / 2];
    });
    return medians;
}

}  // namespace stereoshim::optics
