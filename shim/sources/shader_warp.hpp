#pragma once

#include <memory>

#include "shim/sources/depth_probe.hpp"

namespace stereoshim::mono {

/// Where a layer's colours are, and where it is to go.
struct WarpImages {
    const Image& left;
    const Image& right;
    const Image& right_depths;
    int right_origin;
};

/// Does what warp() does, without taking a pixel from the GPU. A first pass finds the least and the
/// greatest shift in each tile of a row. In the second, each pixel of the right eye searches just
/// the columns that could reach it, and takes the nearest.
class ShaderWarp {
public:
    /// For the current context, in the state that it has now.
    static bool suits(const gl::Capabilities& capabilities);

    /// Throws with the driver's complaint.
    explicit ShaderWarp(ImageOps& ops);
    ShaderWarp(const ShaderWarp&) = delete;
    ShaderWarp& operator=(const ShaderWarp&) = delete;
    ~ShaderWarp();

    [[nodiscard]] const std::shared_ptr<ShareGroup>& group() const { return group_; }

    /// The layer is in place, and `parallax` is in pixels.
    void draw(ImageOps& ops, const DepthProbe& layer, const Parallax& parallax,
              const WarpImages& images);

private:
    std::shared_ptr<ShareGroup> group_;
    GLuint find_shifts_ = 0;
    GLuint gather_ = 0;
    ImagePool pool_;
    ImagePool tiles_;
    bool has_drawn_ = false;
};

}  // namespace stereoshim::mono
