#include "shim/optics/edge_matching.hpp"

#include <algorithm>
#include <span>

#include "shim/optics/contours.hpp"

namespace stereoshim::optics {
namespace {

/// The change of colour between two pixels of a smooth eye at which an edge begins.
constexpr int faintest_edge = 12;

/// One row of an eye, and the places in it that a patch on an edge could be like.
struct Row {
    Row(const SmoothEye& eye, int y) : eye(eye), y(y) {
        for (int x = 1; x < eye.size().width; ++x) {
            if (step_at(x) >= faintest_edge / 3) slopes.push_back(x);
        }
    }

    [[nodiscard]] int step_at(int x) const { return eye.step({x - 1, y}, {x, y}); }
    [[nodiscard]] bool is_edge(int x) const {
        const int step = step_at(x);
        return step >= faintest_edge && step > step_at(x - 1) && step >= step_at(x + 1);
    }

    const SmoothEye& eye;
    int y;
    std::vector<int> slopes;
};

/// The places in the other row that fit a patch about as well as the best does. There are none if
/// that is a poor fit, or if the edge is so nearly level that it has no place.
std::vector<int> likenesses(const Row& from, int x, const Row& in, int aside) {
    struct Fit {
        int x;
        int difference;
    };
    const Point patch{x + aside, from.y};
    const int one_pixel = contrast(from.eye, patch, {-1, 0});
    const int margin = one_pixel * 3 / 4;
    const int reach = parallax_reach(in.eye.size());
    int best = one_pixel;
    std::vector<Fit> fits;
    for (const int other : std::span(std::ranges::lower_bound(in.slopes, x - reach),
                                     std::ranges::upper_bound(in.slopes, x + reach))) {
        const int found = difference(from.eye, patch, in.eye, {other + aside, in.y}, best + margin);
        if (found <= best + margin) fits.push_back({other, found});
        best = std::min(best, found);
    }

    std::vector<int> places;
    for (auto fit = fits.begin(); fit != fits.end() && best < one_pixel; ++fit) {
        const bool before_is_better =
            fit != fits.begin() && fit[-1].x == fit->x - 1 && fit[-1].difference <= fit->difference;
        const bool after_is_better =
            fit + 1 != fits.end() && fit[1].x == fit->x + 1 && fit[1].difference < fit->difference;
        if (fit->difference <= best + margin && !before_is_better && !after_is_better)
            places.push_back(fit->x);
    }
    return places;
}

/// An edge of the left eye with several likenesses, or one that has several itself.
struct Doubt {
    Point place;
    std::vector<int> parallaxes;
};

struct Findings {
    int edges = 0;
    int edges_with_likeness = 0;
    std::vector<Match> certain;
    std::vector<Doubt> doubts;
};

void match_row(const Row& left, const Row& right, const Rect& area, Findings& findings) {
    for (const int x : left.slopes) {
        if (x < area.x || x >= area.x + area.width || !left.is_edge(x)) continue;
        ++findings.edges;
        // On an outline, the eyes see different things behind, and only one side of a patch fits.
        int aside = 0;
        std::vector<int> there = likenesses(left, x, right, aside);
        for (const int side : {-most_aside, most_aside}) {
            if (there.empty()) there = likenesses(left, x, right, aside = side);
        }
        if (there.empty()) continue;
        ++findings.edges_with_likeness;
        const bool is_alone = there.size() == 1;
        const std::vector<int> back =
            is_alone ? likenesses(right, there[0], left, aside) : std::vector{x};
        if (std::ranges::none_of(back, [x](int found) { return std::abs(found - x) <= 1; }))
            continue;
        for (int& place : there) place -= x;
        if (!is_alone) {
            findings.doubts.push_back({{x, left.y}, std::move(there)});
        } else if (back.size() == 1) {
            findings.certain.push_back({{x, left.y}, there[0]});
        }
    }
}

/// A doubt counts only if no likeness of it lies among the depths that are certain.
std::vector<Match> settle(const std::vector<Doubt>& doubts, const std::vector<Match>& certain) {
    const auto [nearest, farthest] = certain.empty()
                                         ? std::ranges::minmax_result<Match>()
                                         : std::ranges::minmax(certain, {}, &Match::parallax);
    const auto excess = [&, least = nearest.parallax, most = farthest.parallax](int parallax) {
        return std::abs(parallax - std::clamp(parallax, least, most));
    };
    std::vector<Match> matches;
    for (const Doubt& doubt : doubts) {
        const int parallax = std::ranges::min(doubt.parallaxes, {}, excess);
        if (certain.empty() || excess(parallax) > 0) matches.push_back({doubt.place, parallax});
    }
    return matches;
}

/// In a large picture that is all edges, such as a photograph, some rows stand for the others.
int row_step_for(const SmoothEye& eye, const Rect& area) {
    constexpr int sampled_rows = 32;
    constexpr double most_comparisons = 8e6;
    double comparisons = 0;
    for (int sample = 0; sample < sampled_rows; ++sample) {
        const Row row(eye, area.y + area.height * sample / sampled_rows);
        const auto edges = std::ranges::count_if(row.slopes, [&](int x) { return row.is_edge(x); });
        comparisons += static_cast<double>(edges) * row.slopes.size() * area.height / sampled_rows;
    }
    return 1 + static_cast<int>(comparisons / most_comparisons);
}

}  // namespace

EdgeMatches match_edges(const SmoothEye& left, const SmoothEye& right, const Rect& area,
                        int rows_lower) {
    const Rect in_both = intersection(area, whole(right.size()).moved(0, -rows_lower));
    if (in_both.empty()) return {};
    const int row_step = row_step_for(left, in_both);
    Findings findings;
    for (int y = in_both.y; y < in_both.y + in_both.height; y += row_step)
        match_row(Row(left, y), Row(right, y + rows_lower), in_both, findings);

    Contours contours(left, right, rows_lower, row_step);
    contours.admit(findings.certain);
    contours.admit(settle(findings.doubts, contours.matches()));
    return {contours.matches(), (findings.edges_with_likeness + 1.0) / (findings.edges + 1)};
}

}  // namespace stereoshim::optics
