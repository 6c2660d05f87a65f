#include "shim/layout/row_kernels.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace stereoshim {
namespace {

using Row = std::vector<Pixel>;

Row any_row(int count) {
    return *rc::gen::container<Row>(count, rc::gen::resize(100, rc::gen::arbitrary<Pixel>()));
}

/// What `kernel` leaves in a row, and in one pixel past its end.
template <class Kernel>
Row after(Row row, const Kernel& kernel) {
    row.push_back(0x12345678);
    kernel(row.data());
    return row;
}

#define EXPECT_SAME_PIXELS(kernel, ...)                                       \
    RC_ASSERT(after(before, [&](Pixel* to) { rows::kernel(__VA_ARGS__); }) == \
              after(before, [&](Pixel* to) { rows::portable::kernel(__VA_ARGS__); }))

RC_GTEST_PROP(RowKernels, VectorsGiveThePixelsOfThePortablePath, ()) {
    const int count = *rc::gen::resize(100, rc::gen::inRange(0, 40));
    const Row before = any_row(count);
    const Row one = any_row(2 * count);
    const Row other = any_row(count);
    EXPECT_SAME_PIXELS(swap_red_and_blue, one.data(), count, 0xff000000, to);
    RC_ASSERT(after(one, [&](Pixel* to) {
                  rows::stream_swapped(other.data(), count, 0, to + count);
              }) == after(one, [&](Pixel* to) {
                  rows::swap_red_and_blue(other.data(), count, 0, to + count);
              }));
    EXPECT_SAME_PIXELS(make_opaque, to, count);
    EXPECT_SAME_PIXELS(halve, one.data(), count, to);
    EXPECT_SAME_PIXELS(average, one.data(), other.data(), count, to);
    EXPECT_SAME_PIXELS(copy_odd, one.data(), count, to);

    Row left(count + 1, 1);
    const Row right(count + 1, 2);
    left[*rc::gen::inRange(0, count + 1)] = 3;
    EXPECT_SAME_PIXELS(fill_while_equal, left.data(), 1, right.data(), 2, count, 7, to);
}

RC_GTEST_PROP(RowKernels, VectorsGiveTheSumsOfThePortablePath, ()) {
    const int count = *rc::gen::resize(100, rc::gen::inRange(0, 40));
    const unsigned share = *rc::gen::resize(100, rc::gen::inRange(0U, 257U));
    const Row one = any_row(count);
    const Row other = any_row(count);
    const auto mixed = [&](auto accumulate, auto take_sums) {
        std::vector<std::uint16_t> sums(std::size_t{4} * count);
        accumulate(one.data(), share, count, sums.data());
        accumulate(other.data(), 256 - share, count, sums.data());
        return after(one, [&](Pixel* to) { take_sums(sums.data(), count, to); });
    };
    RC_ASSERT(mixed(rows::accumulate, rows::take_sums) ==
              mixed(rows::portable::accumulate, rows::portable::take_sums));
}

}  // namespace
}  // namespace stereoshim
