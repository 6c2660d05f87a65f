#include "shim/api/offscreen.hpp"

#include <utility>

#include "shim/api/boundary.hpp"
#include "shim/capture/codecs.hpp"
#include "shim/gl/state.hpp"
#include "shim/support/require.hpp"
#include "shim/support/text.hpp"

using namespace stereoshim;
using namespace stereoshim::api;

namespace {

thread_local StereoshimOffscreen* offscreen_in_use = nullptr;

void use(StereoshimOffscreen* offscreen) {
    if (offscreen_in_use) std::exchange(offscreen_in_use, nullptr)->release();
    if (offscreen) offscreen->make_current();
    offscreen_in_use = offscreen;
}

/// If `prepare` throws, the context that was in use is so again.
template <class Prepare>
void switch_to(StereoshimOffscreen* next, const Prepare& prepare) {
    StereoshimOffscreen* previous = offscreen_in_use;
    try {
        use(next);
        prepare();
    } catch (const std::exception&) {
        use(previous);
        throw;
    }
}

}  // namespace

bool api::is_offscreen_in_use() { return offscreen_in_use != nullptr; }

StereoshimStatus stereoshim_create_offscreen(int width, int height, unsigned flags,
                                             StereoshimOffscreen** offscreen) {
    return guarded([&] {
        StereoshimOffscreen*& result = given(offscreen, "the place for the context");
        check_picture_size({width, height});
        require((flags & ~STEREOSHIM_CORE_PROFILE) == 0, "this version does not know those flags");
        const auto profile = flags & STEREOSHIM_CORE_PROFILE ? Profile::core : Profile::legacy;
        std::unique_ptr<StereoshimOffscreen> created = create_offscreen({width, height}, profile);
        switch_to(created.get(), [&] {
            const int longest = require_framebuffer_objects().max_size;
            if (std::max(width, height) > longest) {
                throw std::length_error("the driver allows " + to_text(longest) + " pixels a side");
            }
            buffer_of(optics::Side::right);
        });
        result = created.release();
    });
}

StereoshimStatus stereoshim_use_offscreen(StereoshimOffscreen* offscreen) {
    return guarded([&] { switch_to(offscreen, [] {}); });
}

const char* stereoshim_offscreen_device(const StereoshimOffscreen* offscreen) {
    return offscreen ? offscreen->device.c_str() : "";
}

void stereoshim_destroy_offscreen(StereoshimOffscreen* offscreen) {
    if (offscreen == offscreen_in_use) stereoshim_use_offscreen(nullptr);
    delete offscreen;
}
