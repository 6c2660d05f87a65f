#pragma once

#include <span>
#include <vector>

#include "shim/optics/patches.hpp"

namespace stereoshim::optics {

/// A point on an edge in the left eye that has been found again in the right.
struct Match {
    Point place;
    int parallax = 0;
};

/// Sorts true matches from chance ones. It joins neighbours into contours, drops the short ones,
/// and takes one that lies nearer or farther than the rest only if the rest cannot account for it.
class Contours {
public:
    Contours(const SmoothEye& left, const SmoothEye& right, int rows_lower, int row_step)
        : left_(left), right_(right), rows_lower_(rows_lower), row_step_(row_step) {}

    /// The candidates are in reading order, in rows that are `row_step` apart.
    void admit(std::span<const Match> candidates);
    [[nodiscard]] const std::vector<Match>& matches() const { return matches_; }

private:
    using Contour = std::vector<Match>;

    [[nodiscard]] std::vector<Contour> join(std::span<const Match> candidates) const;
    /// How far it lies outside the depths so far, in pixels of parallax.
    [[nodiscard]] int excess(const Match& match) const;
    [[nodiscard]] int free_gap(const Contour& contour) const;
    [[nodiscard]] bool is_proven(const Contour& contour) const;
    [[nodiscard]] bool is_in_both_pictures(const Match& match) const;
    [[nodiscard]] bool needs_its_depth(const Match& match) const;
    void take(const Match& match);

    const SmoothEye& left_;
    const SmoothEye& right_;
    int rows_lower_;
    int row_step_;
    std::vector<Match> matches_;
    int nearest_ = 0;
    int farthest_ = 0;
};

}  // namespace stereoshim::optics
