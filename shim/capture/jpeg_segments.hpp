#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace stereoshim {

/// What a JPEG file's segments say, which its decoder overlooks.
struct JpegFacts {
    bool is_whole = false;  ///< The decoder would make up what is missing.
    int orientation = 1;    ///< From 1 to 8, as Exif numbers them.
    std::optional<std::uint32_t> jps_descriptor{};
    std::string_view xmp{};
    std::vector<std::string_view> extended_xmp{};  ///< Its pieces, in the file's order.
    /// Of an MPO: each view and the rest of the file, in their order. Previews are left out.
    std::vector<std::string_view> views{};
};

inline bool is_jpeg(std::string_view file) { return file.starts_with("\xff\xd8"); }

/// For any bytes that start as a JPEG does.
JpegFacts read_jpeg_segments(std::string_view file);

}  // namespace stereoshim
