#include "shim/sources/rewarp.hpp"

#include <algorithm>
#include <functional>
#include <optional>

namespace stereoshim::mono {
namespace {

/// Empty if the picture will do as it is.
std::optional<Parallax> better_parallax(const Picture& picture, const DepthSettings& wanted) {
    Findings& findings = *picture.findings;
    const std::lock_guard lock(findings.mutex);
    if (findings.shown != picture.serial || findings.depths.empty()) return std::nullopt;
    const Comfort comfort(picture.projection, wanted, findings.depths);
    if (wanted == picture.wanted && (!findings.may_jump || comfort.tolerates(picture.parallax)))
        return std::nullopt;
    return comfort.ideal();
}

}  // namespace

DepthSettings wanted_for(const Settings& settings, Size target, const Rect& viewport) {
    // A small viewport gets more of its own width, or it would have hardly any depth.
    constexpr double widest_span = 0.042;
    const double targets = static_cast<double>(target.width) / std::max(viewport.width, 1);
    DepthSettings wanted{settings.separation, settings.convergence,
                         std::min(comfortable_span * targets, widest_span)};
    if (wanted.separation) *wanted.separation /= 100;
    return wanted;
}

bool can_rewarp(const Picture& picture, Size image) {
    return picture.probes_match && !picture.probes.empty() &&
           std::ranges::all_of(picture.probes, [&](const DepthProbe& probe) {
               return probe.is_full_size() &&
                      probe.area == intersection(picture.viewport, whole(image));
           });
}

void rewarp(ImageOps& ops, const Picture& picture, const Image& bare, const Image& left,
            const Image& right) {
    const Rect area = picture.probes.front().area;
    const Parallax in_pixels{picture.parallax.gain * picture.viewport.width,
                             picture.parallax.screen};
    std::vector<Layer> layers(picture.probes.size());
    Backdrop backdrop;
    std::vector<ColorWord> overlaid;
    for (const Rect& band : bands_of(area.size())) {
        const Rect part = band.moved(area.x, area.y);
        read_colors(ops, bare, part, backdrop.colors);
        for (std::size_t index = 0; index < layers.size(); ++index) {
            picture.probes[index].read(ops, band, layers[index]);
            layers[index].colors = backdrop.colors;
        }
        for (const Layer& layer : layers) erase(layer, backdrop.colors);
        for (const Layer& layer : layers) {
            backdrop.depths.assign(band.size().area(), layer.scale.slope > 0 ? depth_bits : 0);
            warp(layer, in_pixels, backdrop);
        }
        read_colors(ops, left, part, overlaid);
        for (std::size_t pixel = 0; pixel < overlaid.size(); ++pixel) {
            if (overlaid[pixel] != layers.front().colors[pixel])
                backdrop.colors[pixel] = overlaid[pixel];
        }
        write_colors(ops, right, part, backdrop.colors);
    }
}

void sort_largest_first(std::vector<Picture>& pictures) {
    std::ranges::stable_sort(pictures, std::greater(),
                             [](const Picture& each) { return each.viewport.size().area(); });
}

void bring_up_to_date(ImageOps& ops, Twin& twin, const Settings& settings) {
    const auto held = twin.pictures.load();
    const ImageFormat& format = twin.left->format();
    if (!held || !has_byte_colors(format) || (ops.capabilities().is_es && format.samples)) return;

    auto pictures = std::make_shared<PictureSet>(*held);
    sort_largest_first(pictures->all);
    bool has_changed = false;
    for (Picture& picture : pictures->all) {
        if (picture.target != twin.left->size() || !can_rewarp(picture, picture.target)) continue;
        const DepthSettings wanted = wanted_for(settings, picture.target, picture.viewport);
        const std::optional<Parallax> better = better_parallax(picture, wanted);
        if (!better && !has_changed) continue;
        picture.wanted = wanted;
        picture.parallax = better.value_or(picture.parallax);
        rewarp(ops, picture, *twin.left, *twin.left, *twin.right);
        has_changed = true;
    }
    if (has_changed) twin.pictures = std::move(pictures);
}

}  // namespace stereoshim::mono
