#include "shim/buffers/buffer_store.hpp"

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

}  // namespace

BufferStore::BufferStore(const PixelFormat& format, bool top_down)
    : color_format_(color_format(format)), depth_stencil_format_(depth_stencil_format(format)) {
    color_format_.top_down = depth_stencil_format_.top_down = top_down;
}

void BufferStore::resize(Workbench& bench, const Spread& spread) {
    if (spread == spread_) return;
    const Spread before = std::exchange(spread_, spread);
    const Rect kept = intersection(whole(spread.window), whole(before.window));
    pool_.clear();
    slots_ = convert_shared(slots_, [&](const Image& old) {
        ImageRef image = spare(bench, old.format());
        if (kept != whole(spread.window) && old.format().is_color()) bench.blacken(*image);
        for (const int origin : spread.origins()) {
            bench.copy(old, kept.moved(origin ? before.right_origin : 0, 0), *image,
                       kept.moved(origin, 0));
        }
        return image;
    });
}

std::vector<ImageRef> BufferStore::for_writing(Workbench& bench, BufferSet buffers,
                                               Coverage coverage) {
    std::vector<ImageRef> images;
    while (buffers) {
        const unsigned first = std::countr_zero(buffers);
        const BufferSet alike = coverage == Coverage::total ? buffers : buffers & sharers(first);
        buffers &= ~alike;

        const ImageRef& old = slots_[first];
        const int holders = std::popcount(alike & sharers(first)) + 1;  // And the pool.
        const bool exclusive = old.use_count() == holders;
        ImageRef image = exclusive ? old : spare(bench, color_format_);
        if (!exclusive && coverage == Coverage::partial) {
            old ? bench.copy(*old, *image, whole(spread_.image())) : bench.blacken(*image);
        }
        image->resolved = nullptr;
        assign(alike, image);
        images.push_back(std::move(image));
    }
    return images;
}

ImageRef BufferStore::for_reading(Workbench& bench, Buffer buffer) {
    if (!slots_[buffer]) for_writing(bench, only(buffer), Coverage::partial);
    return slots_[buffer];
}

ImageRef BufferStore::depth_stencil(Workbench& bench) {
    ImageRef& image = slots_[depth_stencil_slot];
    if (!image && depth_stencil_format_.internal) image = spare(bench, depth_stencil_format_);
    return image;
}

ImageRef BufferStore::resolved(Workbench& bench, const ImageRef& image) {
    if (!image || !image->format().samples) return image;
    if (!image->resolved) {
        image->resolved = spare(bench, image->format().single_sampled());
        bench.copy(*image, *image->resolved, whole(spread_.image()));
    }
    return image->resolved;
}

ImageRef BufferStore::spare(Workbench& bench, const ImageFormat& format) {
    return pool_.take(bench, spread_.image(), format);
}

void BufferStore::copy_back_to_front() {
    slots_[front_left] = slots_[back_left];
    slots_[front_right] = slots_[back_right];
}

void BufferStore::copy_back_to_front(Workbench& bench, const Rect& area) {
    const Rect inside = intersection(area, whole(spread_.window));
    for (const auto& [back, front] :
         {std::pair(back_left, front_left), {back_right, front_right}}) {
        if (inside.empty() || (!slots_[back] && !slots_[front])) continue;
        const auto to = for_writing(bench, only(front), Coverage::partial);
        for (const int origin : spread_.origins()) {
            bench.copy(*for_reading(bench, back), *to.front(), inside.moved(origin, 0));
        }
    }
}

void BufferStore::park(Workbench& bench) {
    parked_ = convert_shared(slots_, [&](const Image& image) {
        const Packing packing = lossless_packing(image.format());
        auto parked = std::make_shared<Parked>();
        parked->format = image.format();
        parked->pixels.resize(spread_.image().area() * packing.bytes_per_pixel);
        bench.read(image, whole(spread_.image()), packing, parked->pixels.data());
        return parked;
    });
    discard();
}

void BufferStore::unpark(Workbench& bench) {
    slots_ = convert_shared(parked_, [&](const Parked& parked) {
        ImageRef image = spare(bench, parked.format);
        bench.write(*image, whole(spread_.image()), lossless_packing(parked.format),
                    parked.pixels.data());
        return image;
    });
    parked_ = {};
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
