#include "shim/layout/row_kernels.hpp"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include <utility>

namespace stereoshim::rows {
namespace portable {

void swap_red_and_blue(const Pixel* from, int count, Pixel alpha, Pixel* to) {
    for (int x = 0; x < count; ++x) to[x] = with_red_and_blue_swapped(from[x]) | alpha;
}

void make_opaque(Pixel* row, int count) {
    for (int x = 0; x < count; ++x) row[x] |= opaque_black;
}

void halve(const Pixel* wide, int count, Pixel* to) {
    for (int x = 0; x < count; ++x, wide += 2) to[x] = mean(wide[0], wide[1]);
}

void average(const Pixel* first, const Pixel* second, int count, Pixel* to) {
    for (int x = 0; x < count; ++x) to[x] = mean(first[x], second[x]);
}

void copy_odd(const Pixel* from, int count, Pixel* to) {
    for (int x = 1; x < count; x += 2) to[x] = from[x];
}

void accumulate(const Pixel* row, unsigned share, int count, std::uint16_t* sums) {
    const auto* channels = reinterpret_cast<const std::uint8_t*>(row);
    for (int index = 0; index < 4 * count; ++index) sums[index] += channels[index] * share;
}

void take_sums(std::uint16_t* sums, int count, Pixel* to) {
    auto* channels = reinterpret_cast<std::uint8_t*>(to);
    for (int index = 0; index < 4 * count; ++index)
        channels[index] = (std::exchange(sums[index], 0) + 128) >> 8;
}

int fill_while_equal(const Pixel* left, Pixel in_left, const Pixel* right, Pixel in_right,
                     int count, Pixel value, Pixel* to) {
    int x = 0;
    for (; x < count && left[x] == in_left && right[x] == in_right; ++x) to[x] = value;
    return x;
}

}  // namespace portable

// Each of the rest takes four pixels at a time, and leaves the last few to its portable form.
// NOLINTBEGIN(portability-simd-intrinsics)
#ifdef __SSE2__
namespace {

__m128i load(const void* from) { return _mm_loadu_si128(static_cast<const __m128i*>(from)); }
void store(void* to, __m128i four) { _mm_storeu_si128(static_cast<__m128i*>(to), four); }
__m128i four_of(Pixel pixel) { return _mm_set1_epi32(static_cast<int>(pixel)); }

__m128i swapped(__m128i four) {
    const __m128i outer = four & four_of(0x00ff00ff);
    return (four ^ outer) | _mm_slli_epi32(outer, 16) | _mm_srli_epi32(outer, 16);
}

}  // namespace
#endif

void swap_red_and_blue(const Pixel* from, int count, Pixel alpha, Pixel* to) {
#ifdef __SSE2__
    for (; count >= 4; count -= 4, from += 4, to += 4)
        store(to, swapped(load(from) | four_of(alpha)));
#endif
    portable::swap_red_and_blue(from, count, alpha, to);
}

void stream_swapped(const Pixel* from, int count, Pixel alpha, Pixel* to) {
#ifdef __SSE2__
    for (; count > 0 && reinterpret_cast<std::uintptr_t>(to) % sizeof(__m128i); --count)
        portable::swap_red_and_blue(from++, 1, alpha, to++);
    for (; count >= 4; count -= 4, from += 4, to += 4)
        _mm_stream_si128(reinterpret_cast<__m128i*>(to), swapped(load(from) | four_of(alpha)));
    _mm_sfence();
#endif
    portable::swap_red_and_blue(from, count, alpha, to);
}

void make_opaque(Pixel* row, int count) {
#ifdef __SSE2__
    for (; count >= 4; count -= 4, row += 4) store(row, load(row) | four_of(opaque_black));
#endif
    portable::make_opaque(row, count);
}

void halve(const Pixel* wide, int count, Pixel* to) {
#ifdef __SSE2__
    for (; count >= 4; count -= 4, wide += 8, to += 4) {
        const __m128 first = _mm_castsi128_ps(load(wide));
        const __m128 second = _mm_castsi128_ps(load(wide + 4));
        const __m128 even = _mm_shuffle_ps(first, second, _MM_SHUFFLE(2, 0, 2, 0));
        const __m128 odd = _mm_shuffle_ps(first, second, _MM_SHUFFLE(3, 1, 3, 1));
        store(to, _mm_avg_epu8(_mm_castps_si128(even), _mm_castps_si128(odd)));
    }
#endif
    portable::halve(wide, count, to);
}

void average(const Pixel* first, const Pixel* second, int count, Pixel* to) {
#ifdef __SSE2__
    for (; count >= 4; count -= 4, first += 4, second += 4, to += 4)
        store(to, _mm_avg_epu8(load(first), load(second)));
#endif
    portable::average(first, second, count, to);
}

void copy_odd(const Pixel* from, int count, Pixel* to) {
#ifdef __SSE2__
    const __m128i odd = _mm_set_epi32(-1, 0, -1, 0);
    for (; count >= 4; count -= 4, from += 4, to += 4)
        store(to, (load(from) & odd) | _mm_andnot_si128(odd, load(to)));
#endif
    portable::copy_odd(from, count, to);
}

void accumulate(const Pixel* row, unsigned share, int count, std::uint16_t* sums) {
#ifdef __SSE2__
    const auto add = [shares = _mm_set1_epi16(static_cast<short>(share))](std::uint16_t* to,
                                                                          __m128i channels) {
        store(to, _mm_add_epi16(load(to), _mm_mullo_epi16(channels, shares)));
    };
    for (; count >= 4; count -= 4, row += 4, sums += 16) {
        add(sums, _mm_unpacklo_epi8(load(row), _mm_setzero_si128()));
        add(sums + 8, _mm_unpackhi_epi8(load(row), _mm_setzero_si128()));
    }
#endif
    portable::accumulate(row, share, count, sums);
}

void take_sums(std::uint16_t* sums, int count, Pixel* to) {
#ifdef __SSE2__
    const auto take = [](std::uint16_t* from) {
        const __m128i rounded = _mm_srli_epi16(_mm_add_epi16(load(from), _mm_set1_epi16(128)), 8);
        store(from, _mm_setzero_si128());
        return rounded;
    };
    for (; count >= 4; count -= 4, sums += 16, to += 4)
        store(to, _mm_packus_epi16(take(sums), take(sums + 8)));
#endif
    portable::take_sums(sums, count, to);
}

int fill_while_equal(const Pixel* left, Pixel in_left, const Pixel* right, Pixel in_right,
                     int count, Pixel value, Pixel* to) {
    int x = 0;
#ifdef __SSE2__
    for (; x + 4 <= count; x += 4) {
        const __m128i equal = _mm_cmpeq_epi32(load(left + x), four_of(in_left)) &
                              _mm_cmpeq_epi32(load(right + x), four_of(in_right));
        if (_mm_movemask_epi8(equal) != 0xffff) break;
        store(to + x, four_of(value));
    }
#endif
    return x + portable::fill_while_equal(left + x, in_left, right + x, in_right, count - x, value,
                                          to + x);
}
// NOLINTEND(portability-simd-intrinsics)

}  // namespace stereoshim::rows
