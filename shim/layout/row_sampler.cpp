#include "shim/layout/row_sampler.hpp"

#include <algorithm>
#include <cmath>

#include "shim/layout/row_kernels.hpp"

namespace stereoshim {
namespace {

/// A pixel's four channels with 16 bits each, so that one product weighs them all.
using WideChannels = std::uint64_t;

WideChannels widened(Pixel pixel) {
    return (pixel | WideChannels{pixel} << 24) & 0x00ff00ff00ff00ff;
}

/// For a sum whose shares add up to 256.
Pixel narrowed(WideChannels sum) {
    const WideChannels rounded = (sum + 0x0080008000800080) >> 8 & 0x00ff00ff00ff00ff;
    return static_cast<Pixel>(rounded | rounded >> 24);
}

/// The two pixels that a bilinear sample lies between.
struct Between {
    Between(double place, int length) {
        const double at = std::clamp(place * length - 0.5, 0.0, length - 1.0);
        first = static_cast<int>(at);
        second = std::min(first + 1, length - 1);
        toward_second = at - first;
    }

    int first;
    int second;
    double toward_second;
};

}  // namespace

RowSampler::RowSampler(EyeRows& source, const Pane& pane, double shift)
    : source_(source),
      size_(source.size()),
      pane_(pane),
      shift_(shift),
      sums_(sizeof(Pixel) * size_.width),
      blended_(size_.width),
      row_(pane.area.width) {
    const Taps taps = taps_for(pane, size_);
    rows_ = make_filter(pane.area.height, pane.picture.height, size_.height,
                        taps.vertical ? taps.count : 1, pane.mirror == Mirror::vertical, 0);
    const bool mirrored = pane.mirror == Mirror::horizontal;
    if (shift == 0 && !mirrored && pane.area.width == pane.picture.width) {
        if (size_.width == pane.area.width) across_ = Across::same;
        if (size_.width == 2 * pane.area.width) across_ = Across::halved;
    }
    if (across_ != Across::filtered) return;
    columns_ = make_filter(pane.area.width, pane.picture.width, size_.width,
                           taps.vertical ? 1 : taps.count, mirrored, shift);
}

RowSampler::Filter RowSampler::make_filter(int length, int picture, int source, int taps,
                                           bool mirrored, double shift) {
    Filter filter{{}, 2 * taps};
    for (int pixel = 0; pixel < length; ++pixel) {
        double total = 0;  // Rounding the running total keeps the shares' sum exact.
        const auto add = [&](int index, double share) {
            const long before = std::lround(total);
            total += share * 256 / taps;
            filter.weights.push_back({index, static_cast<unsigned>(std::lround(total) - before)});
        };
        for (int tap = 0; tap < taps; ++tap) {
            const double along = std::min((pixel + (tap + 0.5) / taps) / picture, 1.0);
            const double place = (mirrored ? 1 - along : along) - shift;
            const double seen = place < 0 || place > 1 ? 0 : 1;
            const Between between(place, source);
            add(between.first, seen * (1 - between.toward_second));
            add(between.second, seen * between.toward_second);
        }
    }
    return filter;
}

const Pixel* RowSampler::row(int y) {
    if (pane_.lens) {
        sample_through_lens(y);
        return row_.data();
    }
    const Pixel* source = source_row(y);
    if (across_ == Across::same) return source;
    if (across_ == Across::halved) {
        rows::halve(source, pane_.area.width, row_.data());
        return row_.data();
    }
    const Weight* weight = columns_.weights.data();
    for (Pixel& pixel : row_) {
        WideChannels sum = 0;
        unsigned unseen = 256;
        for (const Weight* end = weight + columns_.per_pixel; weight != end; ++weight) {
            sum += widened(source[weight->index]) * weight->share;
            unseen -= weight->share;
        }
        pixel = narrowed(sum + widened(opaque_black) * unseen);
    }
    return row_.data();
}

const Pixel* RowSampler::source_row(int y) {
    const Weight* first = &rows_.weights[static_cast<std::size_t>(y) * rows_.per_pixel];
    const Weight* end = first + rows_.per_pixel;
    for (const Weight* weight = first; weight != end; ++weight) {
        if (weight->share == 256) return source_.row(weight->index);
    }
    for (const Weight* weight = first; weight != end; ++weight) {
        if (weight->share)
            rows::accumulate(source_.row(weight->index), weight->share, size_.width, sums_.data());
    }
    rows::take_sums(sums_.data(), size_.width, blended_.data());
    return blended_.data();
}

void RowSampler::sample_through_lens(int y) {
    const auto blend = [](Pixel a, Pixel b, double toward_b) {
        const auto share = static_cast<unsigned>(toward_b * 256);
        return narrowed(widened(a) * (256 - share) + widened(b) * share);
    };
    for (int x = 0; x < pane_.area.width; ++x) {
        const glm::dvec2 place = pane_.lens->place_at({x + 0.5, y + 0.5}) - glm::dvec2(shift_, 0);
        row_[x] = opaque_black;
        if (place.x < 0 || place.x > 1 || place.y < 0 || place.y > 1) continue;
        const Between across(place.x, size_.width);
        const Between down(place.y, size_.height);
        const auto in_row = [&](int row) {
            const Pixel* pixels = source_.row(row);
            return blend(pixels[across.first], pixels[across.second], across.toward_second);
        };
        row_[x] = blend(in_row(down.first), in_row(down.second), down.toward_second);
    }
}

}  // namespace stereoshim
