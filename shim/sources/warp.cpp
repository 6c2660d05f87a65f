#include "shim/sources/warp.hpp"

#include <atomic>
#include <future>
#include <thread>

#include "shim/support/pixels.hpp"

namespace stereoshim::mono {
namespace {

/// Parallax is horizontal, so each row is warped by itself.
class RowWarp {
public:
    RowWarp(const Layer& layer, const Parallax& parallax)
        : layer_(layer),
          width_(layer.size.width),
          nearer_is_less_(layer.scale.slope > 0 ? 0 : depth_bits),
          shift_at_zero_(parallax.at(layer.scale.offset)),
          shift_per_word_(parallax.gain * layer.scale.slope / depth_bits),
          places_(width_) {}

    void run(std::size_t first, ColorWord* colors, DepthWord* depths) {
        from_colors_ = &layer_.colors[first];
        from_depths_ = &layer_.depths[first];
        colors_ = colors;
        depths_ = depths;
        for (int x = 0; x < width_; ++x) {
            if (!layer_.has(first + x)) continue;
            const int start = x;
            places_[x] = place_of(x);
            for (; x + 1 < width_ && layer_.has(first + x + 1); ++x) {
                places_[x + 1] = place_of(x + 1);
                if (std::abs(places_[x + 1] - places_[x] - 1) > tear) break;
            }
            draw_surface(start, x, start > 0 && layer_.has(first + start - 1));
        }
    }

private:
    [[nodiscard]] float place_of(int x) const {
        const double shift = shift_at_zero_ + shift_per_word_ * (from_depths_[x] & depth_bits);
        return static_cast<float>(x + std::clamp<double>(shift, -width_, width_));
    }

    /// The first column at or after a place.
    [[nodiscard]] int column_from(float place) const {
        const float inside = std::clamp(place, 0.F, static_cast<float>(width_));
        const int column = static_cast<int>(inside);
        return column + (static_cast<float>(column) < inside);
    }

    void draw_surface(int first, int last, bool follows_another) {
        int column = column_from(places_[first] - 0.5F);
        // A gap opens only where a nearer surface lies on the left, so this is the farther one.
        // Its first pixel may be smoothed with the other's colour.
        const int gap = first == 0        ? 0
                        : follows_another ? column_from(places_[first - 1] + 0.5F)
                                          : column;
        for (int hidden = gap; hidden < column; ++hidden) {
            put(hidden, from_colors_[std::min(first + 1, last)], from_depths_[first]);
        }
        const int end = last + 1 == width_ ? width_ : column_from(places_[last] + 0.5F);
        for (int x = first; column < end; ++column) {
            const auto place = static_cast<float>(column);
            while (x < last && places_[x + 1] <= place) ++x;
            if (x == last || place <= places_[x]) {
                put(column, from_colors_[x], from_depths_[x]);
                continue;
            }
            const float share = (place - places_[x]) / (places_[x + 1] - places_[x]);
            const std::int64_t rise =
                std::int64_t{from_depths_[x + 1] & depth_bits} - (from_depths_[x] & depth_bits);
            const auto in_256ths = static_cast<int>(share * 256);
            put(column, blend(from_colors_[x], from_colors_[x + 1], in_256ths),
                static_cast<DepthWord>((from_depths_[x] & depth_bits) + rise * in_256ths / 256));
        }
    }

    void put(int column, ColorWord color, DepthWord depth) {
        DepthWord& held = depths_[column];
        if (((depth & depth_bits) ^ nearer_is_less_) > ((held & depth_bits) ^ nearer_is_less_))
            return;
        held = (depth & depth_bits) | (held & ~depth_bits);
        colors_[column] = color;
    }

    const Layer& layer_;
    int width_;
    DepthWord nearer_is_less_;  ///< A mask that makes it so.
    double shift_at_zero_;
    double shift_per_word_;
    std::vector<float> places_;  ///< Where the right eye sees each pixel of the row.
    const ColorWord* from_colors_ = nullptr;
    const DepthWord* from_depths_ = nullptr;
    ColorWord* colors_ = nullptr;
    DepthWord* depths_ = nullptr;
};

}  // namespace

DepthRange Layer::depth_range() const {
    DepthWord least = depth_bits;
    DepthWord most = 0;
    for (std::size_t pixel = 0; pixel < depths.size(); ++pixel) {
        if (!has(pixel)) continue;
        least = std::min(least, depths[pixel] & depth_bits);
        most = std::max(most, depths[pixel] & depth_bits);
    }
    DepthRange range;
    if (least > most) return range;
    for (const DepthWord word : {least, most}) range.add(scale.of(word));
    return range;
}

void warp(const Layer& layer, const Parallax& parallax, Backdrop& backdrop) {
    constexpr std::size_t pixels_worth_a_thread = 100'000;
    const int width = layer.size.width;
    const int threads = static_cast<int>(
        std::clamp<std::size_t>(layer.size.area() / pixels_worth_a_thread, 1,
                                std::clamp(std::thread::hardware_concurrency(), 1U, 8U)));
    std::atomic<int> next_row = 0;
    const auto take_rows = [&] {
        RowWarp row(layer, parallax);
        std::vector<DepthWord> cleared;
        for (int y = next_row++; y < layer.size.height; y = next_row++) {
            const std::size_t first = static_cast<std::size_t>(y) * width;
            if (backdrop.depths.empty()) cleared.assign(width, layer.cleared);
            row.run(first, &backdrop.colors[first],
                    backdrop.depths.empty() ? cleared.data() : &backdrop.depths[first]);
        }
    };
    std::vector<std::future<void>> helpers(threads - 1);
    for (auto& helper : helpers) helper = std::async(take_rows);
    take_rows();
    for (auto& helper : helpers) helper.get();
}

void erase(const Layer& layer, std::vector<ColorWord>& colors) {
    const std::size_t width = layer.size.width;
    for (std::size_t row = 0; row < layer.size.area(); row += width) {
        for (std::size_t first = row, end = row; first < row + width; first = ++end) {
            while (end < row + width && layer.has(end)) ++end;
            if (end - first == width) continue;
            const ColorWord left = colors[first > row ? first - 1 : end];
            const ColorWord right = end < row + width ? colors[end] : left;
            for (std::size_t pixel = first; pixel < end; ++pixel) {
                colors[pixel] = pixel - first < end - pixel ? left : right;
            }
        }
    }
}

}  // namespace stereoshim::mono
