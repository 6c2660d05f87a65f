#include "tests/api/random_scenes.hpp"
#include "tests/api/scenes.hpp"

namespace stereoshim::test {
namespace {

StereoshimFinding judge(const gtest::Pair& pair, StereoshimCriterion criterion) {
    StereoshimFinding finding{};
    gtest::check(
        stereoshim_judge(pair.left.get(), pair.right.get(), criterion, -0.03, 0.03, &finding));
    return finding;
}

/// The instrumented builds, and those under Wine, judge a tenth of the scenes.
constexpr unsigned seeds = SEEDS_OF_EACH_STYLE;

TEST(Verdicts, CorrectPairsOfEveryStylePassWithOneFalseAlarmAtMost) {
    const gtest::Offscreen context(640, 480);
    std::vector<std::string> alarms;
    for (int style = 0; style < style_count; ++style) {
        for (unsigned seed = 1; seed <= seeds; ++seed) {
            const gtest::Pair pair = render(context, {static_cast<Style>(style), seed});
            for (int criterion = STEREOSHIM_EYES_DIFFER; criterion <= STEREOSHIM_PARALLAX_WITHIN;
                 ++criterion) {
                if (const StereoshimFinding finding = judge(pair, criterion); !finding.holds)
                    alarms.push_back(testing::PrintToString(
                        std::tuple(style, seed, std::string(finding.words))));
            }
        }
    }
    EXPECT_THAT(alarms, testing::SizeIs(testing::Le(1)));
}

struct Planted {
    Bug bug;
    StereoshimCriterion criterion;
    std::vector<Style> styles;
};

class PlantedBugs : public testing::TestWithParam<Planted> {};

TEST_P(PlantedBugs, AreFoundByTheirCriterion) {
    const gtest::Offscreen context(640, 480);
    for (const Style style : GetParam().styles) {
        for (unsigned seed = 1; seed <= std::max(seeds / 10, 1U); ++seed) {
            const StereoshimFinding finding =
                judge(render(context, {style, seed, GetParam().bug}), GetParam().criterion);
            EXPECT_FALSE(finding.holds) << "style " << static_cast<int>(style) << ", seed " << seed
                                        << ": " << finding.words;
        }
    }
}

const std::vector<Style> some_styles{Style::atoms, Style::crowd, Style::wire_frame, Style::surface};

INSTANTIATE_TEST_SUITE_P(
    Verdicts, PlantedBugs,
    testing::Values(
        Planted{Bug::equal_eyes, STEREOSHIM_EYES_DIFFER, {Style::atoms}},
        Planted{Bug::too_deep, STEREOSHIM_PARALLAX_WITHIN, some_styles},
        Planted{Bug::one_thing_too_near,
                STEREOSHIM_PARALLAX_WITHIN,
                {Style::crystal, Style::cage, Style::room}},
        Planted{Bug::one_row_higher, STEREOSHIM_NO_VERTICAL_PARALLAX, some_styles},
        Planted{Bug::five_rows_higher, STEREOSHIM_NO_VERTICAL_PARALLAX, some_styles},
        Planted{
            Bug::many_rows_higher, STEREOSHIM_NO_VERTICAL_PARALLAX, {Style::atoms, Style::points}},
        Planted{Bug::labels_missing, STEREOSHIM_ONE_SCENE, {Style::atoms, Style::crowd}},
        Planted{Bug::rolled, STEREOSHIM_NO_VERTICAL_PARALLAX, some_styles},
        Planted{Bug::unlit, STEREOSHIM_ONE_SCENE, some_styles},
        Planted{Bug::dimmed, STEREOSHIM_ONE_SCENE, some_styles},
        Planted{Bug::empty, STEREOSHIM_ONE_SCENE, {Style::atoms, Style::cage, Style::points}},
        Planted{Bug::thing_missing, STEREOSHIM_ONE_SCENE, some_styles},
        Planted{Bug::thing_recolored, STEREOSHIM_ONE_SCENE, some_styles},
        Planted{Bug::other_background, STEREOSHIM_ONE_SCENE, some_styles},
        Planted{Bug::other_scene,
                STEREOSHIM_ONE_SCENE,
                {Style::atoms, Style::crowd, Style::wire_frame, Style::cage}}));

TEST(Verdicts, TooMuchDepthIsStillOneLevelScene) {
    const gtest::Offscreen context(640, 480);
    EXPECT_THAT(render(context, {Style::atoms, 1, Bug::too_deep}),
                testing::AllOf(gtest::ShowsOneScene(), gtest::HasNoVerticalParallax()));
}

TEST(Verdicts, TinyPicturesAndBadArgumentsDoNoHarm) {
    for (const int side : {1, 2, 13}) {
        const gtest::Pair pair{{side, side}, {side, side}};
        pair.left.at(side / 2, side / 2)[0] = 255;
        for (int criterion = STEREOSHIM_ONE_SCENE; criterion <= STEREOSHIM_PARALLAX_WITHIN;
             ++criterion)
            EXPECT_EQ(judge(pair, criterion).holds, criterion == STEREOSHIM_ONE_SCENE) << side;
        const TemporaryFolder folder;
        const StereoshimFinding far_outside{0, STEREOSHIM_RIGHT, {-5, -5, INT_MAX, INT_MAX}, ""};
        gtest::check(stereoshim_save_finding((folder / "tiny").c_str(), pair.left.get(),
                                             pair.right.get(), &far_outside));
    }
    const gtest::Picture eye(8, 8);
    StereoshimFinding finding{};
    EXPECT_TRUE(
        is_refused(stereoshim_judge(eye.get(), eye.get(), 99, 0, 0, &finding), "criterion"));
    EXPECT_TRUE(is_refused(
        stereoshim_judge(eye.get(), eye.get(), STEREOSHIM_PARALLAX_WITHIN, 1, 0, &finding),
        "nearest"));
}

}  // namespace
}  // namespace stereoshim::test
