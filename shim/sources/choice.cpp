#include "shim/sources/interlaced.hpp"
#include "shim/sources/mono_source.hpp"
#include "shim/sources/packed.hpp"

namespace stereoshim {

std::unique_ptr<EyeSource> make_eye_source(const std::shared_ptr<const LiveSettings>& settings,
                                           std::function<int()> top_row) {
    switch (settings->at_start().source) {
        case Source::above_below: return std::make_unique<PackedSource>(Packed::above_below);
        case Source::side_by_side: return std::make_unique<PackedSource>(Packed::side_by_side);
        case Source::rows: return std::make_unique<InterlacedSource>(std::move(top_row));
        case Source::automatic:
        case Source::rerender:
        case Source::reproject: return std::make_unique<mono::MonoSource>(settings);
        default: return nullptr;
    }
}

}  // namespace stereoshim
