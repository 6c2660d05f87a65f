#include "shim/sources/parallax_check.hpp"

#include <algorithm>
#include <utility>

#include "shim/sources/rewarp.hpp"

namespace stereoshim::mono {
namespace {

/// With no frame for so long, the program has stopped drawing.
constexpr std::chrono::milliseconds pause(100);
constexpr std::chrono::milliseconds time_to_repaint(200);

Comfort comfort_of(const ParallaxCheck::Subject& subject) {
    return {subject.picture.projection, subject.picture.wanted, subject.depths};
}

bool is_right(const ParallaxCheck::Subject& subject) {
    return comfort_of(subject).accepts(subject.picture.parallax);
}

DepthRange measure_depths(ImageOps& ops, const Picture& picture, ImagePool& samples) {
    DepthRange depths = picture.unprobed;
    for (const DepthProbe& probe : picture.probes)
        depths.add((picture.is_offscreen ? probe.shrunk(ops, samples) : probe).measure(ops));
    // The depth buffer can round a far thing to infinity, or past it.
    if (picture.projection.kind() == Projection::Kind::perspective && !depths.empty()) {
        depths.farthest = std::min(depths.farthest, 0.);
        if (depths.nearest >= 0) return {};
    }
    return depths.empty() ? picture.untested : depths;
}

}  // namespace

ParallaxCheck::ParallaxCheck(std::vector<Picture> pictures, EyePair pair, ImageRef bare_colors,
                             ImagePool samples)
    : pair_(std::move(pair)), bare_colors_(std::move(bare_colors)), samples_(std::move(samples)) {
    // The program may have moved to another share group, or resized, in the middle of a picture.
    const auto is_out_of_reach = [&](const ImageRef& image) {
        return image && image->group() != pair_.left->group();
    };
    sort_largest_first(pictures);
    for (Picture& picture : pictures) {
        std::erase_if(picture.probes, [&](const DepthProbe& probe) {
            return is_out_of_reach(probe.before) || is_out_of_reach(probe.after);
        });
        // The program is still drawing in that depth buffer.
        if (std::ranges::any_of(picture.probes, &DepthProbe::is_in_place))
            next_ = Step::await_pause;
        const DepthRange depths = picture.findings->last_depths();  // For reports, until measured.
        subjects_.push_back({std::move(picture), depths});
    }
    if (!bare_colors_ || is_out_of_reach(bare_colors_) ||
        bare_colors_->size() != pair_.left->size()) {
        bare_colors_ = pair_.left;
    }
}

FollowUp::Outcome ParallaxCheck::run(ImageOps& ops) {
    if (next_ == Step::await_pause) {
        next_ = Step::measure;
        return {{}, {}, false, pause};
    }
    const auto lock = ops.group()->objects().lock_renaming();
    Outcome outcome = next_ == Step::measure ? measure(ops)
                      : next_ == Step::ask   ? ask(ops)
                                             : reproject(ops);
    outcome.report = report();
    return outcome;
}

FollowUp::Outcome ParallaxCheck::measure(ImageOps& ops) {
    bool is_first_look = false;
    for (Subject& subject : subjects_) {
        subject.depths = measure_depths(ops, subject.picture, samples_);
        if (subject.depths.empty()) continue;
        Findings& findings = *subject.picture.findings;
        const std::lock_guard lock(findings.mutex);
        is_first_look |= findings.depths.empty() && !is_right(subject);
        findings.depths = subject.depths;
        if (is_right(subject)) findings.has_asked = false;
    }
    if (std::ranges::all_of(subjects_, is_right)) return {};
    if (is_first_look) return ask(ops);
    next_ = Step::ask;
    return {{}, {}, false, pause};
}

FollowUp::Outcome ParallaxCheck::ask(ImageOps& ops) {
    bool has_asked = true;
    for (const Subject& subject : subjects_) {
        if (is_right(subject)) continue;
        const std::lock_guard lock(subject.picture.findings->mutex);
        subject.picture.findings->may_jump = true;
        has_asked &= std::exchange(subject.picture.findings->has_asked, true);
    }
    // Asking twice could keep a program busy for good, if each of its repaints moves the scene.
    if (has_asked) return reproject(ops);
    next_ = Step::reproject;
    return {{}, {}, true, time_to_repaint};
}

FollowUp::Outcome ParallaxCheck::reproject(ImageOps& ops) {
    EyePair better = pair_;
    better.right = nullptr;
    for (Subject& subject : subjects_) {
        const bool is_needed = better.right || !is_right(subject);
        if (!is_needed || subject.picture.is_offscreen ||
            !can_rewarp(subject.picture, pair_.left->size()))
            continue;
        if (!better.right) better.right = ops.extract(*pair_.right, whole(pair_.right->size()));
        if (!is_right(subject)) subject.picture.parallax = comfort_of(subject).ideal();
        rewarp(ops, subject.picture, *bare_colors_, *better.left, *better.right);
    }
    if (!better.right) return {};
    better.drawn = ops.fence();
    better.report = report();
    return {better, {}, false, {}};
}

StereoReport ParallaxCheck::report() const {
    const Picture& picture = subjects_.front().picture;
    const DepthRange& depths = subjects_.front().depths;
    const auto& [gain, screen] = picture.parallax;
    StereoReport report;
    if (picture.projection.kind() == Projection::Kind::unknown) {
        report.separation = 100 * picture.wanted.separation.value_or(picture.wanted.span);
    } else {
        report.separation = 100 * gain / picture.projection.gain_per_separation(screen);
        report.convergence = picture.projection.distance_at(screen);
    }
    if (depths.empty()) return report;
    if (picture.projection.kind() == Projection::Kind::orthographic)
        report.depth_range = depths.length();
    const double share_of_window =
        static_cast<double>(picture.viewport.width) / pair_.left->size().width;
    report.nearest_parallax = picture.parallax.at(depths.nearest) * share_of_window;
    report.farthest_parallax = picture.parallax.at(depths.farthest) * share_of_window;
    return report;
}

}  // namespace stereoshim::mono
