#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <stdexcept>
#include <string>

#include "shim/gl/capabilities.hpp"
#include "shim/optics/camera.hpp"
#include "shim/support/guest_scope.hpp"
#include "shim/support/pixels.hpp"
#include "stereoshim/stereoshim.h"

/// Where C meets C++: arguments are checked on the way in, and exceptions become statuses.
namespace stereoshim::api {

/// For the statuses that no standard exception stands for.
struct Refusal : std::runtime_error {
    Refusal(StereoshimStatus status, const std::string& cause)
        : std::runtime_error(cause), status(status) {}

    StereoshimStatus status;
};

/// Call in a catch block. Keeps the cause for stereoshim_last_error.
StereoshimStatus status_of_exception() noexcept;

template <class Work>
StereoshimStatus guarded(const Work& work) noexcept try {
    const GuestScope scope;
    work();
    return STEREOSHIM_OK;
} catch (...) {
    return status_of_exception();
}

template <class T>
T& given(T* pointer, const char* name) {
    if (!pointer) throw std::invalid_argument(std::string(name) + " is null");
    return *pointer;
}

optics::Side side_of(StereoshimEye eye);
Pixels pixels_of(const StereoshimPicture* picture, const char* name);
ConstPixels view_of(const StereoshimPicture* picture, const char* name);
std::array<ConstPixels, 2> pair_of(const StereoshimPicture* left, const StereoshimPicture* right);
void require_apart(const Pixels& written, const ConstPixels& other);
std::filesystem::path path_of(const char* utf8);

/// These refuse a thread with no context, or with one that cannot do what they name.
gl::Capabilities require_framebuffer_objects();
void require_matrix_stack();

/// The back buffer of an eye in the bound framebuffer, or its front buffer if there is no other.
unsigned buffer_of(optics::Side side);

}  // namespace stereoshim::api
