#include "platform/x11/desktop/monitors.hpp"

#include <span>

namespace stereoshim::x11 {
namespace {

std::optional<VideoMode> timings_of(const XRRModeInfo& mode) {
    if (mode.vTotal <= mode.height || mode.height == 0 || mode.hTotal == 0) return std::nullopt;
    const double fields_in_a_frame = mode.modeFlags & RR_Interlace ? 2 : 1;
    return VideoMode{static_cast<int>(mode.height), static_cast<int>(mode.vTotal),
                     fields_in_a_frame * mode.dotClock / mode.hTotal / mode.vTotal};
}

/// What each video signal shows.
std::vector<Monitor> list_crtcs(Display* display, Window root) {
    XRRScreenResources* resources = xlib::RRGetScreenResourcesCurrent(display, root);
    if (!resources) return {};
    std::vector<Monitor> crtcs;
    for (const RRCrtc id : std::span(resources->crtcs, resources->ncrtc)) {
        XRRCrtcInfo* crtc = xlib::RRGetCrtcInfo(display, resources, id);
        if (!crtc) continue;
        const Rect area{crtc->x, crtc->y, static_cast<int>(crtc->width),
                        static_cast<int>(crtc->height)};
        for (const XRRModeInfo& mode : std::span(resources->modes, resources->nmode)) {
            if (mode.id == crtc->mode) crtcs.push_back({area, timings_of(mode), "unnamed"});
        }
        xlib::RRFreeCrtcInfo(crtc);
    }
    xlib::RRFreeScreenResources(resources);
    return crtcs;
}

std::vector<Monitor> list_by_randr(Display* display, Window root) {
    int ignored = 0;
    if (!xlib::RRQueryExtension(display, &ignored, &ignored)) return {};
    std::vector<Monitor> crtcs = list_crtcs(display, root);

    // Since RandR 1.5, a monitor may be a part of a signal, or several.
    int count = 0;
    XRRMonitorInfo* infos = xlib::RRGetMonitors(display, root, True, &count);
    if (!infos) return crtcs;
    std::vector<Monitor> monitors;
    for (const XRRMonitorInfo& info : std::span(infos, count)) {
        const Rect area{info.x, info.y, info.width, info.height};
        const Allocated<char> name(xlib::GetAtomName(display, info.name));
        monitors.push_back({area, place_on(crtcs, area).mode, name ? name.get() : "", info.mwidth});
    }
    xlib::RRFreeMonitors(infos);
    return monitors;
}

}  // namespace

std::vector<Monitor> list_monitors(Display* display, Window root) {
    std::vector<Monitor> monitors = list_by_randr(display, root);
    XWindowAttributes screen{};
    if (monitors.empty() && xlib::GetWindowAttributes(display, root, &screen)) {
        monitors.push_back(
            {{0, 0, screen.width, screen.height}, {}, "screen", screen.screen->mwidth});
    }
    return monitors;
}

}  // namespace stereoshim::x11
