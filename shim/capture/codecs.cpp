#include "shim/capture/codecs.hpp"

#include <algorithm>
#include <new>
#include <stdexcept>

#include "shim/support/text.hpp"

#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
// It asserts that memory never runs out.
#define STBIW_ASSERT(holds) ((holds) ? void() : throw std::bad_alloc())
#include <stb/stb_image_write.h>

namespace stereoshim {
namespace {

void append_to_string(void* file, void* bytes, int count) {
    static_cast<std::string*>(file)->append(static_cast<const char*>(bytes), count);
}

}  // namespace

void check_picture_size(Size size) {
    constexpr Size largest{longest_picture_side, longest_picture_side / 2};
    if (whole(size).empty()) {
        throw std::invalid_argument("a picture of " + to_text(size) + " has no pixels");
    }
    if (std::max(size.width, size.height) > longest_picture_side || size.area() > largest.area()) {
        throw std::length_error("a picture of " + to_text(size) + " is past the limit of " +
                                to_text(largest));
    }
}

void check_pair(const ConstPixels& left, const ConstPixels& right) {
    check_picture_size(left.size);
    if (left.size != right.size) {
        throw std::invalid_argument("the left eye is " + to_text(left.size) +
                                    ", but the right is " + to_text(right.size));
    }
}

Sheet::Sheet(const ConstPixels& picture) : Sheet(picture.size) { paste(picture, 0, 0); }

Sheet Sheet::side_by_side(const ConstPixels& first, const ConstPixels& second, int padding) {
    Sheet sheet(Size{2 * first.size.width + padding, first.size.height});
    sheet.paste(first, 0, 0);
    sheet.paste(second, first.size.width + padding, 0);
    return sheet;
}

Sheet Sheet::stacked(const ConstPixels& top, const ConstPixels& bottom) {
    Sheet sheet(Size{top.size.width, 2 * top.size.height});
    sheet.paste(top, 0, 0);
    sheet.paste(bottom, 0, top.size.height);
    return sheet;
}

void Sheet::paste(const ConstPixels& picture, int x, int y) {
    for (int row = 0; row < picture.size.height; ++row) {
        const std::uint8_t* from = picture.row(row);
        std::uint8_t* to = &rgb_[(static_cast<std::size_t>(y + row) * size_.width + x) * 3];
        for (int column = 0; column < picture.size.width; ++column, from += 4) {
            to = std::copy_n(from, 3, to);
        }
    }
}

std::string Sheet::png(std::string_view metadata) const {
    constexpr std::size_t end_of_header = 33;
    std::string file;
    if (!stbi_write_png_to_func(append_to_string, &file, size_.width, size_.height, 3, rgb_.data(),
                                0)) {
        throw std::bad_alloc();
    }
    file.insert(end_of_header, metadata);
    return file;
}

std::string Sheet::jpeg(std::string_view metadata) const {
    constexpr int quality = 95;  // Above 90, colour keeps its full resolution.
    std::string file;
    stbi_write_jpg_to_func(append_to_string, &file, size_.width, size_.height, 3, rgb_.data(),
                           quality);
    file.insert(jpeg_metadata_offset, metadata);
    return file;
}

std::uint32_t png_checksum(std::string_view bytes) {
    return stbiw__crc32(reinterpret_cast<unsigned char*>(const_cast<char*>(bytes.data())),
                        static_cast<int>(bytes.size()));
}

std::string png_chunk(std::string_view type, std::string_view data) {
    const std::string body = std::string(type).append(data);
    return big_endian(data.size()) + body + big_endian(png_checksum(body));
}

std::string jpeg_segment(int application, std::string_view data) {
    return (big_endian(0xffe0 + application, 2) + big_endian(data.size() + 2, 2)).append(data);
}

std::string big_endian(std::uint32_t value, int bytes) {
    std::string text;
    while (bytes-- > 0) text += static_cast<char>(value >> (8 * bytes));
    return text;
}

std::uint32_t number_at(std::string_view bytes, std::uint64_t at, int length, bool is_big_endian) {
    std::uint32_t number = 0;
    for (int index = 0; index < length && at + length <= bytes.size(); ++index) {
        const auto place =
            static_cast<std::size_t>(at + (is_big_endian ? index : length - 1 - index));
        number = number << 8 | static_cast<std::uint8_t>(bytes[place]);
    }
    return number;
}

bool has_ending(const std::filesystem::path& path, std::string_view ending) {
    return lower_case(path.filename().string()).ends_with(ending);
}

}  // namespace stereoshim
