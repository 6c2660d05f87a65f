#include <algorithm>
#include <array>
#include <cstdlib>
#include <sstream>

#include "shim/api/boundary.hpp"
#include "shim/api/offscreen.hpp"
#include "shim/capture/codecs.hpp"
#include "shim/capture/pair_loading.hpp"
#include "shim/capture/picture_file.hpp"
#include "shim/capture/snapshot_file.hpp"
#include "shim/capture/stereo_file.hpp"
#include "shim/gl/state.hpp"
#include "shim/layout/memory_composer.hpp"
#include "shim/settings/table.hpp"
#include "shim/support/require.hpp"
#include "shim/support/scope_exit.hpp"
#include "shim/support/text.hpp"

using namespace stereoshim;
using namespace stereoshim::api;

namespace {

StereoshimPicture allocate(Size size) {
    check_picture_size(size);
    auto* pixels = static_cast<unsigned char*>(std::calloc(size.area(), 4));
    if (!pixels) throw std::bad_alloc();
    return {pixels, size.width, size.height, 4 * size.width};
}

StereoshimPicture copy_of(const Bitmap& picture) {
    const StereoshimPicture copy = allocate(picture.size());
    copy_rows(picture.view(), pixels_of(&copy, "the picture"));
    return copy;
}

/// An offscreen context has no window to show what was drawn in its front buffers, or through
/// SGI's calls. False if nothing was.
bool read_last_drawn(optics::Side side, const Pixels& bottom_up) {
    static constinit gl::Function<GLboolean(GLboolean, GLsizei, GLsizei, void*)> of_stereoshim_gl(
        "glReadLastDrawnSTEREOSHIM");
    return is_offscreen_in_use() &&
           of_stereoshim_gl(side == optics::Side::right, bottom_up.size.width,
                            bottom_up.size.height, bottom_up.top_row);
}

void read_buffer(optics::Side side, const gl::Capabilities& capabilities, const Pixels& bottom_up) {
    gl::BorrowedState state;
    state.bind_framebuffer(GL_DRAW_FRAMEBUFFER, 0);
    state.bind_framebuffer(GL_READ_FRAMEBUFFER, 0);
    state.at_end([before = gl::integer(GL_READ_BUFFER)] { gl::ReadBuffer(before); });
    state.use_plain_pixels(capabilities);
    gl::ReadBuffer(buffer_of(side));
    gl::ReadPixels(0, 0, bottom_up.size.width, bottom_up.size.height, GL_RGBA, GL_UNSIGNED_BYTE,
                   bottom_up.top_row);
}

Settings still_settings(const char* text) {
    const std::vector<std::string> names{"output", "stereo", "swap-eyes", "gap",    "glasses",
                                         "mix",    "shift",  "crosstalk", "viewer", "viewer-width"};
    Settings settings;
    std::istringstream words(text ? text : "");
    for (std::string word; words >> word;) {
        const std::size_t equals = word.find('=');
        const Setting* setting = find_setting(word.substr(0, equals));
        if (equals == std::string::npos || !setting || !std::ranges::count(names, setting->name)) {
            throw std::invalid_argument(in_quotes(word) +
                                        " is not NAME=VALUE with one of: " + joined(names, ", "));
        }
        if (const std::string value = word.substr(equals + 1);
            !setting->syntax.parse(settings, value)) {
            throw std::invalid_argument(setting->complaint_about(value));
        }
    }
    require(is_still(settings.output),
            "page-flip, native and two-screens do not fit in one picture");
    return settings;
}

}  // namespace

StereoshimStatus stereoshim_create_picture(int width, int height, StereoshimPicture* picture) {
    return guarded([&] {
        StereoshimPicture& result = given(picture, "the picture");
        result = allocate({width, height});
    });
}

StereoshimStatus stereoshim_load_picture(const char* png_or_jpeg, StereoshimPicture* picture) {
    return guarded([&] {
        StereoshimPicture& result = given(picture, "the picture");
        result = copy_of(load_picture(path_of(png_or_jpeg)));
    });
}

StereoshimStatus stereoshim_load_pair(const char* path, StereoshimPicture* left,
                                      StereoshimPicture* right) {
    return guarded([&] {
        require(&given(left, "the left eye") != &given(right, "the right eye"),
                "each eye needs a picture of its own");
        const std::array<Bitmap, 2> eyes = load_pair(path_of(path)).eyes;
        StereoshimPicture first = copy_of(eyes[0]);
        const ScopeExit unless_handed_over([&] { stereoshim_free_picture(&first); });
        *right = copy_of(eyes[1]);
        *left = std::exchange(first, {});
    });
}

void stereoshim_free_picture(StereoshimPicture* picture) {
    if (picture) std::free(std::exchange(*picture, {}).pixels);
}

StereoshimStatus stereoshim_read_eye(StereoshimEye eye, StereoshimPicture* picture) {
    return guarded([&] {
        const Pixels target = pixels_of(picture, "the picture");
        const gl::Capabilities capabilities = require_framebuffer_objects();
        const optics::Side side = side_of(eye);
        Bitmap bottom_up(target.size);
        if (!read_last_drawn(side, bottom_up.pixels()))
            read_buffer(side, capabilities, bottom_up.pixels());
        copy_rows(bottom_up.view().flipped(), target);
    });
}

StereoshimStatus stereoshim_compose(const StereoshimPicture* left, const StereoshimPicture* right,
                                    const char* settings, StereoshimPicture* output) {
    return guarded([&] {
        const std::array eyes = pair_of(left, right);
        const Pixels target = pixels_of(output, "the output");
        for (const ConstPixels& eye : eyes) require_apart(target, eye);
        Placement placement;
        placement.window = whole(target.size);
        compose(lay_out(still_settings(settings), placement), eyes, target);
    });
}

StereoshimStatus stereoshim_save_picture(const char* path, const StereoshimPicture* picture) {
    return guarded([&] { save_picture(path_of(path), view_of(picture, "the picture")); });
}

StereoshimStatus stereoshim_save_pair(const char* path, const StereoshimPicture* left,
                                      const StereoshimPicture* right) {
    return guarded([&] {
        const std::array eyes = pair_of(left, right);
        save_pair(path_of(path), eyes[0], eyes[1]);
    });
}
