#include "shim/images/image_pool.hpp"

#include <algorithm>
#include <utility>

namespace stereoshim {
namespace {

/// Samples of depth come in a few sizes in each frame.
constexpr std::size_t small_area = 200'000;
constexpr std::size_t most_small_images = 32;

}  // namespace

void ImagePool::Returned::give_back() {
    const std::lock_guard lock(mutex);
    images.clear();
}

ImageRef ImagePool::lease(ImageOps& ops, Size size, const ImageFormat& format) {
    ImageRef image = take_returned(ops, size, format);
    if (!image) {
        image = ops.create(size, format);
        ops.group()->add_reserve(returned_);
    }
    if (image->last_read) std::exchange(image->last_read, nullptr)->wait_in_driver();
    image->publication = Image::Publication::none;

    Image* const leased = image.get();
    return {leased, [pool = std::weak_ptr(returned_), image](Image* /*leased*/) mutable {
                image->resolved = nullptr;
                if (const auto returned = pool.lock()) {
                    const std::lock_guard lock(returned->mutex);
                    returned->images.push_back(std::move(image));
                }
            }};
}

ImageRef ImagePool::extract(ImageOps& ops, const Image& from, const Rect& area, Size size) {
    ImageRef part = lease(ops, size, from.format().single_sampled());
    ops.copy(from, area, *part, whole(size));
    return part;
}

ImageRef ImagePool::take_returned(const ImageOps& ops, Size size, const ImageFormat& format) {
    const std::lock_guard lock(returned_->mutex);
    std::vector<ImageRef>& images = returned_->images;
    const auto is_small = [](Size of) { return of.area() <= small_area; };
    const bool is_full = images.size() > most_small_images;
    std::erase_if(images, [&](const ImageRef& image) {
        const bool may_stay = !is_full && (is_small(image->size()) || is_small(size));
        return (image->size() != size && !may_stay) || image->group() != ops.group();
    });
    const auto found = std::ranges::find_if(images, [&](const ImageRef& image) {
        return image->size() == size && image->format() == format;
    });
    if (found == images.end()) return nullptr;
    ImageRef image = std::move(*found);
    images.erase(found);
    return image;
}

}  // namespace stereoshim
