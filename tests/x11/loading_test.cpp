#include "tests/support/on_screen.hpp"
#include "tests/support/shell.hpp"

namespace stereoshim::test {
namespace {

class Loading : public OnScreen {};

/// What a probe prints when the right eye has reached the screen in both its frames.
const std::string right_eye = "00ff00\n00ff00\n";

std::string output_of(const std::string& program) {
    const Outcome outcome = shell("stereoshim run --output right -- " + program);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    return outcome.out;
}

TEST_F(Loading, TheDriverAloneRefusesTheProbe) {
    EXPECT_EQ(shell("linked_to_gl").out, "refused\n");
}

// The probe `loading` has no sanitizer, and the thread sanitizer cannot enter such a program.
#ifndef __SANITIZE_THREAD__
TEST_F(Loading, EveryRouteToGlIsStereo) {
    for (const char* program : {"linked_to_gl", "linked_to_glvnd", "loading dlsym libGL.so.1",
                                "loading dlsym libGL.so", "loading default libGL.so.1",
                                "loading proc libGLX.so.0", "sh -c 'cd / && linked_to_gl'"}) {
        EXPECT_EQ(output_of(program), right_eye) << program;
    }
}

TEST_F(Loading, APlugInIsFoundByTheCallersRunPathAndOrigin) {
    EXPECT_EQ(output_of("loading plain libplugin.so"), "host\n" + right_eye);
    EXPECT_EQ(output_of("loading plain '$ORIGIN/libplugin.so'"), "host\n" + right_eye);
}

#ifndef __SANITIZE_ADDRESS__  // It forbids RTLD_DEEPBIND.
TEST_F(Loading, ADeepBoundPlugInIsStereoAndKeepsItsOwnSymbols) {
    EXPECT_EQ(output_of("loading deep libplugin.so"), "plug-in\n" + right_eye);
    EXPECT_EQ(output_of("loading deep libplugin_sealed.so"), "plug-in\n" + right_eye);
}

TEST_F(Loading, TheLibraryBringsOnlyTheCLibraryAndExportsOnlyEntryPoints) {
    const std::string library =
        BUILD_DIR "/lib/stereoshim/lib/x86_64-linux-gnu/libstereoshim-preload.so";
    EXPECT_EQ(
        shell("objdump -p \"" + library + "\" | awk '/NEEDED/ && !/lib[cm].so|ld-linux/'").out, "");
    EXPECT_EQ(shell("nm -D --defined-only \"" + library +
                    "\" | awk '$3 !~ /^(e?gl[A-Z]|XSGI|X(mb|wc|utf8)?Draw|XFill|XClear|XCopyArea)/ "
                    "{ print $3 }'")
                  .out,
              "XSetErrorHandler\n__gmon_start__\ndlsym\n");
}
#endif

TEST_F(Loading, AProgramWithoutGlFindsNone) { EXPECT_EQ(output_of("loading absent"), "absent\n"); }

// Nor can it let Mesa's exit handler join threads that a forked child lacks.
TEST_F(Loading, AForkedChildExitsAndTheParentGoesOn) {
    EXPECT_EQ(output_of("linked_to_gl fork"), "child 7\n" + right_eye);
}
#endif

TEST_F(Loading, AnInterposerWorksBeforeAndBehindUs) {
    const std::string swaps = "swap at interval 1\n00ff00\nswap at interval 1\n00ff00\n";
    EXPECT_EQ(output_of("sh -c 'LD_PRELOAD=$LD_PRELOAD:$PROBES/libfake_driver.so linked_to_gl'"),
              swaps);
    EXPECT_EQ(output_of("sh -c 'LD_PRELOAD=$PROBES/libfake_driver.so:$LD_PRELOAD linked_to_gl'"),
              swaps);
}

TEST_F(Loading, ASwapIsPacedAsTheProgramAsked) {
    EXPECT_THAT(
        output_of("sh -c 'LD_PRELOAD=$LD_PRELOAD:$PROBES/libfake_driver.so linked_to_gl pace'"),
        testing::StartsWith("wait for refresh 9\nswap at interval 2\n1 of 1 swaps done\n"));
}

TEST_F(Loading, TheProgramMayExitWhileThePresenterCompilesAShader) {
    EXPECT_EQ(shell("export MESA_SHADER_CACHE_DISABLE=true\n"
                    "for run in 1 2 3 4 5; do stereoshim run linked_to_gl exit; printf $?; done")
                  .out,
              "33333");
}

TEST_F(Loading, AnInstalledTreeWorksAfterAMoveToAPathWithSpaces) {
    const Outcome outcome =
        shell("'" CMAKE "' --install '" BUILD_DIR
              "' --prefix \"$HOME/first\" >/dev/null && mv first 'my tools' &&"
              "ln -s 'my tools/bin/stereoshim' link && ./link run --output right linked_to_gl");
    EXPECT_EQ(outcome.out, right_eye);
    EXPECT_EQ(outcome.err, "");
}

}  // namespace
}  // namespace stereoshim::test
