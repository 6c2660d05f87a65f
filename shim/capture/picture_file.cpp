#include "shim/capture/picture_file.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <memory>
#include <stdexcept>

#include "shim/capture/codecs.hpp"
#include "shim/capture/jpeg_segments.hpp"
#include "shim/capture/png_chunks.hpp"
#include "shim/support/text.hpp"

#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_JPEG
#define STBI_ONLY_PNG
#define STBI_NO_LINEAR
#define STBI_NO_STDIO
#include <stb/stb_image.h>

namespace stereoshim {
namespace {

/// By Exif's number, in which 5 to 8 trade rows for columns.
Bitmap upright(const stbi_uc* pixels, Size stored, int orientation) {
    const bool is_turned = orientation >= 5;
    const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
    const bool from_bottom =
        orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    Bitmap picture(is_turned ? Size{stored.height, stored.width} : stored);
    const Pixels target = picture.pixels();
    for (int row = 0; row < stored.height; ++row) {
        for (int column = 0; column < stored.width; ++column, pixels += 4) {
            const int x = from_right ? stored.width - 1 - column : column;
            const int y = from_bottom ? stored.height - 1 - row : row;
            std::copy_n(pixels, 4, is_turned ? target.row(x) + 4 * y : target.row(y) + 4 * x);
        }
    }
    return picture;
}

}  // namespace

std::string read_picture_file(const std::filesystem::path& path) {
    constexpr std::uintmax_t most_megabytes = 512;
    std::error_code error;
    const std::uintmax_t length = file_size(path, error);
    if (error) throw std::runtime_error(error.message());
    if (length > most_megabytes << 20)
        throw std::length_error("it is over " + to_text(most_megabytes) + " MB");
    std::string file(length, '\0');
    if (!std::ifstream(path, std::ios::binary).read(file.data(), length))
        throw std::runtime_error(std::generic_category().message(errno));
    return file;
}

Size stored_size(std::string_view file) {
    Size size;
    if (!stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(file.data()), file.size(),
                               &size.width, &size.height, nullptr)) {
        throw std::runtime_error("it is no PNG or JPEG, or is far too large");
    }
    return size;
}

Bitmap decode_picture(std::string_view file, int orientation) {
    const JpegFacts facts = is_jpeg(file) ? read_jpeg_segments(file)
                                          : JpegFacts{.is_whole = read_png_chunks(file).is_whole};
    Size size;
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        facts.is_whole ? stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(file.data()),
                                               file.size(), &size.width, &size.height, nullptr, 4)
                       : nullptr,
        stbi_image_free);
    if (!pixels) throw std::runtime_error(damaged_file);
    return upright(pixels.get(), size, facts.orientation == 1 ? orientation : facts.orientation);
}

void blame_file(const std::filesystem::path& path) {
    const std::string cannot = "cannot read '" + printable(path.string()) + "': ";
    try {
        throw;
    } catch (const std::length_error& error) {
        throw std::length_error(cannot + error.what());
    } catch (const std::runtime_error& error) {
        throw std::runtime_error(cannot + error.what());
    }
}

Bitmap load_picture(const std::filesystem::path& path) try {
    const std::string file = read_picture_file(path);
    check_picture_size(stored_size(file));
    return decode_picture(file);
} catch (...) {
    blame_file(path);
}

}  // namespace stereoshim
