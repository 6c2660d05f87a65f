#include "platform/frontend/glx/attribute_lists.hpp"

#include <optional>

#include "platform/frontend/glx/stereo_configs.hpp"

namespace stereoshim::x11 {

Request read_visual_request(const int* attributes) {
    Request request;
    for (const int* next = attributes; *next != None;) {
        const int name = *next++;
        if (name == GLX_STEREO) {
            request.stereo = Wish::yes;
            continue;
        }
        request.without_stereo.push_back(name);
        const bool has_value = name != GLX_USE_GL && name != GLX_RGBA && name != GLX_DOUBLEBUFFER;
        if (has_value) request.without_stereo.push_back(*next++);
    }
    request.without_stereo.push_back(None);
    return request;
}

Request read_config_request(const int* attributes) {
    constexpr auto dont_care = static_cast<int>(GLX_DONT_CARE);
    if (!attributes) return {Wish::either, {None}};
    Request request;
    std::optional<Wish> by_id;
    for (const int* pair = attributes; pair[0] != None; pair += 2) {
        int value = pair[1];
        if (pair[0] == GLX_STEREO) {
            request.stereo = value == dont_care ? Wish::either : value ? Wish::yes : Wish::no;
            continue;
        }
        if (pair[0] == GLX_FBCONFIG_ID && value != dont_care) {
            by_id = value & StereoConfigs::twin_id_bit ? Wish::yes : Wish::no;
            value &= ~StereoConfigs::twin_id_bit;
        }
        request.without_stereo.insert(request.without_stereo.end(), {pair[0], value});
    }
    request.without_stereo.push_back(None);
    request.stereo = by_id.value_or(request.stereo);  // An id overrides all other attributes.
    return request;
}

}  // namespace stereoshim::x11
