#include "shim/host/host_settings.hpp"
#include "shim/sources/mono_source.hpp"
#include "shim/sources/packed.hpp"

namespace stereoshim {

std::unique_ptr<EyeSource> make_eye_source(StandIn& stand_in) {
    switch (host_settings().source) {
        case Source::above_below: return std::make_unique<PackedSource>(Packed::above_below);
        case Source::side_by_side: return std::make_unique<PackedSource>(Packed::side_by_side);
        case Source::rerender:
        case Source::reproject: return std::make_unique<mono::MonoSource>(stand_in);
        default: return nullptr;
    }
}

}  // namespace stereoshim
