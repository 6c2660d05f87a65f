#include "shim/capture/panorama_metadata.hpp"

#include <cstdint>

#include "shim/capture/codecs.hpp"

namespace stereoshim::panorama {
namespace {

std::string_view attribute_in(std::string_view xmp, const std::string& name) {
    const std::size_t start = xmp.find(name + "=\"");
    if (start == std::string_view::npos) return {};
    xmp.remove_prefix(start + name.size() + 2);
    return xmp.substr(0, xmp.find('"'));
}

std::string from_base64(std::string_view text) {
    std::string bytes;
    std::uint32_t bits = 0;
    int count = 0;
    for (const char letter : text) {
        const std::size_t digit = base64_digits.find(letter);
        if (digit == std::string_view::npos) continue;
        bits = bits << 6 | digit;
        if ((count += 6) >= 8) bytes += static_cast<char>(bits >> (count -= 8));
    }
    return bytes;
}

}  // namespace

bool is_equirectangular(std::string_view xmp) {
    return attribute_in(xmp, "GPano:ProjectionType") == "equirectangular";
}

bool is_stacked(std::string_view xmp) {
    return attribute_in(xmp, "GSpherical:StereoMode") == "top-bottom";
}

std::string right_eye_in(const std::vector<std::string_view>& extended_xmp) {
    std::string xmp;
    for (const std::string_view piece : extended_xmp) xmp += piece;
    return from_base64(attribute_in(xmp, "GImage:Data"));
}

}  // namespace stereoshim::panorama
