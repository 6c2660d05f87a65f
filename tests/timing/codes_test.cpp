#include <gtest/gtest.h>

#include "shim/layout/sync_codes.hpp"

namespace stereoshim::test {
namespace {

constexpr std::uint32_t no_mark = 1;

std::uint32_t code_at(SyncCode code, const SyncTarget& target, Field field, Point place) {
    std::uint32_t color = no_mark;
    for (const Fill& mark : sync_marks(code, target, field)) {
        if (mark.area.contains({place.x, place.y, 1, 1})) color = mark.color;
    }
    return color;
}

SyncTarget monitor_with(Output output) { return {{1280, 1024}, 320, output, 42}; }

TEST(SyncCodes, ALineIsAQuarterLongForTheLeftEyeAndThreeForTheRight) {
    struct Row {
        Output output;
        Field field;
        int y;
        int length;
    };
    for (const auto& [output, field, y, length] : {Row{Output::page_flip, 0, 1023, 320},
                                                   {Output::page_flip, 1, 1023, 960},
                                                   {Output::rows, 0, 1022, 320},
                                                   {Output::rows, 0, 1023, 960},
                                                   {Output::above_below, 0, 490, 320},
                                                   {Output::above_below, 0, 1023, 960}}) {
        const SyncTarget target = monitor_with(output);
        EXPECT_EQ(code_at(SyncCode::blue_line, target, field, {length - 1, y}), 0x0000ff);
        EXPECT_EQ(code_at(SyncCode::white_line, target, field, {0, y}), 0xffffff);
        EXPECT_EQ(code_at(SyncCode::blue_line, target, field, {length, y}), 0);
        EXPECT_EQ(code_at(SyncCode::blue_line, target, field, {0, 1021}), no_mark);
    }
}

TEST(SyncCodes, DlpNamesTheFormatByTheColorsOfTheBottomRow) {
    const auto cycle = [](Output output, int y) {
        std::vector<std::uint32_t> colors;
        for (const Field field : {0, 1, 2, 3})
            colors.push_back(code_at(SyncCode::dlp, monitor_with(output), field, {1279, y}));
        return colors;
    };
    using Colors = std::vector<std::uint32_t>;
    EXPECT_EQ(cycle(Output::page_flip, 1023), (Colors{0x00ff00, 0x00ff00, 0xff00ff, 0xff00ff}));
    EXPECT_EQ(cycle(Output::side_by_side, 1023), (Colors{0xff0000, 0x00ffff, 0xff0000, 0x00ffff}));
    EXPECT_EQ(cycle(Output::top_bottom, 511), (Colors{0x0000ff, 0xffff00, 0x0000ff, 0xffff00}));
    EXPECT_EQ(cycle(Output::anaglyph, 1023), Colors(4, no_mark));
}

TEST(SyncCodes, EdimensionalIsSwitchedOnceAndThenLeftAlone) {
    const auto row = [](Output output, double age, int y) {
        SyncTarget target = monitor_with(output);
        target.age = Seconds(age);
        return code_at(SyncCode::edimensional, target, 0, {700, y});
    };
    EXPECT_EQ(row(Output::page_flip, 0, 1), 0xff0000);
    EXPECT_EQ(row(Output::page_flip, 0, 2), 0x00ff00);
    EXPECT_EQ(row(Output::page_flip, 0, 7), 0xffff00);
    EXPECT_EQ(row(Output::page_flip, 0, 8), 0x00ff00);
    EXPECT_EQ(row(Output::rows, 0, 9), 0xff0000);
    EXPECT_EQ(row(Output::page_flip, 0.5, 1), 0);
    EXPECT_EQ(row(Output::page_flip, 1, 1), no_mark);
    EXPECT_EQ(row(Output::rows, 0.5, 1), no_mark);
}

TEST(SyncCodes, OpticalBoxesAreMeasuredInMillimetres) {
    const SyncTarget four_pixels_each = monitor_with(Output::page_flip);
    EXPECT_EQ(sync_marks(SyncCode::optical, four_pixels_each, 0).back(),
              (Fill{{0, 0, 52, 52}, 0xffffff}));
    EXPECT_EQ(sync_marks(SyncCode::optical, four_pixels_each, 1).back(),
              (Fill{{92, 0, 52, 52}, 0xffffff}));
    EXPECT_EQ(code_at(SyncCode::optical, four_pixels_each, 1, {50, 50}), 0);
    SyncTarget moved = four_pixels_each;
    moved.optical_corner = {100, 20};
    EXPECT_EQ(sync_marks(SyncCode::optical, moved, 0),
              (std::vector<Fill>{{{360, 40, 224, 132}, 0}, {{400, 80, 52, 52}, 0xffffff}}));
}

}  // namespace
}  // namespace stereoshim::test
