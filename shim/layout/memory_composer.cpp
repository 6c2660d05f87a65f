#include "shim/layout/memory_composer.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "shim/layout/color_mixer.hpp"
#include "shim/layout/row_kernels.hpp"
#include "shim/layout/row_sampler.hpp"
#include "shim/layout/smoother.hpp"

namespace stereoshim {
namespace {

class PaneRows {
public:
    PaneRows(const Layout& layout, const Pane& pane, const std::array<EyeRows*, 2>& eyes,
             const std::optional<ColorMixer>& mixer)
        : weave_(layout.weave.value_or(Weave{})),
          width_(pane.area.width),
          mixer_(mixer),
          samplers_{sampler(layout, pane, eyes, pane.eye),
                    sampler(layout, pane, eyes, other(pane.eye))},
          smoothers_{Smoother(weave_, pane.area.size()), Smoother(weave_, pane.area.size())},
          row_(width_),
          swapped_(width_) {}

    /// Valid until the next call.
    const Pixel* row(int y) {
        const int first = (weave_.by_row * y + weave_.phase) % 2;
        const Pixel* row = unwoven(y, first, row_.data());
        if (!weave_.by_column) return row;
        if (row != row_.data()) std::copy_n(row, width_, row_.data());
        rows::copy_odd(unwoven(y, 1 - first, swapped_.data()), width_, row_.data());
        return row_.data();
    }

private:
    static RowSampler sampler(const Layout& layout, const Pane& pane,
                              const std::array<EyeRows*, 2>& eyes, Eye eye) {
        return {*eyes[eye], pane, static_cast<double>(layout.shift[eye]) / layout.size.width};
    }

    const Pixel* unwoven(int y, int own, Pixel* room) {
        const Pixel* row = row_of(own, y);
        if (!mixer_) return row;
        mixer_->mix(row, row_of(1 - own, y), width_, room);
        return room;
    }

    const Pixel* row_of(int eye, int y) {
        return weave_.is_smoothed ? smoothers_[eye].row(samplers_[eye], y) : samplers_[eye].row(y);
    }

    Weave weave_;
    int width_;
    const std::optional<ColorMixer>& mixer_;
    std::array<RowSampler, 2> samplers_;  ///< Of the pane's eye, and of the other.
    std::array<Smoother, 2> smoothers_;
    std::vector<Pixel> row_;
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

void paint(const Fill& fill, const Pixels& output, ChannelOrder order) {
    const Pixel color =
        opaque_black |
        (order != ChannelOrder::rgba ? fill.color : with_red_and_blue_swapped(fill.color));
    const Rect area = intersection(fill.area, whole(output.size));
    if (area.empty()) return;
    for (int y = area.y; y < area.y + area.height; ++y) {
        std::fill_n(reinterpret_cast<Pixel*>(output.row(y)) + area.x, area.width, color);
    }
}

}  // namespace

void compose(const Layout& layout, const std::array<ConstPixels, 2>& eyes, const Pixels& output,
             ChannelOrder order) {
    RowsInMemory left(eyes[left_eye]);
    RowsInMemory right(eyes[right_eye]);
    compose_rows(layout, {&left, &right}, output, order, 0, output.size.height);
}

void compose_rows(const Layout& layout, const std::array<EyeRows*, 2>& eyes, const Pixels& output,
                  ChannelOrder order, int first, int count) {
    compose_panes(layout, eyes, output, order, first, count);
    decorate(layout, output, order);
}

void compose_panes(const Layout& layout, const std::array<EyeRows*, 2>& eyes, const Pixels& output,
                   ChannelOrder order, int first, int count) {
    std::optional<ColorMixer> mixer;
    if (layout.anaglyph) mixer.emplace(*layout.anaglyph, 0);
    if (const auto leak = static_cast<float>(layout.crosstalk); leak > 0) {
        mixer.emplace(Anaglyph{glm::mat3(1 - leak), glm::mat3(-leak), true}, leak);
    }
    const Pixel alpha = order == ChannelOrder::bgr ? opaque_black : 0;
    for (const Pane& pane : layout.panes) {
        const Rect area = intersection(pane.area, {0, first, output.size.width, count});
        if (area.empty()) continue;
        PaneRows of_pane(layout, pane, eyes, mixer);
        for (int y = area.y; y < area.y + area.height; ++y) {
            const Pixel* from = of_pane.row(y - pane.area.y);
            Pixel* to = reinterpret_cast<Pixel*>(output.row(y)) + area.x;
            if (order != ChannelOrder::rgba) {
                rows::stream_swapped(from, area.width, alpha, to);
            } else {
                std::copy_n(from, area.width, to);
            }
        }
    }
}

void decorate(const Layout& layout, const Pixels& output, ChannelOrder order) {
    for (const Sprite& sprite : layout.sprites) blend(sprite, output);  // They are gray.
    for (const Fill& fill : layout.fills) paint(fill, output, order);
}

}  // namespace stereoshim
