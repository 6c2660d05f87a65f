#pragma once

#include "platform/wsi/x11/libraries.hpp"
#include "shim/images/pixel_format.hpp"

/// What the driver says of its own configs and visuals. An attribute that it lacks counts as 0.
namespace stereoshim::x11 {

int attribute_of(Display* display, GLXFBConfig config, int name);
/// VirtualGL knows what was chosen by the address of the XVisualInfo, so pass no copy.
int attribute_of(Display* display, const XVisualInfo& visual, int name);

/// Mesa says 0 for every config's GLX_SCREEN.
int screen_of(Display* display, GLXFBConfig config);

/// Null if the visual has no GL.
GLXFBConfig config_of_visual(Display* display, int screen, VisualID visual);

template <class ConfigOrVisual>
PixelFormat format_of(Display* display, const ConfigOrVisual& described) {
    const auto get = [&](int name) { return attribute_of(display, described, name); };
    return {
        .red = get(GLX_RED_SIZE),
        .alpha = get(GLX_ALPHA_SIZE),
        .depth = get(GLX_DEPTH_SIZE),
        .stencil = get(GLX_STENCIL_SIZE),
        .accumulation = get(GLX_ACCUM_RED_SIZE),
        .aux_buffers = get(GLX_AUX_BUFFERS),
        .samples = get(GLX_SAMPLES),
        .double_buffered = get(GLX_DOUBLEBUFFER) != 0,
        .srgb = get(GLX_FRAMEBUFFER_SRGB_CAPABLE_ARB) != 0,
        .floating_point = (get(GLX_RENDER_TYPE) & GLX_RGBA_FLOAT_BIT_ARB) != 0,
    };
}

/// A framebuffer object can stand in for neither colour indices nor overlay planes.
bool can_be_stereo(Display* display, GLXFBConfig config);
bool can_be_stereo(Display* display, const XVisualInfo& visual);

/// Whether it is stereo whatever the program asked for: by force-stereo, or in the driver itself.
template <class ConfigOrVisual>
bool is_always_stereo(Display* display, const ConfigOrVisual& described, bool forced) {
    return attribute_of(display, described, GLX_STEREO) ||
           (forced && attribute_of(display, described, GLX_DOUBLEBUFFER) &&
            can_be_stereo(display, described));
}

}  // namespace stereoshim::x11
