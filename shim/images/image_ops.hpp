#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "shim/gl/capabilities.hpp"
#include "shim/gl/state.hpp"
#include "shim/images/image.hpp"
#include "shim/images/scratch_objects.hpp"
#include "shim/support/pixels.hpp"

namespace stereoshim {

/// Works on images in the current context, and leaves all of its state as it was. Operations
/// throw if the driver cannot do them.
class ImageOps {
public:
    /// With no scratch objects of the context's, it has its own for as long as it lasts.
    ImageOps(std::shared_ptr<ShareGroup> group, const gl::Capabilities& capabilities,
             ScratchObjects* scratch = nullptr)
        : group_(std::move(group)),
          capabilities_(capabilities),
          scratch_(scratch ? *scratch : own_scratch_) {}
    ImageOps(const ImageOps&) = delete;
    ImageOps& operator=(const ImageOps&) = delete;
    ~ImageOps() { own_scratch_.release(); }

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

    /// Binds a framebuffer object with only this image in it, and perhaps one for depth.
    void mount(gl::BorrowedState& state, GLenum target, const Image& image,
               const Image* depth = nullptr);
    /// The same for reading. It unbinds the window too, or Mesa would count that as drawn to, and
    /// show its stale front buffer at the next flush.
    void mount_to_read(gl::BorrowedState& state, const Image& image);
    /// Binds a texture to a unit, for a shader that wants the values as they are stored.
    void sample(gl::BorrowedState& state, GLuint unit, const Image& image,
                bool filtered = false) const;
    /// Draws four vertices, which a shader finds in gl_Vertex or else by their numbers.
    void draw_corners();

    /// Sends all drawing so far on its way. Null if it has finished.
    std::shared_ptr<Fence> fence();

    /// If one of our images has this name, moves it to another, because the program wants this one.
    void vacate(ObjectName wanted);

private:
    void blit(gl::BorrowedState& state, const Image& from, const Rect& from_area,
              const Rect& to_area, GLenum filter);

    std::shared_ptr<ShareGroup> group_;
    const gl::Capabilities& capabilities_;
    ScratchObjects own_scratch_;
    ScratchObjects& scratch_;
};

using ImageTask = std::function<void(ImageOps&)>;

/// Throws GroupHasEnded if the group has no hidden context any more.
void work_in_hidden_context(const std::shared_ptr<ShareGroup>& group, const ImageTask& task);

}  // namespace stereoshim
