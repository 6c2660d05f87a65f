#include "tests/api/scenes.hpp"

namespace stereoshim::test {
namespace {

using testing::Not;

class Matchers : public testing::Test {
protected:
    Matchers() {
        static std::string variable;  // The C library may keep it.
        variable = "STEREOSHIM_FAILURES=" + folder / "failures";
        putenv(variable.data());
    }

    /// With a parallax of -10, 0 and 5 pixels, if the separation is 0.5.
    gtest::Pair squares(double separation = 0.5, int right_eye_raised_by = 0) {
        StereoshimCamera camera = square_camera;
        camera.separation = separation;
        gl::Viewport(0, right_eye_raised_by, 400, 200);
        draw_in_stereo(camera);
        const gtest::Picture right = context.read().right;
        gl::Viewport(0, 0, 400, 200);
        draw_in_stereo(camera);
        return {context.read().left, right};
    }

    TemporaryFolder folder;
    gtest::Offscreen context{400, 200};
};

TEST_F(Matchers, AcceptAGoodPairAndFindEachFault) {
    const gtest::Pair good = squares();
    const auto in_order = gtest::IsNotSwapped({0, 125, 400, 75}, {0, 0, 400, 75});
    EXPECT_THAT(good, testing::AllOf(gtest::EyesDiffer(), gtest::ShowsOneScene(), in_order,
                                     gtest::HasNoVerticalParallax(), gtest::HasParallaxWithin()));
    EXPECT_EQ(std::pair(good.measure().nearest, good.measure().farthest), std::pair(-10, 5));
    EXPECT_FALSE(std::filesystem::exists(folder / "failures"));

    EXPECT_THAT(squares(0), Not(gtest::EyesDiffer()));
    EXPECT_THAT((gtest::Pair{good.right, good.left}), Not(in_order));
    EXPECT_THAT(squares(0.5, 2), Not(gtest::HasNoVerticalParallax()));
    EXPECT_THAT(squares(1), Not(gtest::HasParallaxWithin()));
}

TEST_F(Matchers, DoNotPassAnEmptyPicture) {
    clear(GL_BACK, black);
    EXPECT_THAT(context.read(), Not(gtest::HasNoVerticalParallax()));
    EXPECT_THAT(context.read(), Not(gtest::HasParallaxWithin()));
}

TEST_F(Matchers, SayWhereAThingIsMissingAndMarkIt) {
    const gtest::Pair pair = squares();
    for (int y = 0; y < 75; ++y) std::fill_n(pair.right.at(0, y), 4 * 400, 0);
    testing::StringMatchResultListener said;
    EXPECT_FALSE(ExplainMatchResult(gtest::ShowsOneScene(), pair, &said));
    EXPECT_THAT(said.str(), HasSubstr("the left eye shows something that is missing in the right"));
    EXPECT_THAT(said.str(),
                HasSubstr("50 x 25 pixels around 197, 50 (49.2% across and 25.0% down)"));

    const std::string saved = folder / "failures/Matchers.SayWhereAThingIsMissingAndMarkIt";
    const gtest::Picture marked(saved + "-marked.png");
    EXPECT_EQ(color_at(marked, 197, 50), blue);
    EXPECT_EQ(color_at(marked, 197, 32), 0xff00ff);
    EXPECT_EQ(color_at(marked, 597, 32), black);
    EXPECT_EQ(color_at(gtest::Picture(saved + "-parallax.png"), 180, 150), 0xff2000);
}

TEST_F(Matchers, JudgeASnapshotInEachFormat) {
    const gtest::Offscreen odd_width(403, 200);
    draw_in_stereo(square_camera);
    const gtest::Pair pair = odd_width.read();
    for (const std::string name : {"a.png", "a.pns", "a.jps", "a.MPO"}) {
        SCOPED_TRACE(name);
        const std::string path = folder / name;
        gtest::check(stereoshim_save_pair(path.c_str(), pair.left.get(), pair.right.get()));
        const gtest::Pair loaded = gtest::Pair::load(path);
        EXPECT_EQ(loaded.right.width(), 403);
        EXPECT_THAT(loaded,
                    testing::AllOf(gtest::EyesDiffer(), gtest::ShowsOneScene(),
                                   gtest::IsNotSwapped({0, 125, 403, 75}, {0, 0, 403, 75})));
        gtest::check(stereoshim_save_pair(path.c_str(), pair.left.get(), pair.left.get()));
        EXPECT_THAT(gtest::Pair::load(path), Not(gtest::EyesDiffer()));
    }
}

TEST_F(Matchers, SeeTheBuffersThatWereDrawnLast) {
    clear(GL_FRONT_LEFT, red);
    clear(GL_FRONT_RIGHT, green);
    EXPECT_EQ(color_at(context.read().right, 5, 5), green);
    EXPECT_EQ(color_at(gtest::read_pair(8, 8).left, 5, 5), red);
    clear_eyes(blue, yellow);
    EXPECT_EQ(color_at(context.read().right, 5, 5), yellow);
}

TEST_F(Matchers, SaveAFailureThatCanServeAsTheReference) {
    testing::StringMatchResultListener said;
    EXPECT_FALSE(
        ExplainMatchResult(gtest::MatchesReference(folder / "none.png"), squares(), &said));
    EXPECT_THAT(said.str(), HasSubstr("none.png"));

    const std::string saved = folder / "failures/Matchers.SaveAFailureThatCanServeAsTheReference";
    EXPECT_EQ(gtest::Picture(saved + "-anaglyph.png").width(), 400);
    EXPECT_EQ(color_at(gtest::Picture(saved + "-difference.png"), 175, 150), red);
    EXPECT_THAT(squares(), gtest::MatchesReference(saved + "-pair.png"));
    EXPECT_THAT(squares(0.7), Not(gtest::MatchesReference(saved + "-pair.png")));
    EXPECT_THAT(squares(0.7), gtest::MatchesReference(saved + "-pair.png", 2, 0.01));
}

}  // namespace
}  // namespace stereoshim::test
