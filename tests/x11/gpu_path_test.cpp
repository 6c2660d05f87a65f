// The ways that we take only where the driver is not a software one.
#include <cmath>

#include "shim/capture/picture_file.hpp"
#include "shim/support/text.hpp"
#include "tests/support/on_screen.hpp"
#include "tests/support/shell.hpp"

namespace stereoshim::test {
namespace {

const std::string on_counted_gpu =
    " sh -c 'LD_PRELOAD=$LD_PRELOAD:$PROBES/libcounting_driver.so exec \"$@\"' sh ";

struct Animation {
    const char* name;
    const char* settings;
    const char* style;
};

class SteadyFrame : public OnScreen, public testing::WithParamInterface<Animation> {
protected:
    /// The commonest of the last frames, because a busy machine may pause the program.
    static std::string counts_with(int draws) {
        const Outcome outcome = shell(std::string("stereoshim run ") + GetParam().settings +
                                      on_counted_gpu + "animation " + GetParam().style + " " +
                                      to_text(draws) + " | tail -n 20 | sort | uniq -c | sort -n");
        EXPECT_EQ(outcome.err, "");
        return outcome.out.substr(outcome.out.rfind("waits"));
    }
};

TEST_P(SteadyFrame, NeitherWaitsNorAllocatesNorAsksAtEachDraw) {
    const std::string with_few = counts_with(10);
    const std::string with_many = counts_with(300);
    for (const std::string& counts : {with_few, with_many})
        EXPECT_THAT(counts, testing::StartsWith("waits 0, allocations 0, round trips 0;"));
    const auto questions = [](const std::string& counts) {
        return std::stoi(counts.substr(counts.rfind(' ')));
    };
    EXPECT_LT(questions(with_many), questions(with_few) + 100) << with_few << with_many;
}

INSTANTIATE_TEST_SUITE_P(
    OnAGpu, SteadyFrame,
    testing::Values(Animation{"Quad", "--output rows", "quad"},
                    Animation{"Anaglyph", "--output anaglyph", "quad"},
                    Animation{"Rerender", "--output side-by-side --source rerender", "fixed"},
                    Animation{"Shader", "--output rows --source rerender", "shader"},
                    Animation{"Reproject", "--output rows --source reproject", "fixed"}),
    [](const auto& info) { return info.param.name; });

class GpuPath : public OnScreen {
protected:
    Bitmap pair_of(const std::string& command) {
        const std::string file = folder / "pair.png";
        const Outcome outcome = shell("stereoshim run --snapshot '" + file + "' " + command);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return load_picture(file);
    }

    static double decibels_between(const Bitmap& one, const Bitmap& other) {
        const auto [width, height] = one.size();
        double sum = 0;
        for (int y = 0; y < height; ++y) {
            for (int byte = 0; byte < 4 * width; ++byte)
                sum += std::pow(one.view().row(y)[byte] - other.view().row(y)[byte], 2);
        }
        return 10 * std::log10(255. * 255 * 3 * width * height / sum);
    }
};

TEST_F(GpuPath, TheShaderReprojectsWithinADecibelOfTheProcessor) {
    const std::string fixed = " --separation 6 --convergence 4 --frames 1 ";
    const std::string molecule = "'" BUILD_DIR "/samples/molecule' --mono";
    const Bitmap truth = pair_of("--source rerender" + fixed + molecule);
    const Bitmap by_processor = pair_of("--source reproject" + fixed + molecule);
    const Bitmap by_shader = pair_of("--source reproject" + fixed + on_counted_gpu + molecule);
    const double of_processor = decibels_between(truth, by_processor);
    ASSERT_TRUE(std::isfinite(of_processor));
    EXPECT_NEAR(decibels_between(truth, by_shader), of_processor, 1);
    EXPECT_GT(decibels_between(by_processor, by_shader), of_processor + 10);
}

TEST_F(GpuPath, AShadersAnimationLooksAsIfEachFrameHadWaitedForItsVertices) {
    const std::string settings = "--source rerender --separation 20 --convergence 5 --frames 30 ";
    EXPECT_TRUE(
        std::isinf(decibels_between(pair_of(settings + "animation shader 2"),
                                    pair_of(settings + on_counted_gpu + "animation shader 2"))));
}

TEST_F(GpuPath, AProgramMayTakeTheNameOfOurBuffer) {
    EXPECT_EQ(shell("stereoshim run --source rerender" + on_counted_gpu +
                    "animation shader 2 own-buffers")
                  .status,
              0);
}

TEST_F(GpuPath, AShadersAnimationIsAskedToRepaintItsLastFrame) {
    EXPECT_EQ(shell("timeout 20 stereoshim run --source rerender --separation 4 --convergence 5" +
                    on_counted_gpu + "animation shader 2 pause")
                  .status,
              0);
}

}  // namespace
}  // namespace stereoshim::test
