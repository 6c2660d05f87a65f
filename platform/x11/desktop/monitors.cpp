#include "platform/x11/desktop/monitors.hpp"

#include <span>

namespace stereoshim::x11 {
namespace {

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
            if (mode.id != crtc->mode) continue;
            Monitor& monitor = crtcs.emplace_back(Monitor{area, {}});
            if (mode.vTotal > mode.height && mode.height > 0) {
                monitor.mode = {static_cast<int>(mode.height), static_cast<int>(mode.vTotal)};
            }
        }
        xlib::RRFreeCrtcInfo(crtc);
    }
    xlib::RRFreeScreenResources(resources);
    return crtcs;
}

}  // namespace

std::vector<Monitor> list_monitors(Display* display, Window root) {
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
        monitors.push_back({area, place_on(crtcs, area).mode});
    }
    xlib::RRFreeMonitors(infos);
    return monitors;
}

}  // namespace stereoshim::x11
