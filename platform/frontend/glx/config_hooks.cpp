#include "platform/frontend/glx/config_hooks.hpp"

#include <algorithm>
#include <cstdlib>
#include <span>

#include "platform/frontend/glx/attribute_lists.hpp"
#include "platform/frontend/glx/formats.hpp"
#include "platform/frontend/x11/virtualgl.hpp"
#include "shim/host/advice.hpp"
#include "shim/host/host_settings.hpp"

namespace stereoshim::hooks {

using namespace x11;

namespace {

bool prefers_native() { return host_settings().prefers_native() && !virtualgl::hides_its_stereo(); }

bool grants_stereo(Display* display, int screen) {
    advice::note_request_for_stereo();
    Displays::get().configs().note_interest();
    return server_of(display)->screens.grants_stereo(display, screen);
}

template <class ConfigOrVisual>
bool is_always_stereo(Display* display, int screen, const ConfigOrVisual& described) {
    return x11::is_always_stereo(display, described,
                                 server_of(display)->screens.forces_stereo(display, screen));
}

/// Takes over the driver's list, and returns one that the program can give to XFree.
GLXFBConfig* with_twins(Display* display, int screen, GLXFBConfig* found, int& count, Wish stereo) {
    const Allocated<GLXFBConfig> owned(found);
    const std::span configs(found, found ? count : 0);
    std::vector<GLXFBConfig> offered;
    if (stereo == Wish::either) offered.assign(configs.begin(), configs.end());
    for (GLXFBConfig config : configs) {
        if (is_always_stereo(display, screen, config)) {
            if (stereo == Wish::yes) offered.push_back(config);
        } else if (can_be_stereo(display, config)) {
            offered.push_back(Displays::get().configs().twin_of(display, config));
        }
    }
    count = 0;
    if (offered.empty()) return nullptr;
    auto* list = static_cast<GLXFBConfig*>(std::calloc(offered.size(), sizeof(void*)));
    if (!list) return nullptr;
    count = static_cast<int>(offered.size());
    std::copy(offered.begin(), offered.end(), list);
    return list;
}

bool offers_stereo(Display* display, int screen) {
    return server_of(display)->screens.obstacle(display, screen).empty();
}

/// Where a source makes the stereo, a program gets a stereo format only by asking for one.
bool lists_twins(Display* display, int screen) {
    return host_settings().expects_quad_buffers() && offers_stereo(display, screen);
}

}  // namespace

const char* list_extensions(Driver<const char*(Display*, int)> driver, Display* display,
                            int screen) {
    const char* list = driver(display, screen);
    return list ? server_of(display)->screens.offered_extensions(screen, list) : nullptr;
}

XVisualInfo* choose_visual(Driver<XVisualInfo*(Display*, int, int*)> driver, Display* display,
                           int screen, const int* attributes) {
    if (!display || !attributes) return driver(display, screen, const_cast<int*>(attributes));
    Request request = read_visual_request(attributes);
    const bool stereo = request.stereo == Wish::yes;
    if (stereo && prefers_native()) {
        if (XVisualInfo* native = driver(display, screen, const_cast<int*>(attributes)))
            return native;
    }
    if (stereo && !grants_stereo(display, screen)) {
        return driver(display, screen, const_cast<int*>(attributes));
    }

    Allocated<XVisualInfo> visual(driver(display, screen, request.without_stereo.data()));
    if (!visual || is_always_stereo(display, screen, *visual)) return visual.release();
    if (stereo && !can_be_stereo(display, *visual)) return nullptr;
    server_of(display)->screens.with_visuals(
        screen, [&](StereoVisuals& visuals) { visuals.grant(display, visual.get(), stereo); });
    return visual.release();
}

int get_visual_attribute(Driver<int(Display*, XVisualInfo*, int, int*)> driver, Display* display,
                         XVisualInfo* visual, int name, int* value) {
    const int status = driver(display, visual, name, value);
    if (status != Success || name != GLX_STEREO || !offers_stereo(display, visual->screen)) {
        return status;
    }
    *value = is_always_stereo(display, visual->screen, *visual) ||
             server_of(display)->screens.with_visuals(visual->screen, [&](StereoVisuals& visuals) {
                 return !host_settings().expects_quad_buffers() ? visuals.is_stereo(visual)
                                                                : visuals.report(display, visual);
             });
    return status;
}

GLXFBConfig* choose_configs(const std::function<GLXFBConfig*(int*, int*)>& ask_driver,
                            Display* display, int screen, const int* attributes, int* count) {
    const auto unchanged = [&] { return ask_driver(const_cast<int*>(attributes), count); };
    if (!display || !count) return unchanged();
    Request request = read_config_request(attributes);
    if (request.stereo == Wish::no) return unchanged();
    if (request.stereo == Wish::yes && prefers_native()) {
        Allocated<GLXFBConfig> native(unchanged());
        if (native && *count > 0) return native.release();
    }
    if (request.stereo == Wish::yes ? !grants_stereo(display, screen)
                                    : !lists_twins(display, screen)) {
        return unchanged();
    }
    if (request.stereo == Wish::yes) {
        server_of(display)->screens.with_visuals(
            screen, [](StereoVisuals& visuals) { visuals.note_request_for_twins(); });
    }
    GLXFBConfig* found = ask_driver(attributes ? request.without_stereo.data() : nullptr, count);
    return with_twins(display, screen, found, *count, request.stereo);
}

GLXFBConfig* list_configs(Driver<GLXFBConfig*(Display*, int, int*)> driver, Display* display,
                          int screen, int* count) {
    GLXFBConfig* found = driver(display, screen, count);
    if (!found || !lists_twins(display, screen)) return found;
    return with_twins(display, screen, found, *count, Wish::either);
}

int get_config_attribute(Driver<int(Display*, GLXFBConfig, int, int*)> driver, Display* display,
                         GLXFBConfig handle, int name, int* value) {
    const Config config = Displays::get().configs().look_up(handle);
    const int status = driver(display, config.real, name, value);
    if (status != Success) return status;
    if (name == GLX_STEREO && config.is_twin) Displays::get().configs().note_interest();
    if (name == GLX_STEREO) *value = origin_of(display, config).stereo;
    if (name == GLX_VISUAL_ID && *value) {
        server_of(display)->screens.with_visuals(
            screen_of(display, config.real), [&](StereoVisuals& visuals) {
                visuals.note_config_visual(static_cast<VisualID>(*value), config.is_twin);
            });
    }
    if (name == GLX_FBCONFIG_ID && config.is_twin) *value |= StereoConfigs::twin_id_bit;
    if (name == GLX_DRAWABLE_TYPE && config.is_twin) *value &= ~GLX_PIXMAP_BIT;
    return status;
}

XVisualInfo* get_visual_of_config(Driver<XVisualInfo*(Display*, GLXFBConfig)> driver,
                                  Display* display, GLXFBConfig handle) {
    const Config config = Displays::get().configs().look_up(handle);
    XVisualInfo* visual = driver(display, config.real);
    if (!visual) return nullptr;
    server_of(display)->screens.with_visuals(visual->screen, [&](StereoVisuals& visuals) {
        visuals.note_config_visual(visual, config.is_twin);
    });
    return visual;
}

GLXFBConfig get_config_of_visual(Driver<GLXFBConfig(Display*, XVisualInfo*)> driver,
                                 Display* display, XVisualInfo* visual) {
    GLXFBConfig config = driver(display, visual);
    if (!config || !origin_of(display, visual).stereo ||
        origin_of(display, Config{config}).stereo) {
        return config;
    }
    Displays::get().configs().note_interest();
    return Displays::get().configs().twin_of(display, config);
}

Origin origin_of(Display* display, const Config& config) {
    const int screen = screen_of(display, config.real);
    return {display, format_of(display, config.real), screen,
            Displays::get().configs().is_stereo(config) ||
                is_always_stereo(display, screen, config.real),
            config.is_twin};
}

Origin origin_of(Display* display, const XVisualInfo* visual) {
    const bool promised = server_of(display)->screens.with_visuals(
        visual->screen, [&](const StereoVisuals& visuals) { return visuals.is_stereo(visual); });
    const bool always = is_always_stereo(display, visual->screen, *visual);
    return {display, format_of(display, *visual), visual->screen, promised || always,
            promised && !always};
}

}  // namespace stereoshim::hooks
