#include <algorithm>
#include <array>
#include <cmath>

#include "tests/support/on_screen.hpp"

namespace stereoshim::test {
namespace {

// At odd coordinates, where the window's first row and column are not the left eye's.
constexpr Rect area{101, 51, 200, 120};

struct Case {
    std::string name;
    std::map<std::string, std::string> settings;
    std::function<Color(int, int)> picture;
};

/// Each eye has a colour of its own in each quarter, so that a flip or a mix-up shows.
Color left(int x, int y) {
    return 0xc00000 | (x < 100 ? 0x20 : 0xe0) << 8 | (y < 60 ? 0x40 : 0xa0);
}
Color right(int x, int y) { return left(x, y) ^ 0xf04080; }
Color shifted(Color (*eye)(int, int), int x, int y) {
    return x < 0 || x >= 200 ? black : eye(x, y);
}

void draw_eyes() {
    for (const auto& [buffer, eye] : {std::pair(GL_BACK_LEFT, &left), {GL_BACK_RIGHT, &right}}) {
        gl::DrawBuffer(buffer);
        for (const auto& [x, y] : {std::pair(0, 0), {100, 0}, {0, 60}, {100, 60}}) {
            gl::Viewport(x, 60 - y, 100, 60);
            cover(eye(x, y));
        }
    }
}

using Light = std::array<double, 3>;

Light channels(Color color) {
    return {(color >> 16) / 255.0, (color >> 8 & 255) / 255.0, (color & 255) / 255.0};
}

Light to_light(Color color) {
    Light light = channels(color);
    for (double& c : light) c = c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4);
    return light;
}

Color from_light(const Light& light) {
    Color color = 0;
    for (double c : light) {
        c = std::clamp(c, 0.0, 1.0);
        color =
            color << 8 |
            std::lround(255 * (c <= 0.0031308 ? c * 12.92 : 1.055 * std::pow(c, 1 / 2.4) - 0.055));
    }
    return color;
}

/// Each row has the weights of the left eye's three channels, then the right eye's.
std::function<Color(int, int)> dubois(const std::array<std::array<double, 6>, 3>& rows) {
    return [=](int x, int y) {
        const Light l = to_light(left(x, y));
        const Light r = to_light(right(x, y));
        Light mixed{};
        for (int out = 0; out < 3; ++out) {
            for (int in = 0; in < 3; ++in) {
                mixed[out] += rows[out][in] * l[in] + rows[out][in + 3] * r[in];
            }
        }
        return from_light(mixed);
    };
}

Color gray(Color color) {
    const auto [r, g, b] = channels(color);
    return std::lround(255 * (0.299 * r + 0.587 * g + 0.114 * b)) * 0x010101;
}

Color cancelled(Color own, Color other) {
    Light light = to_light(own);
    for (int c = 0; c < 3; ++c) light[c] += 0.1 * (1 - light[c] - to_light(other)[c]);
    return from_light(light);
}

/// Half of each pixel is its own, and half comes from the neighbours that the other eye gets.
Color smoothed(Color (*eye)(int, int), int x, int y, const std::vector<Point>& steps) {
    Color color = 0;
    for (const int shift : {0, 8, 16}) {
        const auto level = [&](int across, int down) {
            return eye(x + across, y + down) >> shift & 255;
        };
        double others = 0;
        for (const Point& step : steps) others += level(step.x, step.y) + level(-step.x, -step.y);
        color |= std::lround(level(0, 0) / 2.0 + others / 4 / std::ssize(steps)) << shift;
    }
    return color;
}

std::vector<Case> smoothed_weaves() {
    return {
        {"rows_smoothed",
         {{"OUTPUT", "rows"}, {"SMOOTHING", "on"}},
         [](int x, int y) {
             return smoothed(y % 2 ? left : right, x, y, {{0, 1}});
         }},
        {"columns_smoothed",
         {{"OUTPUT", "columns"}, {"SMOOTHING", "on"}},
         [](int x, int y) {
             return smoothed(x % 2 ? left : right, x, y, {{1, 0}});
         }},
        {"checkerboard_smoothed",
         {{"OUTPUT", "checkerboard"}, {"SMOOTHING", "on"}},
         [](int x, int y) {
             return smoothed((x + y) % 2 ? right : left, x, y, {{1, 0}, {0, 1}});
         }},
    };
}

std::vector<Case> layouts() {
    const auto beside = [](auto first, auto second) {
        return [=](int x, int y) { return x < 100 ? first(2 * x, y) : second(2 * x - 200, y); };
    };
    return {
        {"left", {{"OUTPUT", "left"}, {"CROSSTALK", "0.1"}}, left},
        {"right", {{"OUTPUT", "right"}}, right},
        {"right_swapped", {{"OUTPUT", "right"}, {"SWAP_EYES", "1"}}, left},
        {"side_by_side", {{"OUTPUT", "side-by-side"}}, beside(left, right)},
        {"cross_eyed", {{"OUTPUT", "cross-eyed"}}, beside(right, left)},
        {"cross_eyed_swapped", {{"OUTPUT", "cross-eyed"}, {"SWAP_EYES", "1"}}, beside(left, right)},
        {"top_bottom",
         {{"OUTPUT", "top-bottom"}},
         [](int x, int y) { return y < 60 ? left(x, 2 * y) : right(x, 2 * y - 120); }},
        {"above_below",
         {{"OUTPUT", "above-below"}, {"GAP", "40"}},
         [](int x, int y) {
             return y < 40 ? left(x, 3 * y) : y < 80 ? black : right(x, 3 * y - 240);
         }},
        {"rows", {{"OUTPUT", "rows"}}, [](int x, int y) { return (y % 2 ? left : right)(x, y); }},
        {"rows_swapped",
         {{"OUTPUT", "rows"}, {"SWAP_EYES", "1"}},
         [](int x, int y) { return (y % 2 ? right : left)(x, y); }},
        {"columns",
         {{"OUTPUT", "columns"}},
         [](int x, int y) { return (x % 2 ? left : right)(x, y); }},
        {"checkerboard",
         {{"OUTPUT", "checkerboard"}},
         [](int x, int y) { return ((x + y) % 2 ? right : left)(x, y); }},
        {"rows_shifted",
         {{"OUTPUT", "rows"}, {"SHIFT", "10"}},
         [](int x, int y) { return y % 2 ? shifted(left, x + 10, y) : shifted(right, x - 10, y); }},
        {"side_by_side_shifted",
         {{"OUTPUT", "side-by-side"}, {"SHIFT", "-10"}},
         beside([](int x, int y) { return shifted(left, x - 10, y); },
                [](int x, int y) { return shifted(right, x + 10, y); })},
        {"rows_cancelled",
         {{"OUTPUT", "rows"}, {"CROSSTALK", "0.1"}},
         [](int x, int y) {
             return y % 2 ? cancelled(left(x, y), right(x, y)) : cancelled(right(x, y), left(x, y));
         }},
        {"side_by_side_cancelled",
         {{"OUTPUT", "side-by-side"}, {"CROSSTALK", "0.1"}},
         beside([](int x, int y) { return cancelled(left(x, y), right(x, y)); },
                [](int x, int y) { return cancelled(right(x, y), left(x, y)); })},
    };
}

std::vector<Case> anaglyphs() {
    std::vector<Case> cases{
        {"dubois_by_default",
         {{"CROSSTALK", "0.1"}},
         dubois({{{.437, .449, .164, -.011, -.032, -.007},
                  {-.062, -.062, -.024, .377, .761, .009},
                  {-.048, -.050, -.017, -.026, -.093, 1.234}}})},
        {"dubois_green_magenta",
         {{"GLASSES", "green-magenta"}},
         dubois({{{-.062, -.158, -.039, .529, .705, .024},
                  {.284, .668, .143, -.016, -.015, -.065},
                  {-.015, -.027, .021, .009, .075, .937}}})},
        {"dubois_amber_blue",
         {{"GLASSES", "amber-blue"}},
         dubois({{{1.062, -.205, .299, -.016, -.123, -.017},
                  {-.026, .908, .068, .006, .062, -.017},
                  {-.038, -.173, .022, .094, .185, .911}}})},
        {"red_blue",
         {{"GLASSES", "red-blue"}},
         [](int x, int y) { return (gray(left(x, y)) & red) | (gray(right(x, y)) & blue); }},
        {"swapped_and_shifted",
         {{"MIX", "color"}, {"SWAP_EYES", "1"}, {"SHIFT", "10"}},
         [](int x, int y) {
             return (shifted(right, x - 10, y) & red) | (shifted(left, x + 10, y) & ~red);
         }},
    };
    for (const auto& [glasses, left_filter] :
         {std::pair("red-cyan", red), {"green-magenta", green}, {"amber-blue", yellow}}) {
        for (const std::string mix : {"color", "half-color", "gray"}) {
            std::string name = mix + "_" + glasses;
            std::replace(name.begin(), name.end(), '-', '_');
            cases.push_back(
                {name,
                 {{"GLASSES", glasses}, {"MIX", mix}},
                 [mix, filter = left_filter](int x, int y) {
                     return ((mix == "color" ? left(x, y) : gray(left(x, y))) & filter) |
                            ((mix == "gray" ? gray(right(x, y)) : right(x, y)) & ~filter);
                 }});
        }
    }
    return cases;
}

class Outputs : public OnScreen, public testing::WithParamInterface<Case> {};

TEST_P(Outputs, ShowEveryPixel) {
    use(GetParam().settings);
    const TestWindow window({.depth_and_stencil = false, .area = area});
    gl::PixelStorei(GL_UNPACK_ROW_LENGTH, 7);
    gl::PixelStorei(GL_PACK_ALIGNMENT, 8);
    draw_eyes();
    window.swap();
    gl::Finish();
    EXPECT_TRUE(matches(window.capture(), GetParam().picture, 2));
    EXPECT_EQ(log(), "");
}

std::string name_of(const testing::TestParamInfo<Case>& info) { return info.param.name; }
INSTANTIATE_TEST_SUITE_P(Layouts, Outputs, testing::ValuesIn(layouts()), name_of);
INSTANTIATE_TEST_SUITE_P(Weaves, Outputs, testing::ValuesIn(smoothed_weaves()), name_of);
INSTANTIATE_TEST_SUITE_P(Anaglyphs, Outputs, testing::ValuesIn(anaglyphs()), name_of);

}  // namespace
}  // namespace stereoshim::test
