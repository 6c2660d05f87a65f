#include "shim/capture/jpeg_segments.hpp"

#include <cstdint>

namespace stereoshim {
namespace {

/// 0 past the end.
std::uint32_t number_at(std::string_view bytes, std::uint64_t at, int length, bool is_big_endian) {
    std::uint32_t number = 0;
    for (int index = 0; index < length && at + length <= bytes.size(); ++index) {
        const auto place =
            static_cast<std::size_t>(at + (is_big_endian ? index : length - 1 - index));
        number = number << 8 | static_cast<std::uint8_t>(bytes[place]);
    }
    return number;
}

int orientation_in(std::string_view tiff) {
    constexpr std::uint32_t orientation_tag = 0x0112;
    const auto number = [&](std::uint64_t at, int length) {
        return number_at(tiff, at, length, tiff.starts_with("MM"));
    };
    const std::uint64_t directory = number(4, 4);
    for (std::uint64_t field = number(directory, 2); field-- > 0;) {
        const std::uint64_t at = directory + 2 + 12 * field;
        const std::uint32_t value = number(at + 8, 2);
        if (number(at, 2) == orientation_tag && value >= 1 && value <= 8)
            return static_cast<int>(value);
    }
    return 1;
}

}  // namespace

JpegFacts read_jpeg_segments(std::string_view file) {
    constexpr std::string_view exif("Exif\0\0", 6);
    constexpr std::uint32_t application_1 = 0xe1;
    constexpr std::uint32_t end_of_image = 0xd9;
    JpegFacts facts;
    // Skipping each segment by its length passes over a thumbnail, which has markers of its own.
    for (std::size_t at = 0; (at = file.find('\xff', at)) < file.size() - 1; ++at) {
        const std::uint32_t marker = number_at(file, at + 1, 1, true);
        facts.is_whole = marker == end_of_image;
        if (facts.is_whole) break;
        const bool has_no_length =
            marker <= 1 || marker == 0xff || (marker >= 0xd0 && marker <= 0xd8);
        if (has_no_length) continue;
        const std::string_view segment = file.substr(at + 2, number_at(file, at + 2, 2, true));
        if (marker == application_1 && segment.find(exif) == 2)
            facts.orientation = orientation_in(segment.substr(2 + exif.size()));
        at += 1 + segment.size();
    }
    return facts;
}

}  // namespace stereoshim
