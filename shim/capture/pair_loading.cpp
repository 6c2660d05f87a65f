#include "shim/capture/pair_loading.hpp"

#include <stdexcept>

#include "shim/capture/codecs.hpp"
#include "shim/capture/jpeg_segments.hpp"
#include "shim/capture/jps_descriptor.hpp"
#include "shim/capture/panorama_metadata.hpp"
#include "shim/capture/picture_file.hpp"
#include "shim/capture/png_chunks.hpp"
#include "shim/layout/still.hpp"

namespace stereoshim {
namespace {

/// How two eyes lie in one picture. The default is that of PNS and JPS, which are for crossed eyes.
struct PairLayout {
    bool is_stacked = false;
    bool left_is_first = false;
    int padding = 0;     ///< Between the eyes.
    Size squeeze{1, 1};  ///< How much each eye is to be stretched.

    [[nodiscard]] Size eye_in(Size picture) const {
        return is_stacked ? Size{picture.width, (picture.height - padding) / 2}
                          : Size{(picture.width - padding) / 2, picture.height};
    }
    /// A squeezed eye takes back the whole picture's width or height.
    [[nodiscard]] Size true_size_in(Size picture) const {
        const Size eye = eye_in(picture);
        return {squeeze.width > 1 && !is_stacked ? picture.width : eye.width * squeeze.width,
                squeeze.height > 1 && is_stacked ? picture.height : eye.height * squeeze.height};
    }
};

PairLayout layout_of_jps(std::uint32_t descriptor) {
    const std::uint32_t kind = descriptor & jps::layout_mask;
    if ((descriptor & jps::media_mask) != jps::stereo ||
        (kind != jps::side_by_side && kind != jps::over_under))
        throw std::runtime_error("its eyes lie neither side by side nor one above the other");
    return {kind == jps::over_under,
            (descriptor & jps::left_first) != 0,
            0,
            {descriptor & jps::half_width ? 2 : 1, descriptor & jps::half_height ? 2 : 1}};
}

/// The second eye starts at a multiple of 8 columns.
PairLayout layout_of_ster(bool left_is_first, int width) {
    const int padding = 15 - (width - 1) % 16;
    if (padding > 7) throw std::runtime_error("its width does not fit its sTER chunk");
    return {false, left_is_first, padding};
}

std::optional<PairLayout> layout_in(const Settings& settings) {
    const int squeeze = settings.source_aspect == SourceAspect::squeezed ? 2 : 1;
    if (settings.source == Source::side_by_side) return PairLayout{false, true, 0, {squeeze, 1}};
    if (settings.source != Source::above_below) return std::nullopt;
    return PairLayout{true, true, settings.gap.value_or(0), {1, squeeze}};
}

/// Of a file that does not say.
PairLayout presumed_layout(const std::filesystem::path& name, const Settings* settings) {
    if (const auto layout = settings ? layout_in(*settings) : std::nullopt) return *layout;
    if (has_ending(name, ".pns") || has_ending(name, ".jps")) return {};
    throw std::runtime_error(
        settings ? "it does not say where its eyes are. Add --source side-by-side or --source "
                   "above-below, and --source-aspect full if they are not squeezed"
                 : "it is a single picture, and no stereo pair. A pair is a .png with an sTER "
                   "chunk, a .pns, a .jps or an .mpo");
}

std::array<Bitmap, 2> unpack(std::string_view file, const PairLayout& layout) {
    for (const Size size :
         {layout.eye_in(stored_size(file)), layout.true_size_in(stored_size(file))})
        check_picture_size(size);
    const Bitmap picture = decode_picture(file);
    check_picture_size(layout.eye_in(picture.size()));  // Exif may have turned it.
    const Size eye = layout.eye_in(picture.size());
    const Rect second = layout.is_stacked ? whole(eye).moved(0, picture.size().height - eye.height)
                                          : whole(eye).moved(picture.size().width - eye.width, 0);
    std::array eyes{Bitmap(eye), Bitmap(eye)};
    copy_rows(picture.view().part(whole(eye)), eyes[layout.left_is_first ? 0 : 1].pixels());
    copy_rows(picture.view().part(second), eyes[layout.left_is_first ? 1 : 0].pixels());
    if (const Size size = layout.true_size_in(picture.size()); size != eye) {
        for (Bitmap& each : eyes) each = scaled(each.view(), size);
    }
    return eyes;
}

/// The views of an MPO run from left to right.
std::array<Bitmap, 2> decode_views(std::string_view left, std::string_view right) {
    for (const std::string_view view : {left, right}) {
        if (!is_jpeg(view)) throw std::runtime_error(damaged_file);
        check_picture_size(stored_size(view));
    }
    return {decode_picture(left), decode_picture(right, read_jpeg_segments(left).orientation)};
}

std::array<Bitmap, 2> decode_eyes(std::string_view file, const JpegFacts& jpeg, const PngFacts& png,
                                  const std::filesystem::path& name, const Settings* settings) {
    const Size size = stored_size(file);
    // A second picture of another size is a phone's map of brightness or depth.
    if (jpeg.views.size() >= 2 && (!is_jpeg(jpeg.views[1]) || stored_size(jpeg.views[1]) == size))
        return decode_views(jpeg.views[0], jpeg.views[1]);
    if (jpeg.jps_descriptor) return unpack(file, layout_of_jps(*jpeg.jps_descriptor));
    if (png.left_is_first) return unpack(file, layout_of_ster(*png.left_is_first, size.width));
    if (panorama::is_stacked(jpeg.xmp) || panorama::is_stacked(png.xmp))
        return unpack(file, {.is_stacked = true, .left_is_first = true});
    // A phone's portrait has such a picture too, which is the same view without its blur.
    if (panorama::is_equirectangular(jpeg.xmp)) {
        if (const std::string right = panorama::right_eye_in(jpeg.extended_xmp); !right.empty())
            return decode_views(file, right);
    }
    if (!jpeg.is_whole && !png.is_whole) {
        check_picture_size(PairLayout().eye_in(size));
        throw std::runtime_error(damaged_file);
    }
    return unpack(file, presumed_layout(name, settings));
}

}  // namespace

StereoPicture decode_pair(std::string_view file, const std::filesystem::path& name,
                          const Settings* settings) try {
    const JpegFacts jpeg = is_jpeg(file) ? read_jpeg_segments(file) : JpegFacts();
    const PngFacts png = is_jpeg(file) ? PngFacts() : read_png_chunks(file);
    StereoPicture picture{decode_eyes(file, jpeg, png, name, settings)};
    check_pair(picture.eyes[0].view(), picture.eyes[1].view());
    const Size eye = picture.eyes[0].size();
    picture.is_panorama = eye.width == 2 * eye.height &&
                          panorama::is_equirectangular(is_jpeg(file) ? jpeg.xmp : png.xmp);
    return picture;
} catch (const std::invalid_argument& error) {  // It is the file's fault, not the caller's.
    throw std::runtime_error(error.what());
}

StereoPicture load_pair(const std::filesystem::path& path, const Settings* settings) try {
    return decode_pair(read_picture_file(path), path, settings);
} catch (...) {
    blame_file(path);
}

}  // namespace stereoshim
