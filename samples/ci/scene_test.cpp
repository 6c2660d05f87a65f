#include <stereoshim/gtest.hpp>

#include "scene.h"

using namespace stereoshim::gtest;

TEST(Scene, IsComfortableStereo) {
    const Offscreen context(400, 400);
    draw_scene(0.5);
    const Pair pair = context.read();

    const StereoshimRect bottom{0, 200, 400, 200};
    const StereoshimRect top{0, 0, 400, 200};
    EXPECT_THAT(pair, EyesDiffer());
    EXPECT_THAT(pair, ShowsOneScene());
    EXPECT_THAT(pair, IsNotSwapped(bottom, top));
    EXPECT_THAT(pair, HasNoVerticalParallax());
    EXPECT_THAT(pair, HasParallaxWithin(-0.03, 0.03));
}

TEST(Scene, IsFlatWithNoSeparation) {
    const Offscreen context(400, 400);
    draw_scene(0);
    EXPECT_THAT(context.read(), testing::Not(EyesDiffer()));
}
