#include "shim/sources/depth_probe.hpp"

namespace stereoshim::mono {
namespace {

/// The order that Mesa stores, so that it need not convert.
constexpr Packing color_words{GL_RGBA, GL_UNSIGNED_BYTE, sizeof(ColorWord)};

}  // namespace

void DepthProbe::read(Workbench& bench, Layer& layer) const {
    layer.size = after->size();
    layer.scale = scale;
    layer.cleared = cleared;
    layer.depths_before.clear();
    if (before) read_depths(bench, *before, whole(layer.size), layer.depths_before);
    read_depths(bench, *after, whole(layer.size), layer.depths);
}

void read_depths(Workbench& bench, const Image& image, const Rect& area,
                 std::vector<DepthWord>& depths) {
    depths.resize(area.size().area());
    bench.read(image, area, lossless_packing(image.format()), depths.data());
}

void read_colors(Workbench& bench, const Image& image, const Rect& area,
                 std::vector<ColorWord>& colors) {
    colors.resize(area.size().area());
    bench.read(image, area, color_words, colors.data());
}

void write_colors(Workbench& bench, const Image& image, const Rect& area,
                  const std::vector<ColorWord>& colors) {
    bench.write(image, area, color_words, colors.data());
}

}  // namespace stereoshim::mono
