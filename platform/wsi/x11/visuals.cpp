#include "platform/wsi/x11/visuals.hpp"

#include <array>
#include <span>

namespace stereoshim::x11 {

std::optional<int> depth_of_bgra_visual(const Connection& connection, int screen,
                                        xcb_visualid_t visual) {
    if (connection.setup().image_byte_order != XCB_IMAGE_ORDER_LSB_FIRST) return std::nullopt;
    for (auto each = xcb::screen_allowed_depths_iterator(&connection.screen(screen)); each.rem > 0;
         xcb::depth_next(&each)) {
        for (const auto& type : std::span(xcb::depth_visuals(each.data), each.data->visuals_len)) {
            if (type.visual_id == visual && type.red_mask == 0xff0000) return each.data->depth;
        }
    }
    return std::nullopt;
}

std::optional<OpaqueVisual> choose_visual_for_pixels(const Connection& connection, int screen) {
    const xcb_visualid_t visual = connection.screen(screen).root_visual;
    const std::optional<int> depth = depth_of_bgra_visual(connection, screen, visual);
    return depth ? std::optional(OpaqueVisual{visual, *depth}) : std::nullopt;
}

std::optional<OpaqueVisual> choose_visual_for_gl(Display* display, int screen, bool stereo) {
    if (!display) return std::nullopt;
    const std::array<int, 7> wanted{GLX_RED_SIZE, 1,   GLX_DOUBLEBUFFER, True, GLX_STEREO,
                                    stereo,       None};
    int count = 0;
    const Allocated<GLXFBConfig> configs(
        glx::ChooseFBConfig(display, screen, wanted.data(), &count));
    for (GLXFBConfig config : std::span(configs.get(), configs ? count : 0)) {
        const Allocated<XVisualInfo> visual(glx::GetVisualFromFBConfig(display, config));
        if (visual && visual->depth == DefaultDepth(display, screen) &&
            visual->c_class == TrueColor)
            return OpaqueVisual{static_cast<xcb_visualid_t>(visual->visualid), visual->depth,
                                config};
    }
    return std::nullopt;
}

}  // namespace stereoshim::x11
