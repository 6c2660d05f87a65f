#include <algorithm>
#include <array>
#include <cstdlib>
#include <sstream>

#include "shim/api/boundary.hpp"
#include "shim/capture/codecs.hpp"
#include "shim/capture/picture_file.hpp"
#include "shim/capture/stereo_file.hpp"
#include "shim/gl/state.hpp"
#include "shim/layout/memory_composer.hpp"
#include "shim/optics/disparity.hpp"
#include "shim/settings/table.hpp"
#include "shim/support/require.hpp"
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

void copy_rows(const ConstPixels& from, const Pixels& to) {
    for (int y = 0; y < to.size.height; ++y) std::copy_n(from.row(y), 4 * to.size.width, to.row(y));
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
    require(settings.output != Output::page_flip && settings.output != Output::native &&
                settings.output != Output::two_screens,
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
        const Bitmap loaded = load_picture(path_of(png_or_jpeg));
        result = allocate(loaded.size());
        copy_rows(loaded.view(), pixels_of(picture, "the picture"));
    });
}

void stereoshim_free_picture(StereoshimPicture* picture) {
    if (picture) std::free(std::exchange(*picture, {}).pixels);
}

StereoshimStatus stereoshim_read_eye(StereoshimEye eye, StereoshimPicture* picture) {
    return guarded([&] {
        const Pixels target = pixels_of(picture, "the picture");
        const gl::Capabilities capabilities = require_framebuffer_objects();
        gl::BorrowedState state;
        state.bind_framebuffer(GL_DRAW_FRAMEBUFFER, 0);
        state.bind_framebuffer(GL_READ_FRAMEBUFFER, 0);
        state.at_end([before = gl::integer(GL_READ_BUFFER)] { gl::ReadBuffer(before); });
        state.use_plain_pixels(capabilities);
        gl::ReadBuffer(buffer_of(side_of(eye)));
        Bitmap bottom_up(target.size);
        gl::ReadPixels(0, 0, target.size.width, target.size.height, GL_RGBA, GL_UNSIGNED_BYTE,
                       bottom_up.pixels().top_row);
        copy_rows(bottom_up.view().flipped(), target);
    });
}

StereoshimStatus stereoshim_compose(const StereoshimPicture* left, const StereoshimPicture* right,
                                    const char* settings, StereoshimPicture* output) {
    return guarded([&] {
        const std::array eyes{view_of(left, "the left eye"), view_of(right, "the right eye")};
        const Pixels target = pixels_of(output, "the output");
        check_pair(eyes[0], eyes[1]);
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
        const std::array eyes{view_of(left, "the left eye"), view_of(right, "the right eye")};
        check_pair(eyes[0], eyes[1]);
        save_pair(path_of(path), eyes[0], eyes[1]);
    });
}

StereoshimStatus stereoshim_measure(const StereoshimPicture* left, const StereoshimPicture* right,
                                    const StereoshimRect* area,
                                    StereoshimMeasurement* measurement) {
    return guarded([&] {
        const std::array eyes{view_of(left, "the left eye"), view_of(right, "the right eye")};
        check_pair(eyes[0], eyes[1]);
        const Rect all = whole(eyes[0].size);
        const Rect part = area ? Rect{area->x, area->y, area->width, area->height} : all;
        require(!intersection(part, all).empty(), "the area holds none of the picture");
        given(measurement, "the measurement") = optics::measure(eyes[0], eyes[1], part);
    });
}
