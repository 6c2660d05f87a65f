#include "shim/targets/buffer_names.hpp"

#include <algorithm>
#include <bit>

namespace stereoshim {
namespace {

BufferSet named(GLenum name) {
    switch (name) {
        case GL_FRONT_LEFT: return only(front_left);
        case GL_FRONT_RIGHT: return only(front_right);
        case GL_BACK_LEFT: return only(back_left);
        case GL_BACK_RIGHT: return only(back_right);
        case GL_FRONT: return front_buffers;
        case GL_BACK: return back_buffers;
        case GL_LEFT: return left_buffers;
        case GL_RIGHT: return right_buffers;
        case GL_FRONT_AND_BACK: return front_buffers | back_buffers;
        case GL_AUX0:
        case GL_AUX1:
        case GL_AUX2:
        case GL_AUX3: return only(first_aux + (name - GL_AUX0));
        default: return 0;
    }
}

BufferSet existing(GLenum name, const PixelFormat& format) {
    const BufferSet aux = (only(std::min(format.aux_buffers, max_aux_buffers)) - 1) << first_aux;
    const BufferSet depths = front_buffers | (format.double_buffered ? back_buffers : 0);
    return named(name) & ((format.stereo ? depths : depths & left_buffers) | aux);
}

}  // namespace

bool favours_one_eye(BufferSet buffers) {
    return (buffers & left_buffers) << 1 != (buffers & right_buffers);
}

std::optional<DrawSelection> select_draw_buffer(GLenum name, const PixelFormat& format) {
    const BufferSet buffers = existing(name, format);
    if (name != GL_NONE && !buffers) return std::nullopt;
    return DrawSelection{{name}, {buffers}};
}

std::optional<DrawSelection> select_draw_buffers(std::span<const GLenum> names,
                                                 const PixelFormat& format) {
    DrawSelection selection{{names.begin(), names.end()}, {}};
    BufferSet taken = 0;
    for (GLenum name : names) {
        // Alone in the list, GL_BACK means one buffer: the left one that the window draws to.
        if (name == GL_BACK && names.size() == 1) {
            name = format.double_buffered ? GL_BACK_LEFT : GL_FRONT_LEFT;
        }
        const BufferSet buffer = existing(name, format);
        const bool usable = buffer && std::has_single_bit(named(name)) && !(buffer & taken);
        if (name != GL_NONE && !usable) return std::nullopt;
        taken |= buffer;
        selection.outputs.push_back(buffer);
    }
    return selection;
}

std::optional<ReadSelection> select_read_buffer(GLenum name, const PixelFormat& format) {
    if (name == GL_NONE) return ReadSelection{};
    const BufferSet buffers = existing(name, format);
    if (!buffers) return std::nullopt;
    return ReadSelection{name, static_cast<Buffer>(std::countr_zero(buffers))};
}

GLenum left_counterpart(GLenum name) {
    switch (name) {
        case GL_FRONT_RIGHT: return GL_FRONT_LEFT;
        case GL_BACK_RIGHT: return GL_BACK_LEFT;
        case GL_RIGHT: return GL_LEFT;
        default: return name;
    }
}

GLenum refused_by_window(GLenum name) {
    // Mesa lets a single-buffered window take the other names of back buffers.
    return name == GL_BACK || name == GL_BACK_LEFT ? GL_BACK_RIGHT : name;
}

std::vector<GLenum> refused_by_window(std::span<const GLenum> names, const PixelFormat& format) {
    std::vector<GLenum> rewritten(names.begin(), names.end());
    // The window must not stumble over a right buffer before it comes to the fault.
    for (const GLenum right : {GL_FRONT_RIGHT, GL_BACK_RIGHT}) {
        const auto first = std::find(rewritten.begin(), rewritten.end(), right);
        if (first != rewritten.end() && existing(right, format)) *first = GL_NONE;
    }
    for (GLenum& name : rewritten) {
        if (name == GL_BACK_LEFT && !existing(name, format)) name = refused_by_window(name);
    }
    return rewritten;
}

}  // namespace stereoshim
