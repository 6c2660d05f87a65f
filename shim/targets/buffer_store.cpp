#include "shim/targets/buffer_store.hpp"

#include <bit>
#include <map>
#include <utility>

namespace stereoshim {
namespace {

/// Converts each distinct element once, so that slots which shared one still do.
template <class From, std::size_t Count, class Convert>
auto convert_shared(const std::array<std::shared_ptr<From>, Count>& from, Convert convert) {
    using To = decltype(convert(*from[0]));
    std::array<To, Count> to;
    std::map<From*, To> converted;
    for (std::size_t slot = 0; slot < Count; ++slot) {
        if (!from[slot]) continue;
        To& result = converted[from[slot].get()];
        if (!result) result = convert(*from[slot]);
        to[slot] = result;
    }
    return to;
}

bool may_draw_over(const Image& image, Coverage coverage) {
    return image.publication == Image::Publication::none ||
           (image.publication == Image::Publication::live && coverage == Coverage::partial);
}

}  // namespace

BufferStore::BufferStore(const PixelFormat& format, bool top_down, bool pads_alpha)
    : unpadded_format_(color_format(format)), depth_stencil_format_(depth_stencil_format(format)) {
    unpadded_format_.top_down = depth_stencil_format_.top_down = top_down;
    color_format_ = pads_alpha ? with_padded_alpha(unpadded_format_) : unpadded_format_;
}

bool BufferStore::stop_padding(ImageOps& ops) {
    if (!color_format_.alpha_is_padding) return false;
    color_format_ = unpadded_format_;
    pool_.clear();
    ImageRef depth_stencil = std::exchange(slots_[depth_stencil_slot], nullptr);
    slots_ = convert_shared(slots_, [&](const Image& old) {
        ImageRef image = spare(ops, color_format_);
        ops.copy(old, *image, whole(atlas_.image()));
        return image;
    });
    slots_[depth_stencil_slot] = std::move(depth_stencil);
    return true;
}

void BufferStore::resize(ImageOps& ops, const EyeAtlas& atlas) {
    if (atlas == atlas_) return;
    const EyeAtlas before = std::exchange(atlas_, atlas);
    const Rect kept = intersection(whole(atlas.window), whole(before.window));
    pool_.clear();
    slots_ = convert_shared(slots_, [&](const Image& old) {
        ImageRef image = spare(ops, old.format());
        if (kept != whole(atlas.window) && old.format().is_color()) ops.blacken(*image);
        for (const int origin : atlas.origins()) {
            ops.copy(old, kept.moved(origin ? before.right_origin : 0, 0), *image,
                     kept.moved(origin, 0));
        }
        return image;
    });
}

std::vector<ImageRef> BufferStore::for_writing(ImageOps& ops, BufferSet buffers,
                                               Coverage coverage) {
    std::vector<ImageRef> images;
    while (buffers) {
        const unsigned first = std::countr_zero(buffers);
        const BufferSet alike = coverage == Coverage::total ? buffers : buffers & sharers(first);
        buffers &= ~alike;

        const ImageRef& old = slots_[first];
        const bool exclusive = old && may_draw_over(*old, coverage) && !(sharers(first) & ~alike);
        ImageRef image = exclusive ? old : spare(ops, color_format_);
        if (!exclusive && coverage == Coverage::partial) {
            old ? ops.copy(*old, *image, whole(atlas_.image())) : ops.blacken(*image);
        }
        image->resolved = nullptr;
        assign(alike, image);
        images.push_back(std::move(image));
    }
    return images;
}

ImageRef BufferStore::for_reading(ImageOps& ops, Buffer buffer) {
    if (!slots_[buffer]) for_writing(ops, only(buffer), Coverage::partial);
    return slots_[buffer];
}

ImageRef BufferStore::depth_stencil(ImageOps& ops) {
    ImageRef& image = slots_[depth_stencil_slot];
    if (!image && depth_stencil_format_.internal) image = spare(ops, depth_stencil_format_);
    return image;
}

ImageRef BufferStore::resolved(ImageOps& ops, const ImageRef& image) {
    if (!image || !image->format().samples) return image;
    if (!image->resolved) {
        image->resolved = spare(ops, image->format().single_sampled());
        ops.copy(*image, *image->resolved, whole(atlas_.image()));
    }
    return image->resolved;
}

ImageRef BufferStore::spare(ImageOps& ops, const ImageFormat& format) {
    return pool_.lease(ops, atlas_.image(), format);
}

void BufferStore::copy_back_to_front() {
    slots_[front_left] = slots_[back_left];
    slots_[front_right] = slots_[back_right];
}

void BufferStore::copy_back_to_front(ImageOps& ops, const Rect& area) {
    const Rect inside = intersection(area, whole(atlas_.window));
    for (const auto& [back, front] :
         {std::pair(back_left, front_left), {back_right, front_right}}) {
        if (inside.empty() || (!slots_[back] && !slots_[front])) continue;
        const auto to = for_writing(ops, only(front), Coverage::partial);
        for (const int origin : atlas_.origins()) {
            ops.copy(*for_reading(ops, back), *to.front(), inside.moved(origin, 0));
        }
    }
}

void BufferStore::move_to_memory(ImageOps& ops) {
    in_memory_ = convert_shared(slots_, [&](const Image& image) {
        const Packing packing = lossless_packing(image.format());
        auto saved = std::make_shared<InMemory>();
        saved->format = image.format();
        saved->pixels.resize(atlas_.image().area() * packing.bytes_per_pixel);
        ops.read(image, whole(atlas_.image()), packing, saved->pixels.data());
        return saved;
    });
    discard();
}

void BufferStore::restore_from_memory(ImageOps& ops) {
    slots_ = convert_shared(in_memory_, [&](const InMemory& saved) {
        ImageRef image = spare(ops, saved.format);
        ops.write(*image, whole(atlas_.image()), lossless_packing(saved.format),
                  saved.pixels.data());
        return image;
    });
    in_memory_ = {};
}

void BufferStore::discard() {
    slots_ = {};
    pool_.clear();
}

BufferSet BufferStore::sharers(unsigned buffer) const {
    BufferSet sharers = 0;
    for (unsigned other = 0; other < color_buffer_count; ++other) {
        if (slots_[other] == slots_[buffer]) sharers |= only(other);
    }
    return sharers;
}

void BufferStore::assign(BufferSet buffers, const ImageRef& image) {
    for (unsigned buffer = 0; buffer < color_buffer_count; ++buffer) {
        if (buffers & only(buffer)) slots_[buffer] = image;
    }
}

}  // namespace stereoshim
