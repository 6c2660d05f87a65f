#include "shim/sources/picture.hpp"

#include <algorithm>

namespace stereoshim::mono {
namespace {

void merge(Picture& known, const Picture& part) {
    constexpr std::size_t most_probes = 32;
    for (const DepthProbe& probe : part.probes) {
        if (std::ranges::count(known.probes, probe.after, &DepthProbe::after) > 0) continue;
        known.probes_match &= known.probes.size() < most_probes;
        if (known.probes.size() < most_probes) known.probes.push_back(probe);
    }
    known.unprobed.add(part.unprobed);
    known.untested.add(part.untested);
    known.is_in_window |= part.is_in_window;
    known.is_offscreen |= part.is_offscreen;
    known.probes_match &= part.probes_match && known.target == part.target;
    known.is_incomplete |= part.is_incomplete;
}

}  // namespace

void PictureSet::add(const Picture& picture) {
    constexpr std::size_t most_pictures = 64;
    const auto known = std::ranges::find(all, picture.findings, &Picture::findings);
    if (known == all.end()) {
        if (all.size() == most_pictures) all.erase(all.begin());
        all.push_back(picture);
    } else if (known->serial < picture.serial) {
        *known = picture;
    } else if (known->serial == picture.serial) {
        merge(*known, picture);
    }
}

void PictureSet::add(const PictureSet& other) {
    for (const Picture& picture : other.all) add(picture);
}

void PictureSet::note_displacement() {
    for (Picture& picture : all) picture.probes_match = false;
}

PictureSet pictures_in(const std::vector<TwinRef>& twins) {
    PictureSet pictures;
    for (const TwinRef& twin : twins) {
        if (const auto held = twin->pictures.load()) pictures.add(*held);
    }
    return pictures;
}

void add_pictures(const std::vector<TwinRef>& twins, const PictureSet& pictures) {
    if (pictures.all.empty()) return;
    for (const TwinRef& twin : twins) {
        auto more = std::make_shared<PictureSet>(pictures_in({twin}));
        more->add(pictures);
        twin->pictures = std::move(more);
    }
}

}  // namespace stereoshim::mono
