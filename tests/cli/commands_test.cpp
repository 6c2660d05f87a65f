#include "tests/support/on_screen.hpp"
#include "tests/support/shell.hpp"

namespace stereoshim::test {
namespace {

using testing::AllOf;

Outcome commands(const std::string& script) {
    return shell(
        "export XDG_RUNTIME_DIR=$HOME\n"
        "card() { stereoshim calibrate --output rows & card=$!\n"
        "  until stereoshim ctl --pid $card snapshot ~/.ready.jps 2>/dev/null; do sleep 0.05; "
        "done; }\n"
        "brightest() { /usr/bin/python3 -c \"from PIL import Image; "
        "print(Image.open('$1').convert('L').getextrema()[1])\"; }\n"
        "pixel() { /usr/bin/python3 -c \"from PIL import Image; "
        "print(Image.open('$1').getpixel(($2)))\"; }\n" +
        script);
}

class Commands : public OnScreen {};

/// ctl would see the programs of any test that ran at the same time.
class Alone : public OnScreen {};

TEST_F(Alone, CtlReachesOneProgramAndListsSeveral) {
    const Outcome outcome = commands(
        "card; first=$card; mkdir sub; cd sub\n"
        "stereoshim ctl set Output=LEFT shift=-1 && stereoshim ctl snapshot a.png && brightest "
        "a.png\n"
        "stereoshim ctl status --json | /usr/bin/python3 -c \"import json, sys; s = "
        "json.load(sys.stdin); print(s['output'], s['settings']['shift'])\"\n"
        "stereoshim ctl save >/dev/null && cat ~/.config/stereoshim/config.toml; stat -c %a "
        "~/stereoshim\n"
        "card; stereoshim ctl status 2>&1 | sed \"s/$first/A/; s/$card/B/\"\n"
        "kill -9 $first $card; wait; stereoshim ctl status; echo $?; ls ~/stereoshim");
    EXPECT_EQ(outcome.out,
              "255\nleft -1\noutput = \"left\"\nshift = -1\npatience = 30\n700\n"
              "stereoshim: several programs are running; choose one with --pid: A (calibrate), B "
              "(calibrate)\n1\n");
    EXPECT_THAT(outcome.err, HasSubstr("no program is running"));
}

TEST_F(Commands, CtlWorksWithNoRuntimeFolderAndShunsOneThatOthersCanEnter) {
    EXPECT_EQ(commands("mkdir -m 777 stereoshim; card; ls stereoshim; unset XDG_RUNTIME_DIR\n"
                       "stereoshim ctl --pid $card status | grep -c rows; kill $card")
                  .out,
              "1\n");
}

TEST_F(Commands, KeysAdjustTheTestCardAndItPrintsTheSettingsToKeep) {
    const Outcome outcome = commands(
        "printf 'source = \"rerender\"\\nswap-eyes = true\\nshift = 1\\n' >my.toml\n"
        "export STEREOSHIM_CONFIG=my.toml; card\n"
        "stereoshim ctl --pid $card set gap=7\n"
        "xdotool mousemove 9 9 key s Right Right Right Left l l l e Up Up Down Escape; wait $card");
    EXPECT_THAT(outcome.out,
                testing::EndsWith("my.toml\noutput = \"rows\"\nswap-eyes = false\ngap = 8\n"
                                  "crosstalk = 0.02\nemitter-delay = 500\npatience = 30\n"));
    EXPECT_EQ(outcome.err, "");
}

TEST_F(Commands, ASnapshotIsFinishedThoughTheProgramEndsAtOnce) {
    const Outcome outcome = commands(
        "card >/dev/null; xdotool mousemove 9 9 key ctrl+shift+F12\n"
        "stereoshim ctl --pid $card set shift=0; xdotool key Escape; wait $card; brightest "
        "calibrate-1.png");
    EXPECT_EQ(outcome.out, "255\n");
}

TEST(CommandLine, BadRequestsAndGoalsAreRefusedBeforeAnythingRuns) {
    for (const auto& [words, cause] : std::vector<std::pair<std::string, std::string>>{
             {"ctl", "needs a request"},
             {"ctl set output", "is not KEY=VALUE"},
             {"ctl set output=holo", "'holo' is not a valid output"},
             {"ctl --pid x status", "--pid takes a whole number"},
             {"ctl snapshot a.gif", ".png"},
             {"run --frames 0 touch ran", "--frames takes a whole number from 1"},
             {"run --seconds nan touch ran", "--seconds takes a number"},
             {"run --offscreen --snapshot no/a.png touch ran", "cannot write 'no/a.png'"},
             {"doctor now", "takes no program"}}) {
        const Outcome outcome = commands("stereoshim " + words + "; echo $?; ls");
        EXPECT_EQ(outcome.out, "2\nerr\nout\nscript\n") << words;
        EXPECT_THAT(outcome.err, HasSubstr(cause));
    }
}

TEST_F(Commands, DoctorReportsAndEndsWithTheCommandToTry) {
    const Outcome outcome = commands("STEREOSHIM_SOURCE=side-by-side stereoshim doctor");
    EXPECT_THAT(
        outcome.out,
        AllOf(HasSubstr("test picture:   right"), HasSubstr("desktop:        local"),
              HasSubstr("llvmpipe"), HasSubstr("native stereo:  no"), HasSubstr("1280 x 2200"),
              HasSubstr("compositor:     none"), HasSubstr("vblank:         Present"),
              HasSubstr("USB emitter"), testing::EndsWith("--output anaglyph -- PROGRAM\n")));
    EXPECT_EQ(outcome.err, "");
    EXPECT_THAT(commands("DISPLAY= stereoshim doctor").err,
                AllOf(HasSubstr("cannot open the display"), HasSubstr("--offscreen")));
}

TEST_F(Commands, DoctorSaysWhenThePictureIsWrong) {
    const Outcome outcome =
        commands("REFUSE_SWAPS=1 LD_PRELOAD=$PROBES/libfake_driver.so stereoshim doctor");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out,
                HasSubstr("test picture:   wrong: the top of the left eye is #000000"));
}

TEST_F(Commands, DoctorsReportHasTheSettingsButNoNameAndNoHome) {
    const Outcome outcome = commands(
        "mkdir -p .config/stereoshim; echo 'output = \"rows\"' >.config/stereoshim/config.toml\n"
        "USER=curie STEREOSHIM_SNAPSHOT_FOLDER=/data/curie/curies stereoshim doctor --report");
    EXPECT_THAT(outcome.out,
                AllOf(HasSubstr("system:"), HasSubstr("llvmpipe"),
                      HasSubstr("output rows, from file ~/.config/stereoshim/config.toml"),
                      HasSubstr("/data/USER/curies"), testing::Not(HasSubstr("stereoshim-test-"))));
}

TEST(OffscreenRun, SavesTheFrameThatWasAskedForEvenIfTheProgramEndsThen) {
    const Outcome outcome = commands(
        "stereoshim run --offscreen --frames 2 --snapshot a.png sh -c 'cd /; linked_to_gl; exit 9' "
        ">/dev/null\n"
        "echo $?; pixel a.png 0,0; pixel a.png 63,0\n"
        "stereoshim calibrate --offscreen --seconds 2.5 --snapshot b.pns; echo $?; brightest "
        "b.pns");
    EXPECT_EQ(outcome.out, "0\n(255, 0, 0)\n(0, 255, 0)\n0\n255\n");
    EXPECT_EQ(outcome.err, "");
}

TEST(OffscreenRun, SaysWhyTheFramesDidNotCome) {
    for (const auto& [words, status, cause] :
         std::vector<std::tuple<std::string, int, std::string>>{
             {"--frames 3 linked_to_gl", 1, "ended with status 0, after 2 of 3 stereo frames"},
             {"--frames 1 --timeout 0.2 sleep 60", 1, "no stereo frame came: the timeout"},
             {"--seconds 0.1 sleep 60", 1, "no stereo frame came"},
             {"--frames 1 no-such-program", 127, "cannot run 'no-such-program'"},
             {"--snapshot a.png sh -c 'ulimit -f 0; linked_to_gl >/dev/null'", 1, ""},
             {"sh -c 'exit 7'", 7, ""}}) {
        const Outcome outcome = commands("stereoshim run --offscreen " + words);
        EXPECT_EQ(outcome.status, status) << words;
        EXPECT_THAT(outcome.err, HasSubstr(cause));
    }
}

TEST(OffscreenRun, LeavesNoProcessBehindHoweverItEnds) {
    const Outcome outcome = commands(
        "for signal in TERM KILL; do rm -f started\n"
        "  stereoshim run --offscreen sh -c 'echo $DISPLAY >started; exec sleep 60' & launcher=$!\n"
        "  until [ -s started ]; do sleep 0.02; done; children=$(pgrep -P $launcher)\n"
        "  DISPLAY=$(cat started) xrandr >/dev/null 2>&1 || echo private\n"
        "  kill -$signal $launcher; wait $launcher; echo $? $(echo $children | wc -w)\n"
        "  for child in $children; do while ps -o stat= -p $child | grep -qv Z; do sleep 0.02; "
        "done; done\n"
        "done\n"
        "stereoshim run --offscreen sh -c 'setsid sleep 60 & echo $! >orphan'; kill -0 $(cat "
        "orphan) || echo gone");
    EXPECT_EQ(outcome.out, "private\n143 2\nprivate\n137 2\ngone\n");
}

}  // namespace
}  // namespace stereoshim::test
