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

    const std::lock_guard lock(findings_->mutex);
    const bool is_measured = !findings_->depths.empty();
    const Comfort comfort(projection, wanted,
                          is_measured ? findings_->depths : projection.guess(footprint));
    const bool is_first = is_measured && std::exchange(findings_->is_first, false);
    const bool may_jump = std::exchange(findings_->may_jump, false);
    Parallax parallax = comfort.ideal();
    if (is_measured && wanted == picture.wanted &&
        (!is_first || comfort.accepts(picture.parallax))) {
        parallax =
            may_jump ? comfort.nearest_to(picture.parallax) : comfort.step_from(picture.parallax);
    }
    picture = {viewport, projection, wanted, parallax, {}, {}, {}};
    reprojections = 0;
    is_committed = false;
}

void Scene::correct(const DepthRange& depths) {
    const std::lock_guard lock(findings_->mutex);
    if (depths.empty()) return;
    const Comfort comfort(picture.projection, picture.wanted, depths);
    const auto is_bearable = [&](double depth) {
        return std::abs(picture.parallax.at(depth)) <= comfort_limit;
    };
    if (findings_->depths.empty()) {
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

const Scene* Scenes::find(const Rect& viewport, const Projection& projection) const {
    const auto found = std::ranges::find_if(scenes_, [&](const Scene& scene) {
        return is_recent(scene) && is_same(scene, viewport, projection);
    });
    return found == scenes_.end() ? nullptr : &*found;
}

bool Scenes::has_other(const Rect& viewport, const Scene* scene) const {
    return std::ranges::any_of(scenes_, [&](const Scene& other) {
        return &other != scene && is_recent(other) && overlap(other.picture.viewport, viewport);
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

void Scenes::note_clear(const Rect& area) {
    for (Scene& scene : scenes_) {
        // Within a frame, a clear comes between layers or passes of one picture.
        if (scene.is_wiped_ || scene.drawn_in_ == frame_ || !overlap(scene.picture.viewport, area))
            continue;
        scene.is_wiped_ = true;
        scene.has_probed_ = !scene.picture.probes.empty();
        scene.picture.probes.clear();
    }
}

bool Scenes::awaits_repaint() const {
    return std::ranges::any_of(scenes_, [](const Scene& scene) {
        const std::lock_guard lock(scene.findings_->mutex);
        return scene.is_on_show() && scene.findings_->may_jump;
    });
}

std::vector<const Scene*> Scenes::on_show() const {
    std::vector<const Scene*> shown;
    for (const Scene& scene : scenes_) {
        if (!scene.is_wiped_) shown.push_back(&scene);
    }
    return shown;
}

}  // namespace stereoshim::mono
