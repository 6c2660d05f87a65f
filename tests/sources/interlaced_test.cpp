#include "tests/support/ctl.hpp"

namespace stereoshim::test {
namespace {

/// The program puts its left eye in the monitor's even rows.
class Interlaced : public OnScreen {
protected:
    /// Each row has a blue of its own.
    static Color color_of(bool is_left, int row) { return (is_left ? red : green) + row; }

    static void draw_rows(const Rect& area) {
        gl::Enable(GL_SCISSOR_TEST);
        for (int row = 0; row < area.height; ++row) {
            gl::Scissor(0, area.height - 1 - row, area.width, 1);
            clear(GL_BACK, color_of((area.y + row) % 2 == 0, row));
        }
    }
};

TEST_F(Interlaced, EachEyeKeepsItsOwnRowsWhereverTheWindowIs) {
    use({{"SOURCE", "rows"}, {"OUTPUT", "left"}});
    TestWindow window({.stereo = false, .area = {0, 1, 64, 64}});
    for (const Rect& area : {Rect{0, 1, 64, 64}, {0, 2, 64, 64}, {0, 2, 64, 63}, {0, 5, 64, 63}}) {
        window.place(area);
        draw_rows(area);
        window.swap();
        for (const bool is_left : {true, false}) {
            ctl({"set", is_left ? "output=left" : "output=right"});
            EXPECT_TRUE(eventually([&] {
                return matches(window.capture(), [&](int, int row) {
                    const bool is_own = ((area.y + row) % 2 == 0) == is_left;
                    return color_of(is_left, is_own                  ? row
                                             : row + 1 < area.height ? row + 1
                                                                     : row - 1);
                });
            })) << "at row "
                << area.y << ", " << area.height << " high";
        }
    }
}

TEST_F(Interlaced, AStippleGoesToAnyOutput) {
    use({{"SOURCE", "rows"}, {"OUTPUT", "side-by-side"}});
    const TestWindow window({.stereo = false});
    cover(red);
    std::array<GLuint, 32> odd_rows_from_the_top{};
    for (int row = 0; row < 32; row += 2) odd_rows_from_the_top[row] = ~0U;
    gl::PolygonStipple(reinterpret_cast<const GLubyte*>(odd_rows_from_the_top.data()));
    gl::Enable(GL_POLYGON_STIPPLE);
    cover(green);
    window.swap();
    gl::Finish();
    EXPECT_TRUE(matches(window.capture(), [](int x, int) { return x < 32 ? red : green; }));
}

}  // namespace
}  // namespace stereoshim::test
