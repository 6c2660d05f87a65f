#include "shim/images/image_rows.hpp"

#include <algorithm>

namespace stereoshim {

ImageRows::ImageRows(const Image& image, const gl::Capabilities& capabilities)
    : image_(image),
      band_height_(std::max(32768 / image.size().width, 4)),
      ops_(image.group(), capabilities) {
    const auto lock = image.group()->objects().lock_renaming();
    ops_.mount_to_read(state_, image);
    framebuffer_ = gl::integer(GL_READ_FRAMEBUFFER_BINDING);
}

ImageRows::~ImageRows() { gl::BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_); }

const Pixel* ImageRows::row(int y) {
    // An interlaced output wants only every other row.
    const bool skips_rows = y == asked_[0] + 2 && y == asked_[1] + 4;
    asked_ = {y, asked_[0]};

    const int number = y / band_height_;
    const int end = std::min((number + 1) * band_height_, size().height);
    Band& band = bands_[number % 2];
    const auto place_of = [&](int row) {
        return &band.bottom_up[Size{size().width, end - 1 - row}.area()];
    };
    if (band.number == number && (!band.parity || band.parity == y % 2)) return place_of(y);

    band.bottom_up.resize(Size{size().width, band_height_}.area());
    band.parity = skips_rows && band.number != number ? std::optional(y % 2) : std::nullopt;
    band.number = number;
    const auto read = [&](int lowest, int rows) {
        const Rect area = image_.in_storage({0, size().height - 1 - lowest, size().width, rows});
        gl::ReadPixels(area.x, area.y, area.width, area.height, GL_RGBA, GL_UNSIGNED_BYTE,
                       place_of(lowest));
    };
    gl::BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
    const int start = number * band_height_;
    if (band.parity) {
        for (int row = start + (y - start) % 2; row < end; row += 2) read(row, 1);
    } else {
        read(end - 1, end - start);
    }
    return place_of(y);
}

}  // namespace stereoshim
