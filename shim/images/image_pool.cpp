#include "shim/images/image_pool.hpp"

#include <algorithm>
#include <utility>

namespace stereoshim {

ImageRef ImagePool::lease(ImageOps& ops, Size size, const ImageFormat& format) {
    ImageRef image = take_returned(ops, size, format);
    if (!image) image = ops.create(size, format);
    if (image->last_read) std::exchange(image->last_read, nullptr)->wait_in_driver();
    image->is_published = false;

    Image* const leased = image.get();
    return {leased, [pool = std::weak_ptr(returned_), image](Image* /*leased*/) mutable {
                image->resolved = nullptr;
                if (const auto returned = pool.lock()) {
                    const std::lock_guard lock(returned->mutex);
                    returned->images.push_back(std::move(image));
                }
            }};
}

ImageRef ImagePool::take_returned(const ImageOps& ops, Size size, const ImageFormat& format) {
    const std::lock_guard lock(returned_->mutex);
    std::vector<ImageRef>& images = returned_->images;
    std::erase_if(images, [&](const ImageRef& image) {
        return image->size() != size || image->group() != ops.group();
    });
    const auto found = std::ranges::find(images, format, &Image::format);
    if (found == images.end()) return nullptr;
    ImageRef image = std::move(*found);
    images.erase(found);
    return image;
}

}  // namespace stereoshim
