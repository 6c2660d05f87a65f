#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "shim/support/pixels.hpp"

/// PNG and JPEG in memory, and the places in them where metadata goes.
namespace stereoshim {

inline constexpr int longest_picture_side = 16384;
inline constexpr std::string_view base64_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// Throws std::length_error past the side above or 2^27 pixels, and std::invalid_argument if empty.
void check_picture_size(Size size);
void check_pair(const ConstPixels& left, const ConstPixels& right);

/// A picture with no alpha, as the encoders take it.
class Sheet {
public:
    explicit Sheet(const ConstPixels& picture);
    static Sheet side_by_side(const ConstPixels& first, const ConstPixels& second, int padding = 0);
    static Sheet stacked(const ConstPixels& top, const ConstPixels& bottom);

    /// The metadata is chunks or segments, from the functions below.
    [[nodiscard]] std::string png(std::string_view metadata = {}) const;
    [[nodiscard]] std::string jpeg(std::string_view metadata = {}) const;

    /// Where jpeg() puts the metadata: after the start marker and the JFIF segment.
    static constexpr std::size_t jpeg_metadata_offset = 20;

private:
    explicit Sheet(Size size) : size_(size), rgb_(size.area() * 3) {}
    void paste(const ConstPixels& picture, int x, int y);

    Size size_;
    std::vector<std::uint8_t> rgb_;
};

/// Over a chunk's type and data.
std::uint32_t png_checksum(std::string_view bytes);
std::string png_chunk(std::string_view type, std::string_view data);
std::string jpeg_segment(int application, std::string_view data);

std::string big_endian(std::uint32_t value, int bytes = 4);
/// 0 past the end.
std::uint32_t number_at(std::string_view bytes, std::uint64_t at, int length,
                        bool is_big_endian = true);

/// Whether the file's name ends so, in any letter case.
bool has_ending(const std::filesystem::path& path, std::string_view ending);

inline bool is_named_jpeg(const std::filesystem::path& path) {
    return has_ending(path, ".jpg") || has_ending(path, ".jpeg");
}

}  // namespace stereoshim
