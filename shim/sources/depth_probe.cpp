#include "shim/sources/depth_probe.hpp"

namespace stereoshim::mono {

Size size_of_sample(Size size) {
    constexpr double samples = 150'000;
    const int step =
        static_cast<int>(std::ceil(std::sqrt(static_cast<double>(size.area()) / samples)));
    return {(size.width + step - 1) / step, (size.height + step - 1) / step};
}

std::vector<Rect> bands_of(Size size) {
    const int rows = std::max(250'000 / std::max(size.width, 1), 1);
    std::vector<Rect> bands;
    for (int y = 0; y < size.height; y += rows)
        bands.push_back({0, y, size.width, std::min(rows, size.height - y)});
    return bands;
}

DepthProbe DepthProbe::shrunk(ImageOps& ops, ImagePool& pool) const {
    DepthProbe sample = *this;
    const Size small = size_of_sample(area.size());
    if (small == size()) return sample;
    if (before) sample.before = pool.extract(ops, *before, whole(size()), small);
    sample.after = pool.extract(ops, *after, is_in_place ? area : whole(size()), small);
    sample.is_in_place = false;
    return sample;
}

void DepthProbe::read(ImageOps& ops, const Rect& part, Layer& layer) const {
    layer.size = part.size();
    layer.scale = scale;
    layer.cleared = cleared;
    layer.depths_before.clear();
    if (before) read_depths(ops, *before, part, layer.depths_before);
    read_depths(ops, *after, is_in_place ? part.moved(area.x, area.y) : part, layer.depths);
}

DepthRange DepthProbe::measure(ImageOps& ops) const {
    DepthRange range;
    Layer layer;
    for (const Rect& band : bands_of(size())) {
        read(ops, band, layer);
        range.add(layer.depth_range());
    }
    return range;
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
