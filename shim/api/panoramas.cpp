#include "stereoshim/panorama.h"

#include "shim/api/boundary.hpp"
#include "shim/api/panorama_drawing.hpp"
#include "shim/capture/codecs.hpp"
#include "shim/capture/panorama_file.hpp"
#include "shim/support/require.hpp"
#include "shim/support/text.hpp"

using namespace stereoshim;
using namespace stereoshim::api;

namespace {

void check_panorama(const StereoshimPicture* left, const StereoshimPicture* right) {
    constexpr Size largest{STEREOSHIM_WIDEST_PANORAMA, STEREOSHIM_WIDEST_PANORAMA / 2};
    if (given(left, "the left eye").width > largest.width) {
        throw std::length_error("a panorama may be up to " + to_text(largest) + " for each eye");
    }
    check_pair(view_of(left, "the left eye"), view_of(right, "the right eye"));
    require(left->width == 2 * left->height, "a panorama must be twice as wide as it is high");
}

template <class Callback>
auto call_back(const Callback& callback) try {
    return callback();
} catch (...) {
    throw Refusal(STEREOSHIM_CANCELLED, "one of the scene's functions threw an exception");
}

}  // namespace

StereoshimStatus stereoshim_render_panorama(const StereoshimScene* scene, StereoshimPicture* left,
                                            StereoshimPicture* right) {
    return guarded([&] {
        check_panorama(left, right);
        const std::array eyes{pixels_of(left, "the left eye"), pixels_of(right, "the right eye")};
        require_apart(eyes[0], view_of(right, "the right eye"));
        require(
            given(scene, "the scene").size == sizeof *scene,
            "the scene's size must be sizeof(StereoshimScene), of a version no later than ours");
        const StereoshimScene own = *scene;
        require(own.draw != nullptr, "the scene's draw function is null");
        require(are_finite({own.separation, own.z_far}) && own.separation >= 0 && own.z_near > 0 &&
                    own.z_near < own.z_far,
                "the scene needs finite numbers, with separation >= 0 and 0 < z_near < z_far");

        const auto draw = [&](const glm::dmat4& projection) {
            call_back([&] { own.draw(&projection[0].x, own.user); });
        };
        const auto report = [&](double done) {
            if (own.progress && call_back([&] { return own.progress(done, own.user); })) {
                throw Refusal(STEREOSHIM_CANCELLED, "the progress function asked to stop");
            }
        };
        if (!panorama::render({own.separation, {own.z_near, own.z_far}, draw, report},
                              require_framebuffer_objects(), eyes)) {
            throw Refusal(STEREOSHIM_NO_MEMORY, "the driver gave no framebuffer for the tiles");
        }
    });
}

StereoshimStatus stereoshim_save_panorama(const char* path, const StereoshimPicture* left,
                                          const StereoshimPicture* right) {
    return guarded([&] {
        check_panorama(left, right);
        save_panorama(path_of(path), view_of(left, "the left eye"),
                      view_of(right, "the right eye"));
    });
}

StereoshimStatus stereoshim_check_panorama_path(const char* path) {
    return guarded([&] { check_panorama_path(path_of(path)); });
}
