#pragma once

#include "platform/card/gui.hpp"
#include "shim/capture/pair_loading.hpp"

namespace stereoshim::card {

/// Draws one stereo picture in the current context: fitted to the window, or from inside if it is a
/// panorama.
class PictureView {
public:
    explicit PictureView(StereoPicture picture);

    [[nodiscard]] bool is_panorama() const { return picture_.is_panorama; }
    /// Moves a panorama by this many pixels of the window.
    void turn(Point pixels, Size window);
    void draw(Size window);

private:
    void draw_flat(Size window) const;
    void draw_sphere(Size window) const;

    const StereoPicture picture_;
    std::optional<Texture> texture_;
    Size texture_size_;
    double yaw_ = 0;  ///< In degrees.
    double pitch_ = 0;
};

}  // namespace stereoshim::card
