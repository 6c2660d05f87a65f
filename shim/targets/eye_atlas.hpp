#pragma once

#include <vector>

#include "shim/gl/state.hpp"
#include "shim/support/geometry.hpp"

namespace stereoshim {

/// How a window lies in the images of its buffers.
///
/// A source that draws its own right eye has it beside the program's picture, in the same images.
/// It can then change eyes at every draw by moving the viewport; changing framebuffers would make
/// the driver finish the drawing so far each time.
struct EyeAtlas {
    Size window{1, 1};
    int right_origin = 0;  ///< 0 if there is only the program's picture.

    /// With room for a right eye, if images of that width are allowed.
    static EyeAtlas doubled(Size window, int max_width);

    [[nodiscard]] bool is_double() const { return right_origin != 0; }
    [[nodiscard]] Size image() const { return {right_origin + window.width, window.height}; }
    [[nodiscard]] std::vector<int> origins() const;

    /// Has the scissor test keep drawing to one eye, as well as to the program's own box.
    void confine(gl::BorrowedState& state, const gl::Capabilities& capabilities, int origin,
                 const gl::ScissorState& programs = gl::ScissorState::current()) const;

    bool operator==(const EyeAtlas&) const = default;
};

/// The part of a window that the program's scissor box leaves.
inline Rect scissored(Size window) { return gl::ScissorState::current().within(window); }

/// Moves the raster position sideways, even out of the viewport.
inline void move_raster(int pixels) {
    if (pixels != 0) gl::Bitmap(0, 0, 0, 0, static_cast<GLfloat>(pixels), 0, nullptr);
}

}  // namespace stereoshim
