#pragma once

#include <compare>

#include "shim/gl/api.hpp"

namespace stereoshim {

/// What a window's config or visual promises, in bits.
struct PixelFormat {
    int red = 8;
    int alpha = 0;
    int depth = 0;
    int stencil = 0;
    int accumulation = 0;
    int aux_buffers = 0;
    int samples = 0;
    bool double_buffered = true;
    bool srgb = false;
    bool floating_point = false;
    bool stereo = false;  ///< As the program is told.

    auto operator<=>(const PixelFormat&) const = default;
};

struct ImageFormat {
    GLenum internal = GL_NONE;
    GLenum attachment = GL_NONE;  ///< GL_COLOR_ATTACHMENT0 for every colour format.
    int samples = 0;
    /// Mesa stores a window top row first, and lines and samples fall differently if we do not.
    bool top_down = false;
    /// A texture target or GL_RENDERBUFFER, where it must be that of an image of the program's.
    GLenum fixed_target = GL_NONE;
    bool fixed_sample_locations = true;
    bool alpha_is_padding = false;  ///< It holds anything, and stands for 1.

    [[nodiscard]] bool is_color() const { return attachment == GL_COLOR_ATTACHMENT0; }
    [[nodiscard]] GLenum target() const {
        return fixed_target ? fixed_target : samples ? GL_RENDERBUFFER : GL_TEXTURE_2D;
    }
    /// That of a plain 2D texture.
    [[nodiscard]] ImageFormat single_sampled() const {
        return {internal, attachment, 0, top_down, GL_NONE, true, alpha_is_padding};
    }
    bool operator==(const ImageFormat&) const = default;
};

/// A layout in memory, as glReadPixels and glTexImage2D describe it.
struct Packing {
    GLenum format = GL_RGBA;
    GLenum type = GL_FLOAT;
    int bytes_per_pixel = 16;
};

inline constexpr Packing rgba_bytes{GL_RGBA, GL_UNSIGNED_BYTE, 4};

ImageFormat color_format(const PixelFormat& format);

/// `internal` is GL_NONE if the format has neither.
ImageFormat depth_stencil_format(const PixelFormat& format);

ImageFormat without_srgb(ImageFormat format);
/// Unchanged, unless it has three bytes of colour and no samples.
ImageFormat with_padded_alpha(ImageFormat format);

int depth_bits_of(const ImageFormat& format);
bool has_packed_stencil(const ImageFormat& format);
bool has_integer_colors(const ImageFormat& format);
bool has_byte_colors(const ImageFormat& format);
/// One that gives a depth in the upper 24 bits of a word.
Packing depth_words(const ImageFormat& format);
/// One that keeps every bit of the format.
Packing lossless_packing(const ImageFormat& format);

}  // namespace stereoshim
