#pragma once

#include <array>
#include <optional>
#include <vector>

#include "shim/images/image_ops.hpp"
#include "shim/layout/eye_rows.hpp"

namespace stereoshim {

/// Reads a texture in bands that stay in the processor's cache, as their rows are asked for. It
/// changes the current context's state for as long as it lasts, and passes on an alpha that is
/// padding.
class ImageRows : public EyeRows {
public:
    ImageRows(const Image& image, const gl::Capabilities& capabilities);
    ImageRows(const ImageRows&) = delete;
    ImageRows& operator=(const ImageRows&) = delete;
    ~ImageRows() override;

    [[nodiscard]] Size size() const override { return image_.size(); }
    const Pixel* row(int y) override;

private:
    struct Band {
        int number = -1;
        std::optional<int> parity;  ///< Of its rows, if only every other one has been read.
        std::vector<Pixel> bottom_up;
    };

    const Image& image_;
    const int band_height_;
    ImageOps ops_;  ///< Its own, for a framebuffer object of its own.
    gl::BorrowedState state_;
    GLuint framebuffer_ = 0;
    std::array<int, 2> asked_{};  ///< The last row, and the one before.
    std::array<Band, 2> bands_;   ///< A filter goes back and forth between two.
};

}  // namespace stereoshim
