#include "shim/images/image_ops.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <string>

#include "shim/gl/plain_drawing.hpp"
#include "shim/layout/row_kernels.hpp"

namespace stereoshim {
namespace {

GLenum attachment_for(const ImageFormat& format) {
    return has_packed_stencil(format) ? GL_DEPTH_STENCIL_ATTACHMENT : format.attachment;
}

/// In bands of a size that stays in the processor's cache.
int rows_in_a_band(const Rect& area, const Packing& packing) {
    return std::max((1 << 19) / (std::max(area.width, 1) * packing.bytes_per_pixel), 1);
}

/// Where an area starts among the rows as they are stored.
int first_stored_row(const Image& image, const Rect& area) {
    return image.format().top_down ? image.size().height - area.y - area.height : area.y;
}

/// A texture of the program's may lack mipmaps, and glCopyImageSubData would then refuse it.
bool is_plain_copy(const Image& from, const Rect& from_area, const Image& to, const Rect& to_area) {
    const auto is_complete = [](const Image& image) {
        return image.is_ours() || image.format().samples;
    };
    return from.format() == to.format() && is_complete(from) && is_complete(to) &&
           from_area.size() == to_area.size() && !to_area.empty() &&
           whole(from.size()).contains(from_area) && whole(to.size()).contains(to_area);
}

std::vector<std::byte> flip_rows(const void* pixels, Size size, const Packing& packing) {
    const std::size_t stride = static_cast<std::size_t>(size.width) * packing.bytes_per_pixel;
    std::vector<std::byte> flipped;
    flipped.reserve(stride * size.height);
    for (int y = size.height; y-- > 0;) {
        const std::byte* row = static_cast<const std::byte*>(pixels) + y * stride;
        flipped.insert(flipped.end(), row, row + stride);
    }
    return flipped;
}

void allocate_texture(const gl::Capabilities& capabilities, const Image& image) {
    const ImageFormat& format = image.format();
    const GLenum target = format.target();
    const auto [width, height] = image.size();
    gl::BorrowedState state;
    state.bind_texture(image.object().name, target);
    if (format.samples) {
        return (capabilities.is_es ? gl::TexStorage2DMultisample : gl::TexImage2DMultisample)(
            target, format.samples, format.internal, width, height, format.fixed_sample_locations);
    }
    if (capabilities.is_es) {
        // A twin may need mipmaps later.
        const int levels = format.fixed_target
                               ? std::bit_width(static_cast<unsigned>(std::max(width, height)))
                               : 1;
        gl::TexStorage2D(target, levels, format.internal, width, height);
    } else {
        // Mesa stores the channels in this order too, which makes reading them a plain copy.
        const Packing packing = lossless_packing(format);
        state.unbind_buffer(GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING);
        gl::TexImage2D(target, 0, static_cast<GLint>(format.internal), width, height, 0,
                       packing.format, packing.type, nullptr);
    }
    gl::TexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    if (target == GL_TEXTURE_2D) gl::TexParameteri(target, GL_TEXTURE_MAX_LEVEL, 0);
}

}  // namespace

void ImageOps::mount(gl::BorrowedState& state, GLenum target, const Image& image,
                     const Image* depth) {
    state.bind_framebuffer(target, scratch_.framebuffer(target));
    if (capabilities_.flipped_framebuffers)
        gl::FramebufferParameteri(target, GL_FRAMEBUFFER_FLIP_Y_MESA, image.format().top_down);
    for (const Image* each : {&image, depth}) {
        if (!each) continue;
        const GLenum attachment = attachment_for(each->format());
        state.at_end([=] { gl::FramebufferRenderbuffer(target, attachment, GL_RENDERBUFFER, 0); });
        each->attach(target, attachment);
    }
    const GLenum buffer = image.format().is_color() ? GL_COLOR_ATTACHMENT0 : GL_NONE;
    target == GL_READ_FRAMEBUFFER ? gl::ReadBuffer(buffer) : gl::draw_to_attachment(buffer);

    if (image.storage().has_been_mounted) return;
    if (gl::CheckFramebufferStatus(target) != GL_FRAMEBUFFER_COMPLETE) {
        throw std::runtime_error("the driver cannot draw to a buffer of " +
                                 std::to_string(image.size().width) + " x " +
                                 std::to_string(image.size().height) + " in the program's format");
    }
    image.storage().has_been_mounted = image.is_ours();  // The program may change its own.
}

void ImageOps::mount_to_read(gl::BorrowedState& state, const Image& image) {
    state.bind_framebuffer(GL_DRAW_FRAMEBUFFER, scratch_.framebuffer(GL_DRAW_FRAMEBUFFER));
    mount(state, GL_READ_FRAMEBUFFER, image);
    state.use_plain_pixels(capabilities_);
}

void ImageOps::sample(gl::BorrowedState& state, GLuint unit, const Image& image,
                      bool filtered) const {
    state.use_texture_unit(capabilities_, unit);
    state.bind_texture(image.object().name);
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        gl::TexParameteri(GL_TEXTURE_2D, filter, filtered ? GL_LINEAR : GL_NEAREST);
    for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        gl::TexParameteri(GL_TEXTURE_2D, wrap, GL_CLAMP_TO_EDGE);
    if (capabilities_.srgb_decode_switch)
        gl::TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SRGB_DECODE_EXT, GL_SKIP_DECODE_EXT);
}

void ImageOps::draw_corners() {
    if (!capabilities_.fixed_function) {
        gl::BorrowedState state;
        state.bind_vertex_array(scratch_.vertex_array());
        return gl::DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }
    gl::Begin(GL_TRIANGLE_STRIP);  // Unlike arrays, this needs none of the program's state.
    for (int index = 0; index < 4; ++index) gl::Vertex2i(index % 2, index / 2);
    gl::End();
}

ImageRef ImageOps::create(Size size, const ImageFormat& format, int names_to_skip) {
    const auto kind =
        format.target() == GL_RENDERBUFFER ? ObjectKind::renderbuffer : ObjectKind::texture;
    const ObjectName object = group_->objects().generate(kind, names_to_skip);
    auto image = std::make_shared<Image>(group_, object, size, format);
    group_->objects().assign(object, image);

    gl::BorrowedState state;
    if (kind == ObjectKind::renderbuffer) {
        state.bind_renderbuffer(object.name);
        gl::RenderbufferStorageMultisample(GL_RENDERBUFFER, format.samples, format.internal,
                                           size.width, size.height);
    } else {
        allocate_texture(capabilities_, *image);
    }
    mount(state, GL_DRAW_FRAMEBUFFER, *image);  // Fails if there was no memory for it.
    return image;
}

void ImageOps::copy(const Image& from, const Image& to, const Rect& area) {
    copy(from, area, to, area);
}

void ImageOps::copy(const Image& from, const Rect& from_area, const Image& to, const Rect& to_area,
                    GLenum filter) {
    if (from.is_part() || to.is_part())
        return copy(from.storage(), from.in_storage(from_area), to.storage(),
                    to.in_storage(to_area), filter);
    const bool has_samples = from.format().samples;
    // A software driver would draw a textured rectangle for a blit, which takes ten times as long.
    // OpenGL ES cannot blit to samples at all.
    if (capabilities_.image_copies && is_plain_copy(from, from_area, to, to_area) &&
        (has_samples ? capabilities_.is_es : capabilities_.software)) {
        gl::Flush();  // Mesa may still hold the last vertices between glBegin and glEnd.
        const GLenum target = from.format().target();
        return gl::CopyImageSubData(from.object().name, target, 0, from_area.x,
                                    first_stored_row(from, from_area), 0, to.object().name, target,
                                    0, to_area.x, first_stored_row(to, to_area), 0, to_area.width,
                                    to_area.height, 1);
    }
    if (capabilities_.is_es && to.format().samples)
        throw std::runtime_error("OpenGL ES cannot copy that picture to a multisampled buffer");
    if (has_samples &&
        (capabilities_.is_es ? from_area != to_area : from_area.size() != to_area.size())) {
        const ImageRef resolved = create(from.size(), from.format().single_sampled());
        copy(from, *resolved, from_area);
        return copy(*resolved, from_area, to, to_area, filter);
    }
    gl::BorrowedState state;
    mount(state, GL_DRAW_FRAMEBUFFER, to);
    blit(state, from, from_area, to_area, filter);
}

ImageRef ImageOps::extract(const Image& from, const Rect& area, std::optional<Size> size) {
    ImageRef part = create(size.value_or(area.size()), from.format().single_sampled());
    copy(from, area, *part, whole(part->size()));
    return part;
}

void ImageOps::copy_to_window(const Image& from, GLenum buffer) {
    gl::BorrowedState state;
    state.bind_framebuffer(GL_DRAW_FRAMEBUFFER, 0);
    if (!capabilities_.is_es) gl::DrawBuffer(buffer);
    blit(state, from.storage(), from.in_storage(whole(from.size())), whole(from.size()),
         GL_NEAREST);
}

void ImageOps::blit(gl::BorrowedState& state, const Image& from, const Rect& from_area,
                    const Rect& to_area, GLenum filter) {
    mount(state, GL_READ_FRAMEBUFFER, from);
    state.disable_scissor(capabilities_);
    if (capabilities_.srgb_switch) state.disable(GL_FRAMEBUFFER_SRGB);
    if (capabilities_.transform_feedback) state.disable(GL_RASTERIZER_DISCARD);

    // A buffer that the two framebuffers lack is left out without an error.
    gl::BlitFramebuffer(
        from_area.x, from_area.y, from_area.x + from_area.width, from_area.y + from_area.height,
        to_area.x, to_area.y, to_area.x + to_area.width, to_area.y + to_area.height,
        from.format().is_color() ? GL_COLOR_BUFFER_BIT
                                 : GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT,
        from_area.size() == to_area.size() || !from.format().is_color() ? GL_NEAREST : filter);
    // While llvmpipe is still sampling an image, it does not make a read wait for later writes.
    if (capabilities_.software) gl::Finish();
}

void ImageOps::read(const Image& from, const Rect& area, const Packing& packing, void* pixels) {
    if (from.format().samples)
        return read(*extract(from, area), whole(area.size()), packing, pixels);
    gl::BorrowedState state;
    mount_to_read(state, from);
    gl::ReadPixels(from.in_storage(area).x, area.y, area.width, area.height, packing.format,
                   packing.type, pixels);
    if (from.format().alpha_is_padding && packing.type == rgba_bytes.type)
        rows::make_opaque(static_cast<Pixel*>(pixels), area.width * area.height);
}

void ImageOps::write(const Image& to, const Rect& area, const Packing& packing,
                     const void* pixels) {
    if (to.is_part()) return write(to.storage(), to.in_storage(area), packing, pixels);
    ImageFormat writable = to.format().single_sampled();
    // OpenGL ES converts nothing on the way.
    if (capabilities_.is_es && packing.type == rgba_bytes.type &&
        writable.internal != GL_SRGB8_ALPHA8)
        writable.internal = GL_RGBA8;
    if (to.format().target() != GL_TEXTURE_2D || to.format().internal != writable.internal) {
        const ImageRef texture = create(area.size(), writable);
        write(*texture, whole(area.size()), packing, pixels);
        return copy(*texture, whole(area.size()), to, area);
    }
    gl::BorrowedState state;
    state.bind_texture(to.object().name);
    state.use_plain_pixels(capabilities_);
    const int most_rows = to.format().top_down ? rows_in_a_band(area, packing) : area.height;
    const std::size_t stride = static_cast<std::size_t>(area.width) * packing.bytes_per_pixel;
    for (int row = 0; row < area.height; row += most_rows) {
        const Rect band{area.x, area.y + row, area.width, std::min(most_rows, area.height - row)};
        const void* start = static_cast<const std::byte*>(pixels) + row * stride;
        std::vector<std::byte> flipped;
        if (to.format().top_down) flipped = flip_rows(start, band.size(), packing);
        gl::TexSubImage2D(GL_TEXTURE_2D, 0, band.x, first_stored_row(to, band), band.width,
                          band.height, packing.format, packing.type,
                          flipped.empty() ? start : flipped.data());
    }
}

void ImageOps::blacken(const Image& image) {
    // Elsewhere the program may be selecting, and a clear would then do nothing.
    if (capabilities_.is_es) {
        gl::BorrowedState state;
        mount(state, GL_DRAW_FRAMEBUFFER, image);
        return gl::clear_to_black(capabilities_);
    }
    const Packing packing = lossless_packing(image.format());
    const auto [width, height] = image.size();
    const int rows = image.format().samples ? height : rows_in_a_band(whole(image.size()), packing);
    const std::vector<std::byte> zeros(Size{width, rows}.area() * packing.bytes_per_pixel);
    for (int row = 0; row < height; row += rows)
        write(image, {0, row, width, std::min(rows, height - row)}, packing, zeros.data());
}

std::shared_ptr<Fence> ImageOps::fence() {
    if (!capabilities_.fences) {
        gl::Finish();
        return nullptr;
    }
    gl::Flush();  // Mesa would put the fence ahead of the last vertices between glBegin and glEnd.
    auto fence = std::make_shared<Fence>(group_);
    gl::Flush();
    return fence;
}

void ImageOps::vacate(ObjectName wanted) {
    ObjectNames& objects = group_->objects();
    if (const ImageRef image = objects.image_named(wanted)) {
        // Programs count their names upwards, so leap ahead or we would move at each of them.
        constexpr GLuint longest_leap = 1024;
        const auto leap = static_cast<int>(std::min(wanted.name * 2, longest_leap));
        const ImageRef successor = create(image->size(), image->format(), leap);
        copy(*image, *successor, whole(image->size()));
        gl::Finish();  // The reader may read it at any moment.

        const auto lock = objects.lock_renaming();
        image->trade_objects_with(*successor);
        objects.assign(image->object(), image);
        objects.assign(successor->object(), successor);
        objects.note_renaming();
    }
    objects.collect_garbage();
}

void work_in_hidden_context(const std::shared_ptr<ShareGroup>& group, const ImageTask& task) {
    const auto hidden = group->hidden_context();
    if (!hidden) throw GroupHasEnded();
    hidden->run([&](const gl::Capabilities& capabilities) {
        ImageOps ops(group, capabilities);
        task(ops);
    });
}

}  // namespace stereoshim
