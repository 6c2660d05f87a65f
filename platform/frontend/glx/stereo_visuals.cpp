#include "platform/frontend/glx/stereo_visuals.hpp"

#include <algorithm>
#include <tuple>
#include <vector>

#include "platform/frontend/glx/formats.hpp"

namespace stereoshim::x11 {
namespace {

std::vector<XVisualInfo> visuals_of_screen(Display* display, int screen) {
    XVisualInfo pattern{};
    pattern.screen = screen;
    int count = 0;
    const Allocated<XVisualInfo> all(
        xlib::GetVisualInfo(display, VisualScreenMask, &pattern, &count));
    std::vector<XVisualInfo> visuals(all.get(), all.get() + count);
    std::erase_if(visuals,
                  [&](const XVisualInfo& visual) { return !can_be_stereo(display, visual); });
    return visuals;
}

/// Visuals of one kind are copies of each other.
using Kind = std::tuple<int, int, PixelFormat>;

Kind kind_of(Display* display, const XVisualInfo& visual) {
    return {visual.depth, visual.c_class, format_of(display, visual)};
}

std::set<VisualID> nominate(Display* display, int screen) {
    std::multimap<Kind, VisualID> by_kind;
    for (const XVisualInfo& visual : visuals_of_screen(display, screen)) {
        by_kind.emplace(kind_of(display, visual), visual.visualid);
    }
    // Copies stand together in this order. Counting on past alpha and sRGB, which few programs
    // need, gives both roles also to kinds that have no exact copies. The richest stays mono.
    std::map<Kind, int> seen;
    std::set<VisualID> nominated;
    for (auto each = by_kind.rbegin(); each != by_kind.rend(); ++each) {
        Kind family = each->first;
        std::get<PixelFormat>(family).alpha = 0;
        std::get<PixelFormat>(family).srgb = false;
        if (each->second == DefaultVisual(display, screen)->visualid) continue;
        if (seen[family]++ % 2 == 1) nominated.insert(each->second);
    }
    return nominated;
}

}  // namespace

void StereoVisuals::grant(Display* display, XVisualInfo* visual, bool stereo) {
    XVisualInfo pattern = *visual;
    pattern.visualid = free_copy(display, *visual, stereo);
    if (pattern.visualid != visual->visualid) {
        int count = 0;
        const Allocated<XVisualInfo> copy(
            xlib::GetVisualInfo(display, VisualIDMask | VisualScreenMask, &pattern, &count));
        if (copy) *visual = *copy;
    }
    roles_[visual->visualid] = stereo;
    answers_[visual] = {visual->visualid, stereo};
    of_twins_.erase(visual->visualid);
    last_of_config_ = {};
}

void StereoVisuals::note_config_visual(const XVisualInfo* visual, bool is_twin) {
    note_config_visual(visual->visualid, is_twin);
    answers_[visual] = {visual->visualid, is_twin};
}

void StereoVisuals::note_config_visual(VisualID visual, bool is_twin) {
    last_of_config_ = {visual, is_twin};
    if (!is_twin) of_twins_.erase(visual);
    if (is_twin && twins_requested_) of_twins_.insert(visual);
}

bool StereoVisuals::report(Display* display, const XVisualInfo* visual) {
    if (!roles_.contains(visual->visualid)) {
        roles_[visual->visualid] = is_nominated(display, *visual);
    }
    return is_stereo(visual);
}

bool StereoVisuals::is_stereo(const XVisualInfo* visual) const {
    const auto answer = answers_.find(visual);
    const bool is_our_answer =
        answer != answers_.end() && answer->second.visual == visual->visualid;
    return is_our_answer ? answer->second.stereo : is_stereo(visual->visualid);
}

bool StereoVisuals::is_stereo(VisualID visual) const {
    if (visual == last_of_config_.visual) return last_of_config_.stereo;
    if (of_twins_.contains(visual)) return true;
    const auto role = roles_.find(visual);
    return role != roles_.end() && role->second;
}

bool StereoVisuals::is_nominated(Display* display, const XVisualInfo& visual) {
    if (!nominated_) nominated_ = nominate(display, visual.screen);
    return nominated_->contains(visual.visualid);
}

VisualID StereoVisuals::free_copy(Display* display, const XVisualInfo& visual, bool stereo) {
    if (!stereo && !is_stereo(visual.visualid)) return visual.visualid;

    const auto fitness = [&](const XVisualInfo& copy) {
        const auto role = roles_.find(copy.visualid);
        if (role != roles_.end()) return role->second == stereo ? 3 : 0;
        return is_nominated(display, copy) == stereo ? 2 : 1;
    };
    const Kind kind = kind_of(display, visual);
    XVisualInfo best = visual;
    for (const XVisualInfo& copy : visuals_of_screen(display, visual.screen)) {
        if (fitness(copy) > fitness(best) && kind_of(display, copy) == kind) best = copy;
    }
    return best.visualid;
}

}  // namespace stereoshim::x11
