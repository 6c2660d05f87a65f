#include "shim/optics/contours.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace stereoshim::optics {
namespace {

/// A chance likeness holds for a few rows, and a thing that is really there for more.
constexpr int shortest_contour = 12;

/// Whether the other eye has, in a stretch of its row, both of the colours that meet at an edge.
bool has_both_colors(const SmoothEye& eye, Point edge, const SmoothEye& other, int y, int first,
                     int last) {
    const int slack = eye.step({edge.x - 2, edge.y}, {edge.x + 1, edge.y}) / 2 + 6;
    return std::ranges::all_of(std::array{-2, 1}, [&](int side) {
        const std::uint8_t* color = eye.at({edge.x + side, edge.y});
        for (int x = first + side; x <= last + side; ++x) {
            if (color_difference(color, other.at({x, y})) <= slack) return true;
        }
        return false;
    });
}

}  // namespace

void Contours::admit(std::span<const Match> candidates) {
    std::vector<Contour> contours = join(candidates);
    if (matches_.empty()) {
        // The middle of all depths is beyond doubt.
        std::vector<int> all;
        for (const Contour& contour : contours) {
            for (const Match& match : contour) all.push_back(match.parallax);
        }
        if (all.empty()) return;
        std::ranges::sort(all);
        nearest_ = all[all.size() / 4];
        farthest_ = all[all.size() * 3 / 4];
    }
    const auto gap = [this](const Contour& contour) {
        return excess(
            std::ranges::min(contour, {}, [this](const Match& each) { return excess(each); }));
    };
    std::ranges::stable_sort(contours, {}, gap);
    for (const Contour& contour : contours) {
        if (gap(contour) > free_gap(contour) && !is_proven(contour)) continue;
        for (const Match& match : contour) take(match);
    }
}

std::vector<Contours::Contour> Contours::join(std::span<const Match> candidates) const {
    const auto order = [](const Match& match) { return std::pair(match.place.y, match.place.x); };
    const int reach = 2 + 2 * row_step_;
    std::vector<bool> is_joined(candidates.size());
    const auto add_neighbours = [&](Match match, Contour& contour) {
        for (int rows = -2; rows <= 2; ++rows) {
            const int y = match.place.y + rows * row_step_;
            for (auto other = std::ranges::lower_bound(
                     candidates, std::pair(y, match.place.x - reach), {}, order);
                 other != candidates.end() && order(*other) <= std::pair(y, match.place.x + reach);
                 ++other) {
                const std::size_t index = other - candidates.begin();
                if (is_joined[index] || std::abs(other->parallax - match.parallax) > 1) continue;
                is_joined[index] = true;
                contour.push_back(*other);
            }
        }
    };
    std::vector<Contour> contours;
    for (std::size_t start = 0; start < candidates.size(); ++start) {
        if (is_joined[start]) continue;
        is_joined[start] = true;
        Contour contour{candidates[start]};
        for (std::size_t next = 0; next < contour.size(); ++next)
            add_neighbours(contour[next], contour);
        if (std::ssize(contour) >= std::max(shortest_contour / row_step_, 4))
            contours.push_back(std::move(contour));
    }
    return contours;
}

/// The longer it is, the further it may lie outside the depths so far with no proof.
int Contours::free_gap(const Contour& contour) const {
    const int length = std::ssize(contour) * row_step_;
    return std::max(2, std::min(length / 10, left_.size().width / 80));
}

bool Contours::is_proven(const Contour& contour) const {
    const auto is_needed = [this](const Match& each) { return needs_its_depth(each); };
    return std::ranges::count_if(contour, is_needed) * row_step_ >= shortest_contour;
}

/// If one eye may have lost it over the border, a look-alike can have taken its place.
bool Contours::is_in_both_pictures(const Match& match) const {
    const int in_left = match.place.x;
    const int in_right = in_left + match.parallax;
    const int margin = patch_size.width / 2;
    return std::min(in_left + nearest_, in_right - farthest_) > margin &&
           std::max(in_left + farthest_, in_right - nearest_) < left_.size().width - 1 - margin;
}

int Contours::excess(const Match& match) const {
    return std::abs(match.parallax - std::clamp(match.parallax, nearest_, farthest_));
}

bool Contours::needs_its_depth(const Match& match) const {
    const Point in_left = match.place;
    const Point in_right{in_left.x + match.parallax, in_left.y + rows_lower_};
    return is_in_both_pictures(match) &&
           !has_both_colors(left_, in_left, right_, in_right.y, in_left.x + nearest_ - 1,
                            in_left.x + farthest_ + 1) &&
           !has_both_colors(right_, in_right, left_, in_left.y, in_right.x - farthest_ - 1,
                            in_right.x - nearest_ + 1);
}

void Contours::take(const Match& match) {
    matches_.push_back(match);
    nearest_ = std::min(nearest_, match.parallax);
    farthest_ = std::max(farthest_, match.parallax);
}

}  // namespace stereoshim::optics
