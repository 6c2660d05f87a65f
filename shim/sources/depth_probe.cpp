#include "shim/sources/depth_probe.hpp"

namespace stereoshim::mono {

Size size_of_sample(Size size) {
    constexpr double samples = 150'000;
    const int step =
        static_cast<int>(std::ceil(std::sqrt(static_cast<double>(size.area()) / samples)));
    return {(size.width + step - 1) / step, (size.height + step - 1) / step};
}

DepthProbe DepthProbe::shrunk(ImageOps& ops, ImagePool& pool) const {
    DepthProbe sample = *this;
    const Size size = size_of_sample(area.size());
    for (ImageRef* image : {&sample.before, &sample.after}) {
        if (*image && (*image)->size() != size)
            *image = pool.extract(ops, **image, whole((*image)->size()), size);
    }
    return sample;
}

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
    ops.read(image, area, depth_words(image.format()), depths.data());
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
