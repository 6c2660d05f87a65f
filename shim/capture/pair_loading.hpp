#pragma once

#include <array>
#include <filesystem>
#include <string_view>

#include "shim/settings/settings.hpp"
#include "shim/support/pixels.hpp"

namespace stereoshim {

struct StereoPicture {
    std::array<Bitmap, 2> eyes;  ///< The left and the right, in their true proportions.
    bool is_panorama = false;    ///< Each eye covers the whole sphere.

    [[nodiscard]] std::array<ConstPixels, 2> views() const {
        return {eyes[0].view(), eyes[1].view()};
    }
};

/// From a PNG with sTER, a PNS, a JPS, an MPO or one of our panoramas. What the file says of itself
/// counts first, then `source` with `source_aspect` and `gap`, and then its name. A caller that has
/// no settings passes null. It throws as load_picture does, with the limits for each eye.
StereoPicture load_pair(const std::filesystem::path& path, const Settings* settings = nullptr);

/// The same for a file in memory. Its errors do not name the file.
StereoPicture decode_pair(std::string_view file, const std::filesystem::path& name,
                          const Settings* settings = nullptr);

}  // namespace stereoshim
