#include "shim/layout/memory_composer.hpp"

#include <algorithm>
#include <cstring>
#include <optional>
#include <vector>

#include "shim/layout/color_mixer.hpp"
#include "shim/layout/row_sampler.hpp"
#include "shim/layout/smoother.hpp"

namespace stereoshim {
namespace {

class PaneRows {
public:
    PaneRows(const Layout& layout, const Pane& pane, const std::array<ConstPixels, 2>& eyes,
             const std::optional<ColorMixer>& mixer)
        : weave_(layout.weave.value_or(Weave{})),
          width_(pane.area.width),
          mixer_(mixer),
          samplers_{sampler(layout, pane, eyes, pane.eye),
                    sampler(layout, pane, eyes, other(pane.eye))},
          smoothers_{Smoother(weave_, pane.area.size()), Smoother(weave_, pane.area.size())},
          swapped_(width_) {}

    void write(int y, Pixel* out) {
        const int first = (weave_.by_row * y + weave_.phase) % 2;
        write_unwoven(y, first, out);
        if (!weave_.by_column) return;
        write_unwoven(y, 1 - first, swapped_.data());
        for (int x = 1; x < width_; x += 2) out[x] = swapped_[x];
    }

private:
    static RowSampler sampler(const Layout& layout, const Pane& pane,
                              const std::array<ConstPixels, 2>& eyes, Eye eye) {
        return {eyes[eye], pane, static_cast<double>(layout.shift[eye]) / layout.size.width};
    }

    void write_unwoven(int y, int own, Pixel* out) {
        const Pixel* row = row_of(own, y);
        if (mixer_) return mixer_->mix(row, row_of(1 - own, y), width_, out);
        std::copy_n(row, width_, out);
    }

    const Pixel* row_of(int eye, int y) {
        return weave_.is_smoothed ? smoothers_[eye].row(samplers_[eye], y) : samplers_[eye].row(y);
    }

    Weave weave_;
    int width_;
    const std::optional<ColorMixer>& mixer_;
    std::array<RowSampler, 2> samplers_;  ///< Of the pane's eye, and of the other.
    std::array<Smoother, 2> smoothers_;
    std::vector<Pixel> swapped_;
};

void blend(const Sprite& sprite, const Pixels& output) {
    const ConstPixels image = sprite.image.view();
    for (int y = 0; y < image.size.height; ++y) {
        const std::uint8_t* over = image.row(y);
        std::uint8_t* under = output.row(sprite.corner.y + y) + sprite.corner.x * sizeof(Pixel);
        for (int byte = 0; byte < image.size.width * 4; ++byte) {
            under[byte] = over[byte] + (under[byte] * (255 - over[byte | 3]) + 127) / 255;
        }
    }
}

Pixel with_red_and_blue_swapped(Pixel pixel) {
    return (pixel & 0xff00ff00) | (pixel & 0xff) << 16 | (pixel >> 16 & 0xff);
}

void paint(const Fill& fill, const Pixels& output) {
    const Pixel color = opaque_black | with_red_and_blue_swapped(fill.color);
    const Rect area = intersection(fill.area, whole(output.size));
    if (area.empty()) return;
    for (int y = area.y; y < area.y + area.height; ++y) {
        std::fill_n(reinterpret_cast<Pixel*>(output.row(y)) + area.x, area.width, color);
    }
}

}  // namespace

void compose(const Layout& layout, const std::array<ConstPixels, 2>& eyes, const Pixels& output) {
    compose_rows(layout, eyes, output, 0, output.size.height);
}

void compose_rows(const Layout& layout, const std::array<ConstPixels, 2>& eyes,
                  const Pixels& output, int first, int count) {
    std::optional<ColorMixer> mixer;
    if (layout.anaglyph) mixer.emplace(*layout.anaglyph, 0);
    if (const auto leak = static_cast<float>(layout.crosstalk); leak > 0) {
        mixer.emplace(Anaglyph{glm::mat3(1 - leak), glm::mat3(-leak), true}, leak);
    }
    for (const Pane& pane : layout.panes) {
        const Rect area = intersection(pane.area, {0, first, output.size.width, count});
        if (area.empty()) continue;
        PaneRows rows(layout, pane, eyes, mixer);
        for (int y = area.y; y < area.y + area.height; ++y) {
            rows.write(y - pane.area.y, reinterpret_cast<Pixel*>(output.row(y)) + area.x);
        }
    }
    for (const Sprite& sprite : layout.sprites) blend(sprite, output);
    for (const Fill& fill : layout.fills) paint(fill, output);
}

void swap_red_and_blue(const Pixels& picture) {
    constexpr int block = 8;  // Compilers turn a fixed count into vector instructions.
    for (int y = 0; y < picture.size.height; ++y) {
        auto* next = reinterpret_cast<Pixel*>(picture.row(y));
        Pixel* const end = next + picture.size.width;
        for (; end - next >= block; next += block) {
            for (int x = 0; x < block; ++x) next[x] = with_red_and_blue_swapped(next[x]);
        }
        std::transform(next, end, next, with_red_and_blue_swapped);
    }
}

}  // namespace stereoshim
