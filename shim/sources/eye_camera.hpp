#pragma once

#include "shim/gl/state.hpp"
#include "shim/optics/projection.hpp"

namespace stereoshim::mono {

/// Moves the program's camera to the right eye, for as long as it exists.
class EyeCamera {
public:
    EyeCamera(const Projection& projection, const Parallax& parallax);

private:
    gl::BorrowedState state_;
};

}  // namespace stereoshim::mono
