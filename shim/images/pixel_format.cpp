#include "shim/images/pixel_format.hpp"

namespace stereoshim {
namespace {

GLenum color_storage(const PixelFormat& format) {
    const auto by_alpha = [&](GLenum with, GLenum without) {
        return format.alpha ? with : without;
    };
    if (format.floating_point && format.red > 16) return by_alpha(GL_RGBA32F, GL_RGB32F);
    if (format.floating_point) return by_alpha(GL_RGBA16F, GL_RGB16F);
    if (format.red > 10) return by_alpha(GL_RGBA16, GL_RGB16);
    if (format.red > 8) return by_alpha(GL_RGB10_A2, GL_RGB10);
    if (format.srgb) return by_alpha(GL_SRGB8_ALPHA8, GL_SRGB8);
    if (format.red > 5) return by_alpha(GL_RGBA8, GL_RGB8);
    return by_alpha(GL_RGB5_A1, GL_RGB565);
}

}  // namespace

ImageFormat color_format(const PixelFormat& format) {
    return {color_storage(format), GL_COLOR_ATTACHMENT0, format.samples};
}

ImageFormat depth_stencil_format(const PixelFormat& format) {
    if (format.stencil) {
        // Stencil alone is stored with depth, because few drivers have stencil textures.
        const GLenum attachment =
            format.depth ? GL_DEPTH_STENCIL_ATTACHMENT : GL_STENCIL_ATTACHMENT;
        return {GL_DEPTH24_STENCIL8, attachment, format.samples};
    }
    if (format.depth > 24) return {GL_DEPTH_COMPONENT32, GL_DEPTH_ATTACHMENT, format.samples};
    if (format.depth > 16) return {GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT, format.samples};
    if (format.depth > 0) return {GL_DEPTH_COMPONENT16, GL_DEPTH_ATTACHMENT, format.samples};
    return {};
}

ImageFormat without_srgb(ImageFormat format) {
    if (format.internal == GL_SRGB8_ALPHA8) format.internal = GL_RGBA8;
    if (format.internal == GL_SRGB8) format.internal = GL_RGB8;
    return format;
}

ImageFormat with_padded_alpha(ImageFormat format) {
    if (format.samples || without_srgb(format).internal != GL_RGB8) return format;
    format.internal = format.internal == GL_RGB8 ? GL_RGBA8 : GL_SRGB8_ALPHA8;
    format.alpha_is_padding = true;
    return format;
}

int depth_bits_of(const ImageFormat& format) {
    if (format.internal == GL_DEPTH_COMPONENT16) return 16;
    return format.internal == GL_DEPTH_COMPONENT24 || format.internal == GL_DEPTH24_STENCIL8 ? 24
                                                                                             : 32;
}

bool has_packed_stencil(const ImageFormat& format) {
    return format.internal == GL_DEPTH24_STENCIL8 || format.internal == GL_DEPTH32F_STENCIL8;
}

bool has_integer_colors(const ImageFormat& format) {
    const GLenum name = format.internal;
    return (name >= GL_RGBA32UI && name <= GL_LUMINANCE_ALPHA8I_EXT) ||
           (name >= GL_R8I && name <= GL_RG32UI) || name == GL_RGB10_A2UI;
}

bool has_byte_colors(const ImageFormat& format) {
    const GLenum name = without_srgb(format).internal;
    return name == GL_RGBA8 || name == GL_RGB8;
}

Packing depth_words(const ImageFormat& format) {
    if (format.internal == GL_DEPTH24_STENCIL8) return {GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, 4};
    return {GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, 4};
}

Packing lossless_packing(const ImageFormat& format) {
    if (!format.is_color()) return depth_words(format);
    if (has_integer_colors(format)) return {GL_RGBA_INTEGER, GL_UNSIGNED_INT, 16};
    return has_byte_colors(format) ? rgba_bytes : Packing();
}

}  // namespace stereoshim
