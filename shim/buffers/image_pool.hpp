#pragma once

#include <vector>

#include "shim/buffers/workbench.hpp"

namespace stereoshim {

/// Images of one size and share group, which are used again once nothing else holds them.
class ImagePool {
public:
    /// Its contents are undefined.
    ImageRef take(Workbench& bench, Size size, const ImageFormat& format) {
        std::erase_if(images_, [&](const ImageRef& image) {
            return image->size() != size || image->group() != bench.group();
        });
        for (const ImageRef& image : images_) {
            if (image.use_count() == 1 && image->format() == format) {
                image->resolved = nullptr;
                return image;
            }
        }
        return images_.emplace_back(bench.create(size, format));
    }

    void clear() { images_.clear(); }

private:
    std::vector<ImageRef> images_;
};

}  // namespace stereoshim
