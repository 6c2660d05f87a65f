#pragma once

#include <string_view>

namespace stereoshim {

/// What a JPEG file's segments say, which its decoder overlooks.
struct JpegFacts {
    bool is_whole = false;  ///< The decoder would make up what is missing.
    int orientation = 1;    ///< From 1 to 8, as Exif numbers them.
};

/// For any bytes that start as a JPEG does.
JpegFacts read_jpeg_segments(std::string_view file);

}  // namespace stereoshim
