#include "tests/support/on_screen.hpp"
#include "tests/support/shell.hpp"

namespace stereoshim::test {
namespace {

class OverSwapsThat : public OnScreen, public testing::WithParamInterface<std::string> {};

TEST_P(OverSwapsThat, EachFieldGetsItsOwnEye) {
    std::istringstream swaps(shell("SWAPS=" + GetParam() +
                                   " stereoshim run --output page-flip sh -c "
                                   "'LD_PRELOAD=$LD_PRELOAD:$PROBES/libflipping_driver.so "
                                   "linked_to_gl animate' | grep field | tail -40")
                                 .out);
    int left = 0;
    int right = 0;
    int wrong_in_a_row = 0;
    std::string word;
    for (long field = 0, is_left = 0; swaps >> word >> field >> is_left;) {
        ++(is_left ? left : right);
        // A stall can make one swap late, but must not make those after it late too.
        wrong_in_a_row = field % 2 == is_left ? wrong_in_a_row + 1 : 0;
        EXPECT_LE(wrong_in_a_row, 2) << "field " << field;
    }
    EXPECT_GE(std::min(left, right), 12);
}

INSTANTIATE_TEST_SUITE_P(Flipping, OverSwapsThat, testing::Values("block", "return", "queue"),
                         [](const auto& info) { return info.param; });

}  // namespace
}  // namespace stereoshim::test
