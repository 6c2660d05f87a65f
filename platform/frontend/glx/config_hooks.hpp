#pragma once

#include <functional>

#include "platform/frontend/glx/displays.hpp"
#include "shim/hooks/entry_point.hpp"

/// Choosing and describing visuals and configs.
namespace stereoshim::hooks {

/// Without GLX_INTEL_swap_event: a swap that the presenter shows sends no event, and a program that
/// paces itself by them would wait for ever.
const char* list_extensions(Driver<const char*(Display*, int)> driver, Display* display,
                            int screen);

XVisualInfo* choose_visual(Driver<XVisualInfo*(Display*, int, int*)> driver, Display* display,
                           int screen, const int* attributes);
int get_visual_attribute(Driver<int(Display*, XVisualInfo*, int, int*)> driver, Display* display,
                         XVisualInfo* visual, int name, int* value);

GLXFBConfig* choose_configs(const std::function<GLXFBConfig*(int*, int*)>& ask_driver,
                            Display* display, int screen, const int* attributes, int* count);

/// The SGIX form takes the list without const.
template <class Int>
GLXFBConfig* choose_configs(Driver<GLXFBConfig*(Display*, int, Int*, int*)> driver,
                            Display* display, int screen, const int* attributes, int* count) {
    return choose_configs(
        [&](int* list, int* found) { return driver(display, screen, list, found); }, display,
        screen, attributes, count);
}

GLXFBConfig* list_configs(Driver<GLXFBConfig*(Display*, int, int*)> driver, Display* display,
                          int screen, int* count);
int get_config_attribute(Driver<int(Display*, GLXFBConfig, int, int*)> driver, Display* display,
                         GLXFBConfig handle, int name, int* value);
XVisualInfo* get_visual_of_config(Driver<XVisualInfo*(Display*, GLXFBConfig)> driver,
                                  Display* display, GLXFBConfig handle);
GLXFBConfig get_config_of_visual(Driver<GLXFBConfig(Display*, XVisualInfo*)> driver,
                                 Display* display, XVisualInfo* visual);

Origin origin_of(Display* display, const x11::Config& config);
Origin origin_of(Display* display, const XVisualInfo* visual);

}  // namespace stereoshim::hooks
