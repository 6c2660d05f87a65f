#include "shim/sources/scene.hpp"

#include <algorithm>
#include <utility>

namespace stereoshim::mono {
namespace {

bool overlap(const Rect& a, const Rect& b) { return !intersection(a, b).empty(); }

bool is_same(const Scene& scene, const Rect& viewport, const Projection& projection) {
    return scene.picture.viewport == viewport &&
           scene.picture.projection.shares_depths_with(projection);
}

}  // namespace

void Scene::note_draw(std::uint64_t frame, const Rect& viewport, const Projection& projection,
                      const DepthSettings& wanted, const std::optional<Footprint>& footprint) {
    drawn_in_ = frame;
    if (!std::exchange(is_wiped_, false)) return;

    Findings& findings = *picture.findings;
    const std::lock_guard lock(findings.mutex);
    const bool is_measured = !findings.depths.empty();
    const Comfort comfort(projection, wanted,
                          is_measured ? findings.depths : projection.guess(footprint));
    const bool is_first = is_measured && std::exchange(findings.is_first, false);
    const bool may_jump = std::exchange(findings.may_jump, false);
    Parallax parallax = comfort.ideal();
    if (is_measured && wanted == picture.wanted &&
        (!is_first || comfort.accepts(picture.parallax))) {
        parallax =
            may_jump ? comfort.nearest_to(picture.parallax) : comfort.step_from(picture.parallax);
    }
    picture = {viewport, projection, picture.findings, picture.serial + 1, wanted, parallax};
    reprojections = 0;
    is_committed = false;
}

void Scene::correct(const DepthRange& depths) {
    Findings& findings = *picture.findings;
    const std::lock_guard lock(findings.mutex);
    if (depths.empty()) return;
    const Comfort comfort(picture.projection, picture.wanted, depths);
    const auto is_bearable = [&](double depth) {
        return std::abs(picture.parallax.at(depth)) <= comfort_limit;
    };
    if (findings.depths.empty()) {
        picture.parallax = comfort.ideal();
    } else if (!is_bearable(depths.nearest) || !is_bearable(depths.farthest)) {
        picture.parallax = comfort.step_from(picture.parallax);
    }
}

bool Scene::is_far_behind(double depth) const {
    const bool has_solids = has_probed_ || !picture.probes.empty() || is_committed;
    return picture.wanted.leaves_a_choice() && has_solids &&
           picture.parallax.at(depth) < -2 * comfort_limit;
}

bool Scene::surrounds(double depth) const {
    const DepthRange depths = picture.findings->last_depths();
    return !depths.empty() && std::abs(depth - depths.middle()) <= depths.length();
}

const Scene* Scenes::find(const Rect& viewport, const Projection& projection) const {
    const auto found = std::ranges::find_if(scenes_, [&](const Scene& scene) {
        return is_recent(scene) && is_same(scene, viewport, projection);
    });
    return found == scenes_.end() ? nullptr : &*found;
}

const Scene* Scenes::find_perspective(const Rect& viewport) const {
    const auto found = std::ranges::find_if(scenes_, [&](const Scene& scene) {
        return is_recent(scene) && scene.picture.viewport == viewport &&
               scene.picture.projection.kind() == Projection::Kind::perspective;
    });
    return found == scenes_.end() ? nullptr : &*found;
}

bool Scenes::has_other(Size target, const Rect& viewport, const Scene* scene) const {
    return std::ranges::any_of(scenes_, [&](const Scene& other) {
        return &other != scene && is_recent(other) && other.picture.target == target &&
               overlap(other.picture.viewport, viewport);
    });
}

const Scene* Scenes::at(Point pixel) const {
    const auto found = std::ranges::find_if(scenes_, [&](const Scene& scene) {
        return !scene.is_wiped_ && overlap(scene.picture.viewport, {pixel.x, pixel.y, 1, 1});
    });
    return found == scenes_.end() ? nullptr : &*found;
}

Scene& Scenes::take(const Rect& viewport, const Projection& projection, const DepthSettings& wanted,
                    const std::optional<Footprint>& footprint) {
    constexpr std::size_t most_scenes = 64;
    const auto likeness = [&](const Scene& scene) {
        if (is_same(scene, viewport, projection)) return 3;
        const Picture& last = scene.picture;
        if (!scene.is_wiped_ || !is_recent(scene) || last.projection.kind() != projection.kind())
            return 0;
        return last.viewport == viewport ? 2 : int{overlap(last.viewport, viewport)};
    };
    // Of those that are equally alike, the one that came first in its frame comes first again.
    auto best = scenes_.end();
    int most = 0;
    for (auto next = scenes_.begin(); next != scenes_.end() && most < 3; ++next) {
        if (const int each = likeness(*next); each > 0 && each >= most)
            std::tie(best, most) = std::pair(next, each);
    }
    if (best == scenes_.end() && scenes_.size() < most_scenes) {
        best = scenes_.emplace(best, viewport, projection);
    } else if (best == scenes_.end()) {
        *--best = Scene(viewport, projection);
    }
    scenes_.splice(scenes_.begin(), scenes_, best);
    best->note_draw(frame_, viewport, projection, wanted, footprint);
    return *best;
}

void Scenes::note_clear(const Rect& area, bool is_in_window) {
    for (Scene& scene : scenes_) {
        // Within a frame, a clear comes between layers or passes of one picture.
        if (scene.is_wiped_ || scene.drawn_in_ == frame_ || !overlap(scene.picture.viewport, area))
            continue;
        if (!(is_in_window ? scene.picture.is_in_window : scene.picture.is_offscreen)) continue;
        scene.is_wiped_ = true;
        scene.wiped_in_ = frame_;
        scene.has_probed_ = !scene.picture.probes.empty();
        scene.picture.probes.clear();
    }
}

bool Scenes::frame_has_scene() const {
    return !scenes_.empty() && scenes_.front().drawn_in_ == frame_;
}

bool Scenes::frame_was_shown() const {
    return std::ranges::any_of(scenes_, [this](const Scene& scene) {
        return scene.drawn_in_ == frame_ && scene.picture.findings->shown == scene.picture.serial;
    });
}

bool Scenes::awaits_repaint() const {
    return std::ranges::any_of(scenes_, [](const Scene& scene) {
        const std::lock_guard lock(scene.picture.findings->mutex);
        return scene.is_on_show() && scene.picture.findings->may_jump;
    });
}

std::vector<const Scene*> Scenes::in_window() const {
    std::vector<const Scene*> shown;
    for (const Scene& scene : scenes_) {
        if (!scene.is_wiped_ && scene.picture.is_in_window) shown.push_back(&scene);
    }
    return shown;
}

}  // namespace stereoshim::mono
