#include "shim/capture/panorama_file.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <stdexcept>

#include "shim/capture/codecs.hpp"
#include "shim/support/files.hpp"
#include "shim/support/text.hpp"

namespace stereoshim {
namespace {

using namespace std::string_literals;

/// RFC 1321, in capitals. It names the extended part of an XMP packet.
std::string md5(std::string message) {
    const std::uint64_t bits = message.size() * std::uint64_t{8};
    message += '\x80';
    message.append((120 - message.size() % 64) % 64, '\0');
    message.append(reinterpret_cast<const char*>(&bits), sizeof bits);

    constexpr std::array rotations{7, 12, 17, 22, 5, 9, 14, 20, 4, 11, 16, 23, 6, 10, 15, 21};
    std::array<std::uint32_t, 64> sines{};
    for (int step = 0; step < 64; ++step)
        sines[step] = std::ldexp(std::abs(std::sin(step + 1)), 32);
    std::array<std::uint32_t, 4> digest{0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476};
    for (std::size_t start = 0; start < message.size(); start += 64) {
        std::array<std::uint32_t, 16> words{};
        std::memcpy(words.data(), &message[start], 64);
        auto state = digest;
        for (int step = 0; step < 64; ++step) {
            const auto [a, b, c, d] = state;
            const std::array mixed{(b & c) | (~b & d), (b & d) | (c & ~d), b ^ c ^ d, c ^ (b | ~d)};
            const std::array word{step, 5 * step + 1, 3 * step + 5, 7 * step};
            const int round = step / 16;
            const std::uint32_t sum = a + mixed[round] + sines[step] + words[word[round] % 16];
            state = {d, b + std::rotl(sum, rotations[4 * round + step % 4]), b, c};
        }
        for (int index = 0; index < 4; ++index) digest[index] += state[index];
    }
    std::string text;
    for (const unsigned byte : std::bit_cast<std::array<std::uint8_t, 16>>(digest)) {
        for (const unsigned digit : {byte / 16, byte % 16}) text += "0123456789ABCDEF"[digit];
    }
    return text;
}

std::string base64(std::string_view bytes) {
    std::string text;
    for (std::size_t start = 0; start < bytes.size(); start += 3) {
        const std::string_view group = bytes.substr(start, 3);
        std::uint32_t bits = 0;
        for (std::size_t index = 0; index < group.size(); ++index) {
            bits |= static_cast<std::uint8_t>(group[index]) << (16 - 8 * index);
        }
        for (std::size_t index = 0; index < 4; ++index) {
            text += index <= group.size() ? base64_digits[bits >> (18 - 6 * index) & 63] : '=';
        }
    }
    return text;
}

std::string attribute(const std::string& name, const std::string& value) {
    return " " + name + "=\"" + value + "\"";
}

/// Google Photos reads only attributes, and only of one description.
std::string xmp(const std::string& attributes) {
    return R"(<x:xmpmeta xmlns:x="adobe:ns:meta/">)"
           R"(<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">)"
           R"(<rdf:Description rdf:about="")" +
           attributes + "/></rdf:RDF></x:xmpmeta>";
}

std::string gpano(Size image) {
    return attribute("xmlns:GPano", "http://ns.google.com/photos/1.0/panorama/") +
           attribute("GPano:ProjectionType", "equirectangular") +
           attribute("GPano:FullPanoWidthPixels", to_text(image.width)) +
           attribute("GPano:FullPanoHeightPixels", to_text(image.height)) +
           attribute("GPano:CroppedAreaImageWidthPixels", to_text(image.width)) +
           attribute("GPano:CroppedAreaImageHeightPixels", to_text(image.height)) +
           attribute("GPano:CroppedAreaLeftPixels", "0") +
           attribute("GPano:CroppedAreaTopPixels", "0");
}

/// GPano knows no stereo, and must give the image's real size. Its viewers would wrap both eyes
/// round one sphere, so they are told not to.
std::string stacked_attributes(Size eye) {
    return gpano({eye.width, 2 * eye.height}) + attribute("GPano:UsePanoramaViewer", "False") +
           attribute("xmlns:GSpherical", "http://ns.google.com/videos/1.0/spherical/") +
           attribute("GSpherical:StereoMode", "top-bottom");
}

std::string xmp_segment(const std::string& attributes) {
    return jpeg_segment(1, "http://ns.adobe.com/xap/1.0/\0"s + xmp(attributes));
}

/// The left eye is the JPEG, and the right eye rides in its extended XMP.
std::string cardboard_camera(const ConstPixels& left, const ConstPixels& right) {
    constexpr std::size_t longest_piece = 65000;
    const std::string gimage = attribute("xmlns:GImage", "http://ns.google.com/photos/1.0/image/");
    const std::string extension =
        xmp(gimage + attribute("GImage:Data", base64(Sheet(right).jpeg())));
    const std::string name = md5(extension);

    std::string segments =
        xmp_segment(gpano(left.size) + gimage + attribute("GImage:Mime", "image/jpeg") +
                    attribute("xmlns:xmpNote", "http://ns.adobe.com/xmp/note/") +
                    attribute("xmpNote:HasExtendedXMP", name));
    const std::string head =
        "http://ns.adobe.com/xmp/extension/\0"s + name + big_endian(extension.size());
    for (std::size_t start = 0; start < extension.size(); start += longest_piece) {
        segments +=
            jpeg_segment(1, head + big_endian(start) + extension.substr(start, longest_piece));
    }
    return Sheet(left).jpeg(segments);
}

std::string encode_panorama(const std::filesystem::path& path, const ConstPixels& left,
                            const ConstPixels& right) {
    if (has_ending(path, ".vr.jpg")) return cardboard_camera(left, right);
    if (is_named_jpeg(path))
        return Sheet::stacked(left, right).jpeg(xmp_segment(stacked_attributes(left.size)));
    const std::string uncompressed_xmp =
        "XML:com.adobe.xmp\0\0\0\0\0"s + xmp(stacked_attributes(left.size));
    return Sheet::stacked(left, right).png(png_chunk("iTXt", uncompressed_xmp));
}

}  // namespace

void save_panorama(const std::filesystem::path& path, const ConstPixels& left,
                   const ConstPixels& right) {
    check_panorama_path(path);
    write_atomically(path, encode_panorama(path, left, right));
}

void check_panorama_path(const std::filesystem::path& path) {
    if (is_named_jpeg(path) || has_ending(path, ".png")) return check_writable(path);
    throw std::runtime_error("cannot write '" + printable(path.string()) +
                             "': the name must end in .png, .jpg or .vr.jpg");
}

}  // namespace stereoshim
