#pragma once

#include <memory>
#include <optional>

#include <functional>
#include "shim/gl/capabilities.hpp"
#include "shim/gl/state.hpp"
#include "shim/images/image.hpp"

namespace stereoshim {

/// Works on images in the current context, and leaves all of its state as it was. Operations
/// throw if the driver cannot do them.
class ImageOps {
public:
    ImageOps(std::shared_ptr<ShareGroup> group, const gl::Capabilities& capabilities)
        : group_(std::move(group)), capabilities_(capabilities) {}

    [[nodiscard]] const std::shared_ptr<ShareGroup>& group() const { return group_; }
    [[nodiscard]] const gl::Capabilities& capabilities() const { return capabilities_; }

    /// Its contents are undefined.
    ImageRef create(Size size, const ImageFormat& format, int names_to_skip = 0);

    void copy(const Image& from, const Image& to, const Rect& area);
    /// The filter is for colours that are scaled.
    void copy(const Image& from, const Rect& from_area, const Image& to, const Rect& to_area,
              GLenum filter = GL_LINEAR);
    /// A new, single-sampled image of an area, scaled if a size is given.
    ImageRef extract(const Image& from, const Rect& area, std::optional<Size> size = std::nullopt);
    void copy_to_window(const Image& from, GLenum buffer);
    void read(const Image& from, const Rect& area, const Packing& packing, void* pixels);
    void write(const Image& to, const Rect& area, const Packing& packing, const void* pixels);
    void blacken(const Image& image);

    /// Sends all drawing so far on its way. Null if it has finished.
    std::shared_ptr<Fence> fence();

    /// If one of our images has this name, moves it to another, because the program wants this one.
    void vacate(ObjectName wanted);

private:
    void blit(gl::BorrowedState& state, const Image& from, const Rect& from_area,
              const Rect& to_area, GLenum filter);

    std::shared_ptr<ShareGroup> group_;
    const gl::Capabilities& capabilities_;
};

using ImageTask = std::function<void(ImageOps&)>;

/// Throws GroupHasEnded if the group has no hidden context any more.
void work_in_hidden_context(const std::shared_ptr<ShareGroup>& group, const ImageTask& task);

}  // namespace stereoshim
