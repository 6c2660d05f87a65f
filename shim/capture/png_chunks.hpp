#pragma once

#include <optional>
#include <string_view>

namespace stereoshim {

/// What a PNG file's chunks say, which its decoder overlooks.
struct PngFacts {
    bool is_whole = false;              ///< It has its end, and every checksum is right.
    std::optional<bool> left_is_first;  ///< Empty without an sTER chunk.
    std::string_view xmp;
};

PngFacts read_png_chunks(std::string_view file);

}  // namespace stereoshim
