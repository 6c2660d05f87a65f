#include "tests/api/scenes.hpp"

namespace stereoshim::test {
namespace {

gtest::Picture filled_with(Color color, int width = 16, int height = 12) {
    gtest::Picture picture(width, height);
    for (int byte = 0; byte < 4 * width * height; ++byte) {
        picture.at(0, 0)[byte] = byte % 4 == 3 ? 255 : color >> (16 - byte % 4 * 8);
    }
    return picture;
}

TEST(Pictures, AreComposedIntoEachStillOutput) {
    const gtest::Pair pair{filled_with(red), filled_with(green)};
    const auto corners = [&](const char* settings) {
        const gtest::Picture output = pair.compose(settings);
        return std::vector{color_at(output, 0, 0), color_at(output, 15, 0),
                           color_at(output, 0, 11)};
    };
    EXPECT_EQ(corners("output=side-by-side"), (std::vector{red, green, red}));
    EXPECT_EQ(corners("output=rows"), (std::vector{red, red, green}));
    EXPECT_EQ(corners(" Output=ROWS\r\n swap-eyes=on"), (std::vector{green, green, red}));
    EXPECT_EQ(corners("output=checkerboard"), (std::vector{red, green, green}));
    EXPECT_EQ(corners("mix=color"), (std::vector{yellow, yellow, yellow}));
    EXPECT_EQ(color_at(pair.compose("output=above-below gap=4"), 8, 6), black);
}

TEST(Pictures, MayDescribeTheCallersMemoryInEitherOrderOfRows) {
    const gtest::Pair pair{filled_with(red), filled_with(green)};
    const gtest::Picture sheet = filled_with(blue, 20, 12);
    StereoshimPicture part{sheet.at(2, 11), 16, 12, -80};
    gtest::check(stereoshim_compose(pair.left.get(), pair.right.get(), "output=top-bottom", &part));
    EXPECT_EQ(color_at(sheet, 2, 11), red);
    EXPECT_EQ(color_at(sheet, 17, 0), green);
    EXPECT_EQ(color_at(sheet, 18, 0), blue);
}

TEST(Pictures, ComposingNamesWhatIsWrong) {
    const gtest::Pair pair{filled_with(red), filled_with(green)};
    const gtest::Picture output(16, 12);
    const auto with = [&](const char* settings) {
        return stereoshim_compose(pair.left.get(), pair.right.get(), settings, output.get());
    };
    EXPECT_TRUE(is_refused(with("output=hologram"), "anaglyph, rows"));
    EXPECT_TRUE(is_refused(with("rows"), "NAME=VALUE"));
    EXPECT_TRUE(is_refused(with("output=page-flip"), "one picture"));
    EXPECT_TRUE(
        is_refused(stereoshim_compose(pair.left.get(), filled_with(red, 8).get(), "", output.get()),
                   "8 x 12"));
    EXPECT_TRUE(
        is_refused(stereoshim_compose(pair.left.get(), pair.right.get(), "", pair.right.get()),
                   "share memory"));
    EXPECT_EQ(color_at(output, 0, 0), black);
}

TEST(Pictures, AreSavedAndLoaded) {
    TemporaryFolder folder;
    const std::string path = folder / "\u00e9t\u00e9.PNG";
    gtest::check(stereoshim_save_picture(path.c_str(), filled_with(0x123456).get()));
    EXPECT_EQ(color_at(gtest::Picture(path), 15, 11), 0x123456U);
    gtest::check(stereoshim_save_picture((folder / "a.jpeg").c_str(), filled_with(yellow).get()));
    EXPECT_TRUE(is_near(color_at(gtest::Picture(folder / "a.jpeg"), 3, 3), yellow));

    StereoshimPicture picture{};
    const auto load = [&](const std::string& file) {
        return stereoshim_load_picture(file.c_str(), &picture);
    };
    const std::string jpeg = read_file(folder / "a.jpeg");
    EXPECT_TRUE(fails(load(folder / "none.png"), STEREOSHIM_FILE_ERROR, "none.png"));
    EXPECT_TRUE(fails(load(folder.write("b.png", "")), STEREOSHIM_FILE_ERROR, "no PNG or JPEG"));
    for (const std::string& cut : {jpeg.substr(0, 200), jpeg.substr(0, jpeg.size() - 5)})
        EXPECT_TRUE(fails(load(folder.write("c.jpg", cut)), STEREOSHIM_FILE_ERROR, "cut short"));
    EXPECT_TRUE(fails(stereoshim_create_picture(16384, 16384, &picture), STEREOSHIM_TOO_LARGE,
                      "past the limit"));
    EXPECT_EQ(picture.pixels, nullptr);
}

}  // namespace
}  // namespace stereoshim::test
