#include "shim/verdict/inspection.hpp"

#include <algorithm>
#include <cmath>

#include "shim/support/text.hpp"
#include "shim/verdict/unshared.hpp"

namespace stereoshim::verdict {
namespace {

constexpr const char* nothing_in_common = "no edge could be found in both eyes";

std::string percent(double part, double all) { return to_fixed(100 * part / all, 1) + "%"; }

std::string name_of(Eye eye) { return eye == left_eye ? "left" : "right"; }

/// As in "40 x 38 pixels at 120, 60 (21.9% across and 16.5% down)", by its middle.
std::string describe(const Rect& place, Size picture) {
    const Point middle{place.x + place.width / 2, place.y + place.height / 2};
    return to_text(place.size()) + " pixels around " + to_text(middle.x) + ", " +
           to_text(middle.y) + " (" + percent(middle.x, picture.width) + " across and " +
           percent(middle.y, picture.height) + " down)";
}

/// Around a match with this parallax, and those near it in the picture and in depth.
Rect place_of(int parallax, const optics::Disparity& disparity, Size picture) {
    const Point first =
        std::ranges::find(disparity.matches, parallax, &optics::Match::parallax)->place;
    const int reach = picture.width / 8;
    Rect place;
    for (const auto& [point, each] : disparity.matches) {
        if (std::abs(each - parallax) <= 2 && std::abs(point.x - first.x) <= reach &&
            std::abs(point.y - first.y) <= reach) {
            place = around(place, {point.x, point.y, 1, 1});
        }
    }
    return place;
}

/// What only one eye sees has not been measured, and may lie a little beyond all that has. In very
/// deep stereo the two views of a thing are so unlike that much more is missed.
Offsets offsets_in(const optics::Disparity& found, int width) {
    const int deepest = std::max(-found.nearest, found.farthest);
    if (deepest > 0.04 * width) return {-deepest * 3 / 2, deepest * 3 / 2, found.vertical.typical};
    const int margin = 2 + std::max(width / 200, (found.farthest - found.nearest) / 6);
    return {found.nearest - margin, found.farthest + margin, found.vertical.typical};
}

}  // namespace

const optics::Disparity& Inspection::disparity() {
    if (!disparity_) disparity_ = optics::measure(eyes_[left_eye], eyes_[right_eye], whole(size()));
    return *disparity_;
}

Finding Inspection::eyes_differ() {
    constexpr int rounding = 2;
    constexpr int jpeg_noise = 48;
    std::size_t differing = 0;
    int greatest = 0;
    for (int y = 0; y < size().height; ++y) {
        const std::uint8_t* left = eyes_[left_eye].row(y);
        const std::uint8_t* right = eyes_[right_eye].row(y);
        for (int x = 0; x < size().width; ++x, left += 4, right += 4) {
            const int levels = std::max({std::abs(left[0] - right[0]), std::abs(left[1] - right[1]),
                                         std::abs(left[2] - right[2])});
            differing += levels > rounding;
            greatest = std::max(greatest, levels);
        }
    }
    if (differing == 0) return {false, "both eyes show the same picture"};
    if (greatest <= jpeg_noise && !disparity().matches.empty() && disparity().nearest == 0 &&
        disparity().farthest == 0) {
        return {false, "both eyes show the same picture, but for a noise like that of JPEG"};
    }
    return {true,
            to_text(differing) + " pixels differ (" + percent(differing, size().area()) + ")"};
}

Finding Inspection::shows_one_scene() {
    std::optional<Finding> part = find_unshared_part();
    if (!part) part = find_lacking_color();
    if (!part) part = find_unlike_edges();
    std::optional<Finding> brightness = find_other_brightness();
    if (part && brightness)
        return {false, brightness->words + ", and " + part->words, part->place, part->eye};
    return part.value_or(
        brightness.value_or(Finding{true, "each eye has all that the other shows"}));
}

/// Labels lie on outlines, any of which could hide one. It takes more than chance to hide them all.
std::optional<Finding> Inspection::find_lacking_color() {
    const Offsets offsets = offsets_in(disparity(), size().width);
    for (const Eye eye : {left_eye, right_eye}) {
        const std::vector<Blot> blots = parts_in_lacking_colors(
            eyes_[eye], eyes_[other(eye)], eye == left_eye ? offsets : offsets.reversed());
        if (blots.size() < 3) continue;
        const Rect place = std::ranges::max(blots, {}, &Blot::pixels).bounds;
        return Finding{false,
                       "the " + name_of(eye) + " eye shows " + to_text(blots.size()) +
                           " things in a colour that is missing in the " + name_of(other(eye)) +
                           "; one is in the " + describe(place, size()),
                       place, eye};
    }
    return std::nullopt;
}

/// In two crowded pictures, every colour is in reach of every pixel. If they are of different
/// scenes, few edges are alike, and those lie at any distance from each other.
std::optional<Finding> Inspection::find_unlike_edges() {
    const optics::Disparity& found = disparity();
    const bool is_scattered = found.farthest - found.nearest > size().width / 5;
    if (found.share_of_edges_alike >= (is_scattered ? 0.5 : 0.1)) return std::nullopt;
    return Finding{false,
                   "the eyes show different scenes: only " +
                       percent(found.share_of_edges_alike, 1) +
                       " of the left eye's edges look like any in the right",
                   whole(size())};
}

std::optional<Finding> Inspection::find_other_brightness() {
    constexpr double tolerance = 0.05;
    const std::array<double, 3>& ratios = disparity().brightness_ratios;
    if (std::ranges::all_of(ratios, [](double ratio) { return std::abs(ratio - 1) <= tolerance; }))
        return std::nullopt;
    const auto share = [&](int channel) { return to_fixed(100 * ratios[channel], 0) + "%"; };
    return Finding{false,
                   "the right eye has " + share(0) + " of the left eye's red, " + share(1) +
                       " of its green and " + share(2) + " of its blue",
                   whole(size()), right_eye};
}

std::optional<Finding> Inspection::find_unshared_part() {
    const optics::Disparity& found = disparity();
    const int width = size().width;
    const std::array<Blot, 2> blots =
        largest_unshared_parts(eyes_[left_eye], eyes_[right_eye], offsets_in(found, width));
    const Eye eye = blots[right_eye].pixels > blots[left_eye].pixels ? right_eye : left_eye;
    const Blot& blot = blots[eye];
    if (blot.pixels < std::max(24, width / 90 * (width / 90))) return std::nullopt;
    return Finding{false,
                   "the " + name_of(eye) + " eye shows something that is missing in the " +
                       name_of(other(eye)) + ", or lit or coloured differently there, in the " +
                       describe(blot.bounds, size()),
                   blot.bounds, eye};
}

Finding Inspection::has_no_vertical_parallax() {
    const auto& [typical, rows, place] = disparity().vertical;
    if (rows == 0) {
        const bool is_measured = !disparity().matches.empty();
        return {is_measured, is_measured ? "the eyes are level" : nothing_in_common};
    }
    return {false,
            "the right eye shows things " + to_text(std::abs(rows)) +
                (std::abs(rows) == 1 ? " pixel " : " pixels ") +

                (rows > 0 ? "lower" : "higher") + " than the left (" +
                percent(std::abs(rows), size().height) + " of the height), in the " +
                describe(place, size()),
            place};
}

Finding Inspection::has_parallax_within(const ParallaxRange& range) {
    const optics::Disparity& found = disparity();
    if (found.matches.empty()) return {false, nothing_in_common};
    const int width = size().width;
    const std::string measured = "the parallax runs from " + to_text(found.nearest) + " to " +
                                 to_text(found.farthest) + " pixels (" +
                                 percent(found.nearest, width) + " to " +
                                 percent(found.farthest, width) + " of the width)";
    const double too_near = range.nearest * width - found.nearest;
    const double too_far = found.farthest - range.farthest * width;
    if (std::max(too_near, too_far) <= 0.5) return {true, measured};

    const bool is_near = too_near > too_far;
    const Rect place = place_of(is_near ? found.nearest : found.farthest, found, size());
    return {false,
            measured + ", which is past the limit of " +
                percent(is_near ? range.nearest : range.farthest, 1) + "; the " +
                (is_near ? "nearest" : "farthest") + " thing is in the left eye's " +
                describe(place, size()),
            place};
}

}  // namespace stereoshim::verdict
