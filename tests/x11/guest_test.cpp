// We are a guest in the program, and on its desktop.

#include "tests/support/ctl.hpp"
#include "tests/support/servers.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/user.hpp"
#include "tests/support/x11.hpp"

namespace stereoshim::test {
namespace {

testing::AssertionResult succeeds(const std::string& script) {
    const Outcome outcome = shell(script);
    return testing::AssertionResult(outcome.status == 0)
           << outcome.status << " from " << script << ": " << outcome.out << outcome.err;
}

std::string unusual(const std::string& habit, const std::string& settings = "--output right") {
    return "timeout -s KILL 60 stereoshim run " + settings + " unusual " + habit;
}

class AProgramThat : public OnScreen, public testing::WithParamInterface<const char*> {};

TEST_P(AProgramThat, ComesToNoHarm) {
    for (const std::string composer : {"memory", "gl"})
        EXPECT_TRUE(
            succeeds(unusual(GetParam(), "--patience 1 --output right --composer " + composer)));
}

const std::vector<const char*> habits{
// That sanitizer has a thread of its own, takes closed descriptors for races, and hangs a forked
// child in Mesa's exit handler.
#ifndef __SANITIZE_THREAD__
    "leaves_the_rest_to_a_thread",        "reuses_our_descriptors",
    "cancels_its_drawing_thread",         "forks",
#endif
    "closes_the_display_during_a_grab",   "has_nobody_reading_stderr",
    "swaps_from_a_thread_with_no_context"};

INSTANTIATE_TEST_SUITE_P(Guest, AProgramThat, testing::ValuesIn(habits),
                         [](const auto& info) { return info.param; });

class Guest : public OnScreen {};

TEST_F(Guest, ArithmeticOfOursTripsNoTrap) {
    for (const std::string source : {"rerender", "reproject"})
        EXPECT_TRUE(succeeds(unusual("traps_arithmetic", "--source " + source)));
}

TEST_F(Guest, AThreadOfOursThatLostTheServerDoesNotHoldUpTheProgramsEnd) {
    EXPECT_TRUE(succeeds(unusual("ends_after_our_connection_is_lost",
                                 "--patience 1 --output page-flip --composer gl")));
}

TEST_F(Guest, OnlyTheProgramHearsThatTheServerHasGone) {
    // The presenter ends with the server, and a program that then exits leaves it unjoined.
    const std::string unjoined = "TSAN_OPTIONS=$TSAN_OPTIONS:report_thread_leaks=0 ";
    for (const std::string composer : {"memory", "gl"}) {
        const pid_t server = start_xvfb({});
        EXPECT_TRUE(succeeds(unjoined + "SERVER=" + std::to_string(server) + " " +
                             unusual("outlives_the_server",
                                     "--patience 1 --output page-flip --composer " + composer)));
    }
}

#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)  // They need the address space.
TEST_F(Guest, WithNoMemoryForTwoEyesOneShowsAndTheProgramKeepsItsOwnError) {
    for (const char* megabytes : {"110", "130", "170", "230"})
        EXPECT_TRUE(succeeds(std::string("SPARE=") + megabytes + " " +
                             unusual("grows_with_little_memory")));
}
#endif

TEST_F(Guest, TheSecondScreenHasStereoToo) {
    start_xvfb({"-screen", "0", "320x240x24", "-screen", "1", "320x240x24"});
    EXPECT_TRUE(succeeds("DISPLAY=$DISPLAY.1 " + unusual("shows_right_eye")));
}

TEST_F(Guest, ThePointerComesBackWhileTheProgramIsStopped) {
    start_xvfb({"-screen", "0", "1280x800x24", "-retro", "-fbdir", folder / ""});
    EXPECT_TRUE(
        succeeds("stereoshim calibrate --output side-by-side & card=$!; trap 'kill -9 $card' EXIT\n"
                 "screen_with() { xdotool mousemove $1 $1; sleep 0.3; cksum <" +
                 folder / "Xvfb_screen0" +
                 "; }\n"
                 "until stereoshim ctl --pid $card status; do sleep 0.1; done\n"
                 "for place in 100 110 120; do screen_with $place; done; kill -STOP $card\n"
                 "for try in $(seq 20); do [ \"$(screen_with 700)\" = \"$(screen_with 750)\" ] || "
                 "exit 0; done; exit 1"));
}

TEST_F(Guest, ALetterHotkeyWorksWithNoLatinLayout) {
    use({{"OUTPUT", "left"}, {"HOTKEYS", "swap-eyes=ctrl+alt+e"}});
    const TestWindow window;
    ASSERT_TRUE(succeeds("xdotool key shift; setxkbmap ru"));
    focus(window);
    show_red_and_green(window);
    ctl({"status"});
    shell("xdotool key 37+64+26");
    EXPECT_TRUE(comes_to(
        [] {
            return ctl({"status", "json"});
        },
        HasSubstr(R"("swap-eyes": "on")")));
}

TEST_F(Guest, SwapEventsAreNotOffered) {
    EXPECT_THAT(glXQueryExtensionsString(display(), 0), HasSubstr("GLX_ARB_create_context "));
    EXPECT_EQ(shell("stereoshim run sh -c 'LD_PRELOAD=$LD_PRELOAD:$PROBES/libfake_driver.so "
                    "linked_to_gl extensions' | head -1")
                  .out,
              "GLX_EXT_swap_control GLX_OML_sync_control\n");
}

TEST_F(Guest, AnInstallationMayHaveAnyNameAndAStartScriptAnyVariables) {
    EXPECT_TRUE(succeeds("set -e; mkdir -p 'my: tools/lib'; cp -a '" BUILD_DIR
                         "/bin' 'my: tools'; cp -a '" BUILD_DIR "/lib/stereoshim' 'my: tools/lib'\n"
                         "mkdir -m 700 run other; XDG_RUNTIME_DIR=$HOME/run 'my: "
                         "tools/bin/stereoshim' run --seconds 3 --snapshot=~/a.png -- "
                         "env LD_LIBRARY_PATH=/opt XDG_RUNTIME_DIR=$HOME/other 'my: "
                         "tools/lib/stereoshim/stereoshim-card'; test -s a.png"));
}

TEST_F(Guest, ASetgidProgramTakesItsOutputFromTheUserButNoFile) {
    // Only root can give a file to a group of which it is no member.
    const Outcome outcome = shell(
        "cp $PROBES/relinked .; chgrp 64123 relinked || chgrp $(id -G | cut -d' ' -f2) relinked; "
        "chmod g+s relinked\n"
        "echo 'swap-eyes = true' >my.toml; STEREOSHIM_CONFIG=my.toml STEREOSHIM_LOG=log "
        "STEREOSHIM_GAP=x "
        "STEREOSHIM_PROGRESS=progress STEREOSHIM_OUTPUT=right ./relinked; ls log progress "
        "2>/dev/null");
    EXPECT_EQ(outcome.out, "00ff00\n00ff00\n") << outcome.err;
}

}  // namespace
}  // namespace stereoshim::test
