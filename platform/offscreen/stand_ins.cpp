#include "platform/offscreen/stand_ins.hpp"

#include "shim/host/log.hpp"
#include "shim/session/dispatcher.hpp"

namespace stereoshim {
namespace {

/// Its context shares with no other, so all its objects go when the driver destroys that.
struct OffscreenStandIn {
    explicit OffscreenStandIn(Size size)
        : session(std::make_shared<Session>(
              PixelFormat{
                  .alpha = 8, .depth = 24, .stencil = 8, .accumulation = 16, .stereo = true},
              std::make_shared<Pbuffer>(size), std::make_shared<LiveSettings>(Settings()),
              PairSinks())) {}

    Dispatcher dispatcher{std::make_shared<ContextGroup>()};
    std::shared_ptr<Session> session;
};

}  // namespace
}  // namespace stereoshim

void* glCreateStandInSTEREOSHIM(int width, int height) noexcept try {
    return new stereoshim::OffscreenStandIn({width, height});
} catch (const std::exception&) {
    return nullptr;
}

void glEnterStandInSTEREOSHIM(void* handle) noexcept try {
    auto& [dispatcher, session] = *static_cast<stereoshim::OffscreenStandIn*>(handle);
    dispatcher.enter();
    dispatcher.bind(session, session);
} catch (const std::exception& error) {
    stereoshim::log_once(error.what());
}

void glLeaveStandInSTEREOSHIM(void* handle) noexcept try {
    auto& dispatcher = static_cast<stereoshim::OffscreenStandIn*>(handle)->dispatcher;
    if (stereoshim::Dispatcher::current() == &dispatcher) dispatcher.leave();
} catch (const std::exception& error) {
    stereoshim::Dispatcher::forget_current();
    stereoshim::log_once(error.what());
}

void glDeleteStandInSTEREOSHIM(void* handle) noexcept {
    delete static_cast<stereoshim::OffscreenStandIn*>(handle);
}
