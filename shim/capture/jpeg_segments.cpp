#include "shim/capture/jpeg_segments.hpp"

#include <algorithm>

#include "shim/capture/codecs.hpp"

namespace stereoshim {
namespace {

/// The first directory of a TIFF structure, which Exif and MPO both use.
class TiffDirectory {
public:
    explicit TiffDirectory(std::string_view tiff) : tiff_(tiff) {}

    [[nodiscard]] std::uint32_t number(std::uint64_t at, int length) const {
        return number_at(tiff_, at, length, tiff_.starts_with("MM"));
    }
    /// A field's value, or the offset of it. 0 if there is no such field.
    [[nodiscard]] std::uint32_t value_of(std::uint32_t tag, int length) const {
        const std::uint64_t directory = number(4, 4);
        const std::uint64_t fields =
            std::min<std::uint64_t>(number(directory, 2), tiff_.size() / 12);
        for (std::uint64_t at = directory + 2; at < directory + 2 + 12 * fields; at += 12) {
            if (number(at, 2) == tag) return number(at + 8, length);
        }
        return 0;
    }

private:
    std::string_view tiff_;
};

int orientation_in(const TiffDirectory& exif) {
    const std::uint32_t orientation = exif.value_of(0x0112, 2);
    return orientation >= 1 && orientation <= 8 ? static_cast<int>(orientation) : 1;
}

/// The offsets in the index count from its own start in the file, except the first picture's 0.
std::vector<std::string_view> views_in(const TiffDirectory& index, std::string_view file,
                                       std::uint64_t start) {
    constexpr std::uint32_t most_pictures = 64;
    constexpr std::uint32_t preview_class = 0x01;
    const std::uint32_t count = std::min(index.value_of(0xb001, 4), most_pictures);
    const std::uint64_t entries = index.value_of(0xb002, 4);
    std::vector<std::string_view> views;
    for (std::uint64_t entry = entries; entry < entries + 16 * count; entry += 16) {
        if ((index.number(entry, 4) >> 16 & 0xff) == preview_class) continue;
        const std::uint64_t offset = entry == entries ? 0 : start + index.number(entry + 8, 4);
        views.push_back(file.substr(std::min<std::uint64_t>(offset, file.size())));
    }
    return views;
}

}  // namespace

JpegFacts read_jpeg_segments(std::string_view file) {
    using namespace std::string_view_literals;
    constexpr std::uint32_t application_0 = 0xe0;
    constexpr std::uint32_t end_of_image = 0xd9;
    constexpr std::size_t name_and_place = 40;
    JpegFacts facts;
    // Skipping each segment by its length passes over a thumbnail, which has markers of its own.
    for (std::size_t at = 0; (at = file.find('\xff', at)) < file.size() - 1; ++at) {
        const std::uint32_t marker = number_at(file, at + 1, 1);
        facts.is_whole = marker == end_of_image;
        if (facts.is_whole) break;
        const bool has_no_length =
            marker <= 1 || marker == 0xff || (marker >= 0xd0 && marker <= 0xd8);
        if (has_no_length) continue;
        const std::string_view segment = file.substr(at + 2, number_at(file, at + 2, 2));
        const auto contents = [&](std::uint32_t application, std::string_view name) {
            const bool is_it = marker == application_0 + application && segment.size() > 2 &&
                               segment.substr(2).starts_with(name);
            return is_it ? std::optional(segment.substr(2 + name.size())) : std::nullopt;
        };
        if (const auto exif = contents(1, "Exif\0\0"sv))
            facts.orientation = orientation_in(TiffDirectory(*exif));
        if (const auto xmp = contents(1, "http://ns.adobe.com/xap/1.0/\0"sv)) facts.xmp = *xmp;
        if (const auto piece = contents(1, "http://ns.adobe.com/xmp/extension/\0"sv))
            facts.extended_xmp.push_back(piece->substr(std::min(name_and_place, piece->size())));
        if (const auto index = contents(2, "MPF\0"sv))
            facts.views = views_in(TiffDirectory(*index), file, index->data() - file.data());
        if (const auto jps = contents(3, "_JPSJPS_")) facts.jps_descriptor = number_at(*jps, 2, 4);
        at += 1 + segment.size();
    }
    return facts;
}

}  // namespace stereoshim
