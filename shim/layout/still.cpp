#include "shim/layout/still.hpp"

#include "shim/layout/memory_composer.hpp"

namespace stereoshim {
namespace {

/// These two must fill a screen of a certain shape.
Size size_for(Output output, Size eye) {
    if (output == Output::cardboard) return {1920, 1080};
    if (output != Output::frame_packing) return eye;
    return eye.width <= 1280 && eye.height <= 720 ? Size{1280, 1470} : Size{1920, 2205};
}

Bitmap scaled_in_one_pass(const ConstPixels& picture, Size size) {
    Bitmap result(size);
    compose(plain_layout(size), {picture, picture}, result.pixels());
    return result;
}

}  // namespace

Layout still_layout(Settings settings, Size eye) {
    // These correct the user's own equipment, and would spoil a picture for any other.
    if (settings.output != Output::automatic && settings.output != settings.save_as) {
        settings.swap_eyes = false;
        settings.shift = settings.crosstalk = 0;
    }
    settings.output = settings.save_as.value();
    settings.stereo = true;
    Placement placement;
    placement.window = whole(size_for(settings.output, eye));
    return lay_out(settings, placement, left_eye, eye);
}

Bitmap scaled(const ConstPixels& picture, Size size) {
    // A pass filters well along only one axis.
    if (size.width >= picture.size.width || size.height >= picture.size.height)
        return scaled_in_one_pass(picture, size);
    return scaled_in_one_pass(scaled_in_one_pass(picture, {size.width, picture.size.height}).view(),
                              size);
}

}  // namespace stereoshim
