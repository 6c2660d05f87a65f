#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "shim/images/image_ops.hpp"

namespace stereoshim {

/// Leases out images of one share group, and keeps large ones of only one size. A lease ends when
/// its last copy is destroyed, on any thread, and the image then comes back with the fence that a
/// sink has left on it.
class ImagePool {
public:
    /// Its contents are undefined.
    ImageRef lease(ImageOps& ops, Size size, const ImageFormat& format);
    /// As ImageOps::extract.
    ImageRef extract(ImageOps& ops, const Image& from, const Rect& area, Size size);
    /// Frees the images that are here, and the others when their leases end.
    void clear() { returned_ = std::make_shared<Returned>(); }

private:
    struct Returned : Reserve {
        void give_back() override;

        std::mutex mutex;
        std::vector<ImageRef> images;
    };

    /// Null if no such image has come back.
    ImageRef take_returned(const ImageOps& ops, Size size, const ImageFormat& format);

    std::shared_ptr<Returned> returned_ = std::make_shared<Returned>();
};

}  // namespace stereoshim
