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

Packing lossless_packing(const ImageFormat& format) {
    switch (format.internal) {
        case GL_DEPTH24_STENCIL8: return {GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, 4};
        case GL_DEPTH_COMPONENT16:
        case GL_DEPTH_COMPONENT24:
        case GL_DEPTH_COMPONENT32: return {GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, 4};
        case GL_RGBA8:
        case GL_RGB8:
        case GL_SRGB8_ALPHA8:
        case GL_SRGB8: return rgba_bytes;
        default: return {};
    }
}

}  // namespace stereoshim
