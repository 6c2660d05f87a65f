#include "shim/capture/stereo_file.hpp"

#include <stdexcept>

#include "shim/capture/codecs.hpp"
#include "shim/capture/jps_descriptor.hpp"
#include "shim/support/files.hpp"
#include "shim/support/text.hpp"

namespace stereoshim {
namespace {

using namespace std::string_literals;

/// The sTER chunk has the second picture start at a multiple of 8 columns.
std::string stereo_png(const ConstPixels& left, const ConstPixels& right) {
    const int padding = (8 - left.size.width % 8) % 8;
    const std::string left_first = big_endian(1, 1);
    return Sheet::side_by_side(left, right, padding).png(png_chunk("sTER", left_first));
}

/// PNS and JPS are for crossed eyes.
std::string pns(const ConstPixels& left, const ConstPixels& right) {
    return Sheet::side_by_side(right, left).png();
}

std::string side_by_side_jpeg(const ConstPixels& first, const ConstPixels& second,
                              std::uint32_t order) {
    const std::string descriptor = big_endian(jps::stereo | jps::side_by_side | order);
    const std::string no_comment = big_endian(0, 2);
    return Sheet::side_by_side(first, second)
        .jpeg(jpeg_segment(3, "_JPSJPS_" + big_endian(4, 2) + descriptor + no_comment));
}

std::string crossed_jpeg(const ConstPixels& left, const ConstPixels& right) {
    return side_by_side_jpeg(right, left, 0);
}

/// To most programs it is a plain picture, but it says that it is a pair as a JPS does.
std::string plain_jpeg(const ConstPixels& left, const ConstPixels& right) {
    return side_by_side_jpeg(left, right, jps::left_first);
}

/// The Multi-Picture Format of CIPA DC-007, whose offsets count from a TIFF header in the file.
namespace multi_picture {

constexpr std::uint32_t header_size = 8;
constexpr std::uint32_t directory_size = 2 + 3 * 12 + 4;  // Each has three fields.
constexpr std::uint32_t entries_size = 2 * 16;

std::string number_field(int tag, std::uint32_t value) {
    return big_endian(tag, 2) + big_endian(4, 2) + big_endian(1) + big_endian(value);
}

std::string bytes_field(int tag, std::uint32_t count, const std::string& bytes_or_offset) {
    return big_endian(tag, 2) + big_endian(7, 2) + big_endian(count) + bytes_or_offset;
}

std::string directory(const std::string& two_fields, std::uint32_t next) {
    return big_endian(3, 2) + bytes_field(0xb000, 4, "0100") + two_fields + big_endian(next);
}

std::string segment(const std::string& directories) {
    return jpeg_segment(2, "MPF\0MM\0*"s + big_endian(header_size) + directories);
}

/// Viewpoints are numbered from the left, and the first is the base.
std::string attributes(int viewpoint) {
    return directory(number_field(0xb101, viewpoint) + number_field(0xb204, 1), 0);
}

std::string short_field(int tag, int value) {
    return big_endian(tag, 2) + big_endian(3, 2) + big_endian(1) + big_endian(value, 2) +
           big_endian(0, 2);
}

/// The format builds on Exif, so each picture starts with the fields that Exif requires.
std::string exif_segment(Size size) {
    constexpr std::uint32_t resolution = header_size + 2 + 5 * 12 + 4;
    const auto resolution_field = [](int tag) {
        return big_endian(tag, 2) + big_endian(5, 2) + big_endian(1) + big_endian(resolution);
    };
    const std::string image = big_endian(5, 2) + resolution_field(0x011a) +
                              resolution_field(0x011b) + short_field(0x0128, 2) +
                              short_field(0x0213, 1) + number_field(0x8769, resolution + 8) +
                              big_endian(0);
    const std::string exif = big_endian(6, 2) + bytes_field(0x9000, 4, "0230") +
                             bytes_field(0x9101, 4, "\1\2\3\0"s) + bytes_field(0xa000, 4, "0100") +
                             short_field(0xa001, 1) + number_field(0xa002, size.width) +
                             number_field(0xa003, size.height) + big_endian(0);
    return jpeg_segment(1, "Exif\0\0MM\0*"s + big_endian(header_size) + image + big_endian(72) +
                               big_endian(1) + exif);
}

/// Exif takes the place of the JFIF segment, straight after the start marker.
std::string exif_jpeg(const ConstPixels& picture, const std::string& segments) {
    return Sheet(picture).jpeg(segments).replace(2, Sheet::jpeg_metadata_offset - 2,
                                                 exif_segment(picture.size));
}

std::string first_segment(std::uint32_t start, std::uint32_t first_size,
                          std::uint32_t second_size) {
    constexpr std::uint32_t disparity_image = 0x020002;
    constexpr std::uint32_t representative = 0x20000000;
    const std::uint32_t header_in_file = start + 8;
    constexpr std::uint32_t entries = header_size + directory_size;
    const auto entry = [](std::uint32_t kind, std::uint32_t size, std::uint32_t offset) {
        return big_endian(kind) + big_endian(size) + big_endian(offset) + big_endian(0);
    };
    return segment(
        directory(number_field(0xb001, 2) + bytes_field(0xb002, entries_size, big_endian(entries)),
                  entries + entries_size) +
        entry(disparity_image | representative, first_size, 0) +
        entry(disparity_image, second_size, first_size - header_in_file) + attributes(1));
}

std::string encode(const ConstPixels& left, const ConstPixels& right) {
    const std::string second = exif_jpeg(right, segment(attributes(2)));
    std::string first = exif_jpeg(left, first_segment(0, 0, 0));
    const std::uint32_t start = 2 + exif_segment(left.size).size();
    const std::string index = first_segment(start, first.size(), second.size());
    return first.replace(start, index.size(), index) + second;
}

}  // namespace multi_picture

auto pair_encoder_for(const std::filesystem::path& path) {
    if (has_ending(path, ".png")) return stereo_png;
    if (has_ending(path, ".pns")) return pns;
    if (has_ending(path, ".jps")) return crossed_jpeg;
    if (is_named_jpeg(path)) return plain_jpeg;
    if (has_ending(path, ".mpo")) return multi_picture::encode;
    throw std::runtime_error("cannot write '" + printable(path.string()) +
                             "': the name must end in .png, .jpg, .pns, .jps or .mpo");
}

}  // namespace

void save_pair(const std::filesystem::path& path, const ConstPixels& left,
               const ConstPixels& right) try {
    const auto encode = pair_encoder_for(path);
    check_pair(left, right);
    write_atomically(path, encode(left, right));
} catch (const std::logic_error& bad_size) {
    throw std::runtime_error("cannot write '" + printable(path.string()) + "': " + bad_size.what());
}

void check_pair_name(const std::filesystem::path& path) { pair_encoder_for(path); }

}  // namespace stereoshim
