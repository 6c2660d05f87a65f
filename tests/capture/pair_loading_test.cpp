#include "shim/capture/pair_loading.hpp"

#include "shim/capture/codecs.hpp"
#include "shim/capture/stereo_file.hpp"
#include "tests/support/on_screen.hpp"

namespace stereoshim::test {
namespace {

using testing::ThrowsMessage;

class PairFiles : public testing::Test {
protected:
    static Bitmap filled(Pixel color) {
        Bitmap picture({19, 8});
        std::fill_n(reinterpret_cast<Pixel*>(picture.pixels().top_row), picture.size().area(),
                    color);
        return picture;
    }
    std::string saved_as(const std::string& name) {
        save_pair(folder / name, bright.view(), dark.view());
        return read_file(folder / name);
    }
    static bool bright_is_left(const std::string& file, const char* name) {
        const auto [left, right] = decode_pair(file, name).eyes;
        EXPECT_EQ(left.size(), (Size{19, 8}));
        EXPECT_NE(*left.view().top_row > 128, *right.view().top_row > 128);
        return *left.view().top_row > 128;
    }
    static std::string jps_segment(std::uint32_t descriptor) {
        return jpeg_segment(
            3, "_JPSJPS_" + big_endian(4, 2) + big_endian(descriptor) + big_endian(0, 2));
    }

    TemporaryFolder folder;
    const Bitmap bright = filled(0xffe0e0e0);
    const Bitmap dark = filled(0xff202020);
};

TEST_F(PairFiles, OurPngsComeBackExactly) {
    for (const char* name : {"a.png", "a.PNS"}) {
        saved_as(name);
        EXPECT_TRUE((load_pair(folder / name).eyes == std::array{bright, dark})) << name;
    }
}

TEST_F(PairFiles, WhatAFileSaysOfItselfCountsBeforeItsName) {
    for (const char* name : {"a.png", "a.jps", "a.mpo"})
        EXPECT_TRUE(bright_is_left(saved_as(name), "b.pns"));
    const Sheet across = Sheet::side_by_side(bright.view(), dark.view());
    EXPECT_FALSE(bright_is_left(across.jpeg(), "a.jps"));
    EXPECT_TRUE(bright_is_left(across.jpeg(jps_segment(0x40201)), "a.jps"));
    EXPECT_FALSE(bright_is_left(Sheet::stacked(bright.view(), dark.view()).jpeg(jps_segment(0x301)),
                                "a.jpg"));
    EXPECT_FALSE(bright_is_left(
        Sheet::side_by_side(bright.view(), dark.view(), 5).png(png_chunk("sTER", big_endian(0, 1))),
        "a.png"));
}

TEST_F(PairFiles, AJpsThatSaysItIsSqueezedIsStretched) {
    const std::string file =
        Sheet::side_by_side(bright.view(), dark.view()).jpeg(jps_segment(0x20201));
    EXPECT_EQ(decode_pair(file, "a.jps").eyes[0].size(), (Size{38, 8}));
}

TEST_F(PairFiles, ASinglePictureIsNoPair) {
    const Sheet sheet(bright.view());
    for (const auto& [name, file] : {std::pair("a.png", sheet.png()), {"a.mpo", sheet.jpeg()}}) {
        EXPECT_THAT([path = folder.write(name, file)] { load_pair(path); },
                    ThrowsMessage<std::runtime_error>(
                        HasSubstr(name + std::string("': it is a single picture"))));
    }
}

TEST_F(PairFiles, EveryCutAndEveryFlippedBitOfAPngIsRefused) {
    for (const char* name : {"a.png", "a.pns", "a.jps", "a.mpo"}) {
        const std::string file = saved_as(name);
        for (std::size_t length = 0; length < file.size(); ++length)
            EXPECT_THROW(decode_pair(file.substr(0, length), name), std::runtime_error)
                << name << length;
    }
    const std::string file = saved_as("a.png");
    for (std::size_t at = 0; at < file.size(); ++at) {
        std::string damaged = file;
        damaged[at] ^= 1;
        EXPECT_ANY_THROW(decode_pair(damaged, "a.png")) << at;
    }
}

TEST_F(PairFiles, AHugePairIsRefusedByItsHeader) {
    std::string file = saved_as("a.pns");
    file.replace(8, 25,
                 png_chunk("IHDR", big_endian(40000) + big_endian(100) + file.substr(24, 5)));
    EXPECT_THAT([&] { decode_pair(file, "a.pns"); },
                ThrowsMessage<std::length_error>(HasSubstr("20000 x 100 is past the limit")));
}

}  // namespace
}  // namespace stereoshim::test
