#include "platform/offscreen/stand_ins.hpp"

#include "platform/x11/stereo_drawable.hpp"
#include "shim/buffers/context.hpp"
#include "shim/host/log.hpp"

namespace stereoshim {
namespace {

/// Its context shares with no other, so all its objects go when the driver destroys that.
struct OffscreenStandIn {
    explicit OffscreenStandIn(Size size)
        : stand_in(std::make_shared<StandIn>(
              PixelFormat{
                  .alpha = 8, .depth = 24, .stencil = 8, .accumulation = 16, .stereo = true},
              std::make_shared<x11::StereoPbuffer>(size))) {}

    Context context{std::make_shared<ShareGroup>()};
    std::shared_ptr<StandIn> stand_in;
};

}  // namespace
}  // namespace stereoshim

void* glCreateStandInSTEREOSHIM(int width, int height) noexcept try {
    return new stereoshim::OffscreenStandIn({width, height});
} catch (const std::exception&) {
    return nullptr;
}

void glEnterStandInSTEREOSHIM(void* handle) noexcept try {
    auto& [context, stand_in] = *static_cast<stereoshim::OffscreenStandIn*>(handle);
    context.enter(stand_in, stand_in);
} catch (const std::exception& error) {
    stereoshim::log_once(error.what());
}

void glLeaveStandInSTEREOSHIM(void* handle) noexcept try {
    stereoshim::Context& context = static_cast<stereoshim::OffscreenStandIn*>(handle)->context;
    if (stereoshim::Context::current() == &context) context.leave();
} catch (const std::exception& error) {
    stereoshim::Context::forget_current();
    stereoshim::log_once(error.what());
}

void glDeleteStandInSTEREOSHIM(void* handle) noexcept {
    delete static_cast<stereoshim::OffscreenStandIn*>(handle);
}
