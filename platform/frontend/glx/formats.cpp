#include "platform/frontend/glx/formats.hpp"

#include <algorithm>
#include <span>

namespace stereoshim::x11 {

int attribute_of(Display* display, GLXFBConfig config, int name) {
    int value = 0;
    return glx::GetFBConfigAttrib(display, config, name, &value) == Success ? value : 0;
}

int attribute_of(Display* display, const XVisualInfo& visual, int name) {
    int value = 0;
    return glx::GetConfig(display, const_cast<XVisualInfo*>(&visual), name, &value) == Success
               ? value
               : 0;
}

int screen_of(Display* display, GLXFBConfig config) {
    for (int screen = ScreenCount(display) - 1; screen > 0; --screen) {
        int count = 0;
        const Allocated<GLXFBConfig> configs(glx::GetFBConfigs(display, screen, &count));
        if (configs && std::count(configs.get(), configs.get() + count, config)) return screen;
    }
    return 0;
}

GLXFBConfig config_of_visual(Display* display, int screen, VisualID visual) {
    int count = 0;
    const Allocated<GLXFBConfig> configs(glx::GetFBConfigs(display, screen, &count));
    for (GLXFBConfig config : std::span(configs.get(), configs ? count : 0)) {
        if (static_cast<VisualID>(attribute_of(display, config, GLX_VISUAL_ID)) == visual) {
            return config;
        }
    }
    return nullptr;
}

bool can_be_stereo(Display* display, GLXFBConfig config) {
    return (attribute_of(display, config, GLX_RENDER_TYPE) &
            (GLX_RGBA_BIT | GLX_RGBA_FLOAT_BIT_ARB)) &&
           (attribute_of(display, config, GLX_DRAWABLE_TYPE) &
            (GLX_WINDOW_BIT | GLX_PBUFFER_BIT)) &&
           attribute_of(display, config, GLX_LEVEL) == 0;
}

bool can_be_stereo(Display* display, const XVisualInfo& visual) {
    return attribute_of(display, visual, GLX_RGBA) && attribute_of(display, visual, GLX_LEVEL) == 0;
}

}  // namespace stereoshim::x11
