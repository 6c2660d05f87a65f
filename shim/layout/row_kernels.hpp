#pragma once

#include <cstdint>

#include "shim/support/pixels.hpp"

/// The inner loops of the memory composer, each over `count` pixels of a row. They use SSE2 where
/// the build has it, and give the same pixels as their portable forms.
namespace stereoshim::rows {

/// It also sets the bits of `alpha`. `from` may be `to`.
void swap_red_and_blue(const Pixel* from, int count, Pixel alpha, Pixel* to);
/// The same past the cache, for a large picture that another process will read.
void stream_swapped(const Pixel* from, int count, Pixel alpha, Pixel* to);
void make_opaque(Pixel* row, int count);
/// Each pixel of `to` is the mean of two neighbours.
void halve(const Pixel* wide, int count, Pixel* to);
/// `to` may be one of the others.
void average(const Pixel* first, const Pixel* second, int count, Pixel* to);
/// Copies the second pixel, the fourth and so on.
void copy_odd(const Pixel* from, int count, Pixel* to);
/// Adds `share` 256ths of each channel to its sum.
void accumulate(const Pixel* row, unsigned share, int count, std::uint16_t* sums);
/// For sums whose shares add up to 256. It leaves them at zero.
void take_sums(std::uint16_t* sums, int count, Pixel* to);
/// Writes `value` for as long as the rows hold `in_left` and `in_right`. Returns how long that is.
int fill_while_equal(const Pixel* left, Pixel in_left, const Pixel* right, Pixel in_right,
                     int count, Pixel value, Pixel* to);

namespace portable {

void swap_red_and_blue(const Pixel* from, int count, Pixel alpha, Pixel* to);
void make_opaque(Pixel* row, int count);
void halve(const Pixel* wide, int count, Pixel* to);
void average(const Pixel* first, const Pixel* second, int count, Pixel* to);
void copy_odd(const Pixel* from, int count, Pixel* to);
void accumulate(const Pixel* row, unsigned share, int count, std::uint16_t* sums);
void take_sums(std::uint16_t* sums, int count, Pixel* to);
int fill_while_equal(const Pixel* left, Pixel in_left, const Pixel* right, Pixel in_right,
                     int count, Pixel value, Pixel* to);

}  // namespace portable
}  // namespace stereoshim::rows
