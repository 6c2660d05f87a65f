#include "shim/api/boundary.hpp"

#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "shim/capture/codecs.hpp"
#include "shim/gl/state.hpp"
#include "shim/support/files.hpp"
#include "shim/support/require.hpp"

namespace stereoshim::api {
namespace {

/// Not a string: this must work when memory has run out.
thread_local std::array<char, 1024> last_error{};

StereoshimStatus failure(StereoshimStatus status, const char* cause) {
    std::snprintf(last_error.data(), last_error.size(), "%s", cause);
    return status;
}

gl::Capabilities current_capabilities() {
    if (!gl::GetString(GL_VERSION)) {
        throw Refusal(STEREOSHIM_NO_CONTEXT, "no OpenGL context is current on this thread");
    }
    return gl::Capabilities::of_current_context();
}

}  // namespace

StereoshimStatus status_of_exception() noexcept try { throw; } catch (const Refusal& refusal) {
    return failure(refusal.status, refusal.what());
} catch (const std::length_error& error) {
    return failure(STEREOSHIM_TOO_LARGE, error.what());
} catch (const std::logic_error& error) {
    return failure(STEREOSHIM_BAD_ARGUMENT, error.what());
} catch (const std::runtime_error& error) {
    return failure(STEREOSHIM_FILE_ERROR, error.what());
} catch (...) {
    return failure(STEREOSHIM_NO_MEMORY, "out of memory");
}

optics::Side side_of(StereoshimEye eye) {
    require(eye == STEREOSHIM_LEFT || eye == STEREOSHIM_RIGHT,
            "the eye must be STEREOSHIM_LEFT or STEREOSHIM_RIGHT");
    return eye == STEREOSHIM_LEFT ? optics::Side::left : optics::Side::right;
}

Pixels pixels_of(const StereoshimPicture* picture, const char* name) {
    const auto [pixels, width, height, stride] = given(picture, name);
    check_picture_size({width, height});
    require(pixels != nullptr, "a picture's pixels are null");
    require(std::llabs(stride) >= 4 * width, "a picture's stride is shorter than its rows");
    require(stride % 4 == 0 && reinterpret_cast<std::uintptr_t>(pixels) % 4 == 0,
            "a picture's rows must start at multiples of 4 bytes");
    return {pixels, {width, height}, stride};
}

ConstPixels view_of(const StereoshimPicture* picture, const char* name) {
    const Pixels pixels = pixels_of(picture, name);
    return {pixels.top_row, pixels.size, pixels.stride};
}

std::array<ConstPixels, 2> pair_of(const StereoshimPicture* left, const StereoshimPicture* right) {
    const std::array eyes{view_of(left, "the left eye"), view_of(right, "the right eye")};
    check_pair(eyes[0], eyes[1]);
    return eyes;
}

void require_apart(const Pixels& written, const ConstPixels& other) {
    // Row by row, since two pictures may lie side by side in one sheet.
    const ConstPixels rising = other.stride > 0 ? other : other.flipped();
    const auto start = reinterpret_cast<std::intptr_t>(rising.top_row);
    for (int y = 0; y < written.size.height; ++y) {
        const std::int64_t first =
            reinterpret_cast<std::intptr_t>(written.row(y)) - std::int64_t{start};
        const std::int64_t last = first + 4 * written.size.width - 1;
        const auto row = std::min<std::int64_t>(last / rising.stride, rising.size.height - 1);
        require(last < 0 || first >= row * rising.stride + 4 * rising.size.width,
                "a picture that is written must not share memory with another");
    }
}

std::filesystem::path path_of(const char* utf8) { return to_path(&given(utf8, "the path")); }

gl::Capabilities require_framebuffer_objects() {
    gl::Capabilities capabilities = current_capabilities();
    if (capabilities.obstacle.empty()) return capabilities;
    throw Refusal(STEREOSHIM_NO_CONTEXT, "this context will not do: " + capabilities.obstacle);
}

void require_matrix_stack() {
    const gl::Capabilities capabilities = current_capabilities();
    const bool is_old = !capabilities.obstacle.empty();
    if (is_old || capabilities.fixed_function) return;
    throw Refusal(STEREOSHIM_NO_CONTEXT,
                  "a core context has no matrix stack; use stereoshim_eye_matrices");
}

unsigned buffer_of(optics::Side side) {
    if (!gl::integer(GL_STEREO)) {
        throw Refusal(STEREOSHIM_NO_STEREO, "the framebuffer that is bound is not stereo");
    }
    const bool left = side == optics::Side::left;
    if (gl::integer(GL_DOUBLEBUFFER)) return left ? GL_BACK_LEFT : GL_BACK_RIGHT;
    return left ? GL_FRONT_LEFT : GL_FRONT_RIGHT;
}

}  // namespace stereoshim::api

int stereoshim_api_version() { return STEREOSHIM_API_VERSION; }

const char* stereoshim_last_error() { return stereoshim::api::last_error.data(); }
