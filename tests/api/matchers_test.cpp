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
    EXPECT_THAT(good, testing::AllOf(gtest::EyesDiffer(), in_order, gtest::HasNoVerticalParallax(),
                                     gtest::HasParallaxWithin()));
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
