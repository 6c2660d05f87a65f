#include "shim/sources/depth_probe.hpp"

namespace stereoshim::mono {

void DepthProbe::read(ImageOps& ops, Layer& layer) const {
    layer.size = after->size();
    layer.scale = scale;
    layer.cleared = cleared;
    layer.depths_before.clear();
    if (before) read_depths(ops, *before, whole(layer.size), layer.depths_before);
    read_depths(ops, *after, whole(layer.size), layer.depths);
}

void read_depths(ImageOps& ops, const Image& image, const Rect& area,
                 std::vector<DepthWord>& depths) {
    depths.resize(area.size().area());
    ops.read(image, area, lossless_packing(image.format()), depths.data());
}

void read_colors(ImageOps& ops, const Image& image, const Rect& area,
                 std::vector<ColorWord>& colors) {
    colors.resize(area.size().area());
    ops.read(image, area, rgba_bytes, colors.data());
}

void write_colors(ImageOps& ops, const Image& image, const Rect& area,
                  const std::vector<ColorWord>& colors) {
    ops.write(image, area, rgba_bytes, colors.data());
}

}  // namespace stereoshim::mono
