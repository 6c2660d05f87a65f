#include "shim/capture/pair_loading.hpp"

#include <stdexcept>

#include "shim/capture/codecs.hpp"
#include "shim/capture/jpeg_segments.hpp"
#include "shim/capture/picture_file.hpp"
#include "shim/capture/png_chunks.hpp"

namespace stereoshim {
namespace {

/// How two eyes lie in one picture. The default is that of PNS and JPS, which are for crossed eyes.
struct PairLayout {
    bool is_stacked = false;
    bool left_is_first = false;
    int padding = 0;  ///< Between the eyes.

    [[nodiscard]] Size eye_in(Size picture) const {
        return is_stacked ? Size{picture.width, picture.height / 2}
                          : Size{(picture.width - padding) / 2, picture.height};
    }
};

PairLayout layout_of_jps(std::uint32_t descriptor) {
    constexpr std::uint32_t stereo = 0x01;
    constexpr std::uint32_t side_by_side = 0x02;
    constexpr std::uint32_t over_under = 0x03;
    constexpr std::uint32_t left_first = 0x40000;
    const std::uint32_t kind = descriptor >> 8 & 0xff;
    if ((descriptor & 0xff) != stereo || (kind != side_by_side && kind != over_under))
        throw std::runtime_error("its eyes lie neither side by side nor one above the other");
    return {kind == over_under, (descriptor & left_first) != 0};
}

/// The second eye starts at a multiple of 8 columns.
PairLayout layout_of_ster(bool left_is_first, int width) {
    const int padding = 15 - (width - 1) % 16;
    if (padding > 7) throw std::runtime_error("its width does not fit its sTER chunk");
    return {false, left_is_first, padding};
}

PairLayout layout_of(std::string_view file, Size size, const std::filesystem::path& name) {
    if (is_jpeg(file)) {
        if (const auto descriptor = read_jpeg_segments(file).jps_descriptor)
            return layout_of_jps(*descriptor);
    } else if (const PngFacts facts = read_png_chunks(file); facts.left_is_first) {
        return layout_of_ster(*facts.left_is_first, size.width);
    } else if (!facts.is_whole) {
        check_picture_size(PairLayout().eye_in(size));
        throw std::runtime_error(damaged_file);
    }
    if (has_ending(name, ".pns") || has_ending(name, ".jps")) return {};
    throw std::runtime_error(
        "it is a single picture, and no stereo pair. A pair is a .png with an sTER chunk, a .pns, "
        "a .jps or an .mpo");
}

std::array<Bitmap, 2> unpack(const Bitmap& picture, const PairLayout& layout) {
    const Size eye = layout.eye_in(picture.size());
    const Rect second = layout.is_stacked ? whole(eye).moved(0, picture.size().height - eye.height)
                                          : whole(eye).moved(picture.size().width - eye.width, 0);
    std::array eyes{Bitmap(eye), Bitmap(eye)};
    copy_rows(picture.view().part(whole(eye)), eyes[layout.left_is_first ? 0 : 1].pixels());
    copy_rows(picture.view().part(second), eyes[layout.left_is_first ? 1 : 0].pixels());
    return eyes;
}

/// The views of an MPO run from left to right.
std::array<Bitmap, 2> decode_views(std::string_view left, std::string_view right) {
    for (const std::string_view view : {left, right}) {
        if (!is_jpeg(view)) throw std::runtime_error(damaged_file);
        check_picture_size(stored_size(view));
    }
    return {decode_picture(left), decode_picture(right)};
}

}  // namespace

std::array<Bitmap, 2> decode_pair(std::string_view file, const std::filesystem::path& name) try {
    const Size size = stored_size(file);
    std::array<Bitmap, 2> eyes;
    if (const auto views = is_jpeg(file) ? read_jpeg_segments(file).views : JpegFacts().views;
        views.size() >= 2) {
        eyes = decode_views(views[0], views[1]);
    } else {
        const PairLayout layout = layout_of(file, size, name);
        check_picture_size(layout.eye_in(size));
        eyes = unpack(decode_picture(file), layout);
    }
    check_pair(eyes[0].view(), eyes[1].view());
    return eyes;
} catch (const std::invalid_argument& error) {  // It is the file's fault, not the caller's.
    throw std::runtime_error(error.what());
}

std::array<Bitmap, 2> load_pair(const std::filesystem::path& path) try {
    return decode_pair(read_picture_file(path), path);
} catch (...) {
    blame_file(path);
}

}  // namespace stereoshim
