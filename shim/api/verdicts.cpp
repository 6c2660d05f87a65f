#include <cstdio>

#include "shim/api/boundary.hpp"
#include "shim/support/require.hpp"
#include "shim/verdict/evidence.hpp"
#include "stereoshim/offscreen.h"

using namespace stereoshim;
using namespace stereoshim::api;

namespace {

Rect rect_of(const StereoshimRect& rect) { return {rect.x, rect.y, rect.width, rect.height}; }

verdict::Finding judge(verdict::Inspection inspection, StereoshimCriterion criterion,
                       const verdict::ParallaxRange& range) {
    switch (criterion) {
        case STEREOSHIM_EYES_DIFFER: return inspection.eyes_differ();
        case STEREOSHIM_ONE_SCENE: return inspection.shows_one_scene();
        case STEREOSHIM_NO_VERTICAL_PARALLAX: return inspection.has_no_vertical_parallax();
        case STEREOSHIM_PARALLAX_WITHIN:
            require(range.nearest <= range.farthest,
                    "the nearest parallax must not be past the farthest");
            return inspection.has_parallax_within(range);
        default: throw std::invalid_argument("this version does not know that criterion");
    }
}

}  // namespace

StereoshimStatus stereoshim_measure(const StereoshimPicture* left, const StereoshimPicture* right,
                                    const StereoshimRect* area,
                                    StereoshimMeasurement* measurement) {
    return guarded([&] {
        const std::array eyes = pair_of(left, right);
        StereoshimMeasurement& result = given(measurement, "the measurement");
        const Rect all = whole(eyes[0].size);
        const Rect part = area ? rect_of(*area) : all;
        require(!intersection(part, all).empty(), "the area holds none of the picture");
        const optics::Disparity found = optics::measure(eyes[0], eyes[1], part);
        result = {static_cast<int>(found.matches.size()), found.nearest, found.farthest,
                  found.matches.empty() ? 0 : std::abs(found.vertical.wide)};
    });
}

StereoshimStatus stereoshim_judge(const StereoshimPicture* left, const StereoshimPicture* right,
                                  StereoshimCriterion criterion, double nearest, double farthest,
                                  StereoshimFinding* finding) {
    return guarded([&] {
        StereoshimFinding& result = given(finding, "the finding");
        const auto [holds, words, place, eye] =
            judge(verdict::Inspection(pair_of(left, right)), criterion, {nearest, farthest});
        result = {holds,
                  static_cast<StereoshimEye>(eye),
                  {place.x, place.y, place.width, place.height},
                  ""};
        std::snprintf(result.words, sizeof result.words, "%s", words.c_str());
    });
}

StereoshimStatus stereoshim_save_finding(const char* name, const StereoshimPicture* left,
                                         const StereoshimPicture* right,
                                         const StereoshimFinding* finding) {
    return guarded([&] {
        verdict::Inspection inspection(pair_of(left, right));
        const StereoshimFinding& found = given(finding, "the finding");
        const Eye eye = side_of(found.eye) == optics::Side::left ? left_eye : right_eye;
        verdict::save_evidence(
            path_of(name), inspection,
            std::array{verdict::Finding{found.holds != 0, "", rect_of(found.place), eye}});
    });
}
