#include "shim/capture/picture_file.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <memory>
#include <stdexcept>

#include "shim/capture/codecs.hpp"
#include "shim/support/files.hpp"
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

/// The decoder would make up what is missing. No marker can occur within a scan's data.
bool is_cut_jpeg(std::string_view file) {
    return file.starts_with("\xff\xd8") &&
           file.find("\xff\xd9", file.find("\xff\xda")) == std::string_view::npos;
}

}  // namespace

Bitmap load_picture(const std::filesystem::path& path) {
    constexpr std::uintmax_t most_megabytes = 512;
    const std::string cannot = "cannot read '" + printable(path.string()) + "': ";
    std::error_code error;
    const std::uintmax_t length = file_size(path, error);
    if (error) throw std::runtime_error(cannot + error.message());
    if (length > most_megabytes << 20) {
        throw std::length_error(cannot + "it is over " + to_text(most_megabytes) + " MB");
    }
    std::vector<stbi_uc> file(length);
    if (!std::ifstream(path, std::ios::binary).read(reinterpret_cast<char*>(file.data()), length)) {
        throw std::runtime_error(cannot + std::generic_category().message(errno));
    }

    Size size;
    if (!stbi_info_from_memory(file.data(), length, &size.width, &size.height, nullptr)) {
        throw std::runtime_error(cannot + "it is no PNG or JPEG, or is far too large");
    }
    check_picture_size(size);
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(file.data(), length, &size.width, &size.height, nullptr, 4),
        stbi_image_free);
    if (!pixels || is_cut_jpeg({reinterpret_cast<const char*>(file.data()), file.size()}))
        throw std::runtime_error(cannot + "it is damaged or cut short");
    Bitmap picture(size);
    std::copy_n(pixels.get(), size.area() * 4, picture.pixels().top_row);
    return picture;
}

void save_picture(const std::filesystem::path& path, const ConstPixels& picture) {
    if (has_ending(path, ".png")) return write_atomically(path, Sheet(picture).png());
    if (is_named_jpeg(path)) return write_atomically(path, Sheet(picture).jpeg());
    throw std::runtime_error("cannot write '" + printable(path.string()) +
                             "': the name must end in .png or .jpg");
}

}  // namespace stereoshim
