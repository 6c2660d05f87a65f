#include <gmock/gmock.h>

#include <csignal>

#include "tests/support/files.hpp"
#include "tests/support/shell.hpp"

namespace stereoshim::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::MatchesRegex;

TEST(Launcher, EndsAsTheProgramDoes) {
    EXPECT_EQ(shell("exec stereoshim run sh -c 'exit 42'").status, 42);
    EXPECT_EQ(shell("exec stereoshim run sh -c 'kill -USR1 $$'").status, -SIGUSR1);
}

TEST(Launcher, PassesArgumentsAndStreamsUntouchedAndSaysNothing) {
    const Outcome outcome = shell(
        "stereoshim run --shift -2 --swap-eyes printf '<%s>' '' 'a b' '[1,2]' --output -- --help\n"
        "echo in | stereoshim run --swap-eyes off -- sh -c 'cat; echo err >&2'");
    EXPECT_EQ(outcome.out, "<><a b><[1,2]><--output><--><--help>in\n");
    EXPECT_EQ(outcome.err, "err\n");
}

TEST(Launcher, TellsTheValueOfASwitchFromAProgram) {
    EXPECT_EQ(shell("stereoshim run --swap-eyes false printenv STEREOSHIM_SWAP_EYES").out, "off\n");
    EXPECT_EQ(shell("stereoshim run --swap-eyes false").status, 1);
    EXPECT_EQ(shell("stereoshim settings pymol --output rows").status, 2);
}

TEST(Launcher, KeepsIgnoredSignalsIgnored) {
    EXPECT_EQ(shell("trap '' INT; stereoshim run sh -c 'kill -INT $$; echo alive'").out, "alive\n");
}

TEST(Launcher, ComesFirstInAPreloadListOnce) {
    const Outcome outcome = shell(
        "LD_PRELOAD='librt.so.1 libdl.so.2' stereoshim run stereoshim run printenv LD_PRELOAD");
    EXPECT_THAT(outcome.out,
                MatchesRegex("[^:]*/libstereoshim-preload.so:librt.so.1:libdl.so.2\n"));
    EXPECT_EQ(outcome.err, "");
}

TEST(Launcher, HasNvidiasDriverFollowTheMonitorOfTheOutput) {
    EXPECT_EQ(shell("stereoshim run --screen DP-2 printenv __GL_SYNC_DISPLAY_DEVICE").out,
              "DP-2\n");
}

#ifndef __SANITIZE_THREAD__  // It writes a file of its own before main.
TEST(Launcher, NamesATemporaryFolderThatIsFull) {
    EXPECT_THAT(shell("(ulimit -f 0; stereoshim run --frames 1 true 2>&1) | cat").out,
                HasSubstr("the temporary folder takes no more"));
}
#endif

TEST(Launcher, ATildeIsTheHomeFolder) {
    EXPECT_THAT(shell("echo 'snapshot-folder = \"~/Pictures\"' >my.toml; cd /\n"
                      "stereoshim settings '--config=~/my.toml' | sed \"s,$HOME,HOME/,\"")
                    .out,
                ContainsRegex("snapshot-folder +HOME/+Pictures"));
}

TEST(Launcher, SaysWhyAProgramCannotRun) {
    const Outcome missing = shell("stereoshim run no-such-program");
    EXPECT_EQ(missing.status, 127);
    EXPECT_THAT(missing.err, HasSubstr("'no-such-program': No such file"));
    EXPECT_EQ(shell("touch data; stereoshim run ./data").status, 126);
}

TEST(Launcher, RefusesBadSettingsBeforeTheProgramStarts) {
    for (const auto& [command, message] : std::vector<std::pair<std::string, std::string>>{
             {"stereoshim run --output page-flop", "side-by-side"},
             {"stereoshim run --outptu rows", "unknown flag '--outptu'. Did you mean --output?"},
             {"stereoshim run --hologram", "the settings are: source, "},
             {"stereoshim run --crosstalk 2", "crosstalk; use: a number from 0 to 0.5"},
             {"stereoshim run --swap-eyes=maybe", "off, on"},
             {"stereoshim run --output ''", "--output needs a value"},
             {"stereoshim run --config absent.toml", "absent.toml"},
             {"stereoshim run --config /dev/zero", "1 MiB"},
             {"mkfifo pipe; stereoshim run --config pipe", "pipe"},
             {"stereoshim run --log absent/log", "absent/log"},
             {"STEREOSHIM_GAP=wide stereoshim run", "STEREOSHIM_GAP"},
             {"stereoshim rnu", "Did you mean: stereoshim run"}}) {
        const Outcome outcome = shell(command + " -- echo started");
        EXPECT_EQ(outcome.status, 2) << command;
        EXPECT_EQ(outcome.out, "");
        EXPECT_THAT(outcome.err, HasSubstr(message));
    }
    EXPECT_EQ(shell("stereoshim run --output rows").status, 2);
    EXPECT_EQ(shell("stereoshim").status, 2);
}

TEST(Launcher, ChildrenInheritFlagsTheFileAndTheProgramsName) {
    const Outcome outcome = shell(
        "printf '[program.wrapper]\\nmix = \"gray\"\\n' > my.toml\n"
        "printf '#!/bin/sh\\ncd /; STEREOSHIM_GAP=8 stereoshim settings' > wrapper; chmod +x "
        "wrapper\n"
        "stereoshim run --config my.toml --output ROWS ./wrapper");
    EXPECT_THAT(outcome.out, AllOf(ContainsRegex("output +rows"), ContainsRegex("mix +gray"),
                                   ContainsRegex("gap +8")));
}

TEST(Launcher, PrintsEachSettingWithItsOrigin) {
    const Outcome outcome = shell(
        "mkdir -p .config/stereoshim\n"
        "printf '[program.vmd]\\nmix = \"gray\"\\n' > .config/stereoshim/config.toml\n"
        "STEREOSHIM_SWAP_EYES=1 stereoshim settings --gap 40 vmd");
    EXPECT_THAT(outcome.out, AllOf(ContainsRegex("gap +40 +flag --gap"),
                                   ContainsRegex("swap-eyes +on +variable STEREOSHIM_SWAP_EYES"),
                                   ContainsRegex("mix +gray +file .*config.toml:2"),
                                   ContainsRegex("output +auto +default")));
}

TEST(Launcher, HelpAndTheReferencePageComeFromTheTable) {
    EXPECT_THAT(shell("stereoshim run --help").out,
                AllOf(HasSubstr("--crosstalk FRACTION"), HasSubstr("half-color")));
    const std::string table = shell("stereoshim settings --reference").out;
    EXPECT_THAT(table, HasSubstr("| `gap` |"));
    EXPECT_THAT(read_file(SOURCE_DIR "/docs/settings.md"), HasSubstr(table));
}

}  // namespace
}  // namespace stereoshim::test
