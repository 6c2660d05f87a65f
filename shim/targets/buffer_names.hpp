#pragma once

#include <optional>
#include <span>
#include <vector>

#include "shim/images/pixel_format.hpp"

/// What the names of glDrawBuffer(s) and glReadBuffer mean in a stereo default framebuffer.
namespace stereoshim {

enum Buffer : unsigned { front_left, front_right, back_left, back_right, first_aux };
inline constexpr int max_aux_buffers = 4;
inline constexpr unsigned color_buffer_count = first_aux + max_aux_buffers;

/// One bit for each Buffer.
using BufferSet = unsigned;
constexpr BufferSet only(unsigned buffer) { return 1U << buffer; }
inline constexpr BufferSet front_buffers = only(front_left) | only(front_right);
inline constexpr BufferSet back_buffers = only(back_left) | only(back_right);
inline constexpr BufferSet left_buffers = only(front_left) | only(back_left);
inline constexpr BufferSet right_buffers = only(front_right) | only(back_right);

/// True if drawing to the set can make the eyes differ.
bool favours_one_eye(BufferSet buffers);

struct DrawSelection {
    std::vector<GLenum> names;       ///< As the program gave them.
    std::vector<BufferSet> outputs;  ///< Where each fragment output goes.

    bool operator==(const DrawSelection&) const = default;
};

struct ReadSelection {
    GLenum name = GL_NONE;
    std::optional<Buffer> buffer;

    bool operator==(const ReadSelection&) const = default;
};

/// Each is empty where the specification calls for an error.
std::optional<DrawSelection> select_draw_buffer(GLenum name, const PixelFormat& format);
std::optional<DrawSelection> select_draw_buffers(std::span<const GLenum> names,
                                                 const PixelFormat& format);
std::optional<ReadSelection> select_read_buffer(GLenum name, const PixelFormat& format);

/// The name that the driver's mono window has for the left counterpart of a right buffer.
GLenum left_counterpart(GLenum name);

/// Rewrites what was refused above, so that the driver's mono window raises the error that the
/// specification calls for.
GLenum refused_by_window(GLenum name);
std::vector<GLenum> refused_by_window(std::span<const GLenum> names, const PixelFormat& format);

}  // namespace stereoshim
