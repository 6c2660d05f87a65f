#include "shim/layout/layout.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace stereoshim {
namespace {

Settings with_output(Output output) {
    Settings settings;
    settings.output = output;
    return settings;
}

TEST(Layout, TheAutomaticGapStartsTheRightEyeWhereASyncDoublerDoes) {
    struct Row {
        VideoMode mode;
        int right_eye_row;
        int gap;
    };
    for (const Row& row : {Row{{480, 525}, 263, 46},
                           {{600, 628}, 314, 28},
                           {{768, 806}, 403, 38},
                           {{1024, 1066}, 533, 42},
                           {{1080, 1125}, 563, 46}}) {
        const Layout layout = lay_out(with_output(Output::above_below),
                                      {{0, 0, 100, row.mode.visible_rows}, row.mode});
        EXPECT_EQ(layout.panes.at(1).area.y, row.right_eye_row);
        EXPECT_EQ(layout.fills.at(0).area.height, row.gap);
    }
}

TEST(Layout, TheAutomaticGapIsFourPercentWithoutTimings) {
    EXPECT_EQ(
        lay_out(with_output(Output::above_below), {{0, 0, 100, 1000}, {}}).fills.at(0).area.height,
        40);
}

RC_GTEST_PROP(Layout, PanesAndGapTileTheWindowAtOneScale, ()) {
    Settings settings =
        with_output(static_cast<Output>(*rc::gen::inRange(0, static_cast<int>(Output::right) + 1)));
    if (*rc::gen::arbitrary<bool>()) settings.gap = *rc::gen::inRange(0, 1001);
    const Size size{*rc::gen::inRange(1, 3000), *rc::gen::inRange(1, 3000)};
    const Layout layout = lay_out(settings, {whole(size), {}});

    const Rect gap = layout.fills.empty() ? Rect() : layout.fills.front().area;
    std::size_t covered = gap.size().area();
    for (const Pane& pane : layout.panes) {
        covered += intersection(pane.area, whole(size)).size().area();
        RC_ASSERT(pane.picture == layout.panes.front().picture);
        RC_ASSERT(intersection(pane.area, gap).empty());
    }
    RC_ASSERT(covered == size.area());
    if (layout.panes.size() > 1)
        RC_ASSERT(intersection(layout.panes[0].area, layout.panes[1].area).empty());
}

RC_GTEST_PROP(Layout, TheWeaveFollowsTheMonitorEvenFromOutsideIt, ()) {
    const Rect window{*rc::gen::inRange(-99, 99), *rc::gen::inRange(-99, 99), 200, 200};
    const Layout layout = lay_out(with_output(Output::checkerboard), {window, {}});
    const int at_monitor_origin = layout.weave.value().phase - window.x - window.y;
    RC_ASSERT(at_monitor_origin % 2 == 0);
}

TEST(Placement, CountsFromTheMonitorThatShowsMostOfTheWindow) {
    const std::vector<Monitor> monitors{{{0, 0, 100, 100}, {}}, {{100, 7, 100, 100}, {{100, 110}}}};
    const Placement placement = place_on(monitors, {90, 10, 50, 50});
    EXPECT_EQ(placement.window, (Rect{-10, 3, 50, 50}));
    EXPECT_TRUE(placement.mode);
}

}  // namespace
}  // namespace stereoshim
