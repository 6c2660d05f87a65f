#include "tests/support/on_screen.hpp"
#include "tests/support/shell.hpp"

namespace stereoshim::test {
namespace {

using testing::AllOf;

class Movies : public OnScreen {
protected:
    /// `scripted` is relinked, so it records with the launcher and without.
    Outcome run(const std::string& script) {
        return shell("export XDG_RUNTIME_DIR=$HOME; cd " + folder / "" +
                     "\nfact() { ffprobe -v error -count_frames -show_entries $1 -of csv=p=0 "
                     "\"./$2\" | tr -s ',\\n' '  '; }\n"
                     "finished() { while ! flock -n \"$1\" true; do sleep 0.02; done; }\n" +
                     script);
    }

    /// Of one pixel, in each frame.
    std::vector<Color> colors(const std::string& movie, Point place) {
        const std::string bytes =
            run("ffmpeg -v error -i './" + movie + "' -fps_mode passthrough " +
                "-vf format=rgb24,crop=1:1:" + std::to_string(place.x) + ":" +
                std::to_string(place.y) + " -f rawvideo -")
                .out;
        std::vector<Color> found(bytes.size() / 3);
        for (std::size_t at = 0; at < bytes.size(); ++at)
            found[at / 3] = found[at / 3] << 8 | static_cast<std::uint8_t>(bytes[at]);
        return found;
    }

    double seconds(const std::string& movie) {
        return std::stod(run("fact format=duration " + movie).out);
    }
};

TEST_F(Movies, EachContainerHasEveryFrameInOrderWithAStereoTag) {
    for (const std::string name : {"a.mp4", "-b: %d.MKV", "c.webm"}) {
        const Outcome outcome =
            run("movie='" + name + "'; stereoshim run --frames 12 --record-rate 24 " +
                "--record=\"$movie\" scripted size 33x21 draw 99\n"
                "fact stream=width,height,r_frame_rate \"$movie\"; ffprobe -v error -show_streams "
                "-show_frames \"./$movie\" | grep -m1 -o 'Stereo 3D'");
        EXPECT_EQ(outcome.out + outcome.err, "68 22 24/1 Stereo 3D\n") << name;
        const std::vector<Color> left = colors(name, {12, 10});
        const std::vector<Color> right = colors(name, {50, 10});
        ASSERT_EQ(left.size(), 12U);
        for (Color frame = 0; frame < 12; ++frame) {
            EXPECT_TRUE(is_near(left[frame], red + 8 * frame, 6)) << name << frame;
            EXPECT_TRUE(is_near(right[frame], green + 8 * frame, 6)) << name << frame;
        }
    }
    EXPECT_EQ(run("ls -A | wc -l; grep -c moof a.mp4").out, "3\n0\n");
}

TEST_F(Movies, APauseInTheDrawingIsAPauseInTheMovieOfARelinkedProgram) {
    const Outcome outcome =
        run("start=$(date +%s%3N); STEREOSHIM_RECORD=a.mkv scripted draw 1 sleep 1000 fork draw 9 "
            "sleep 500\n"
            "echo $(($(date +%s%3N) - start)); finished a.mkv");
    EXPECT_THAT(seconds("a.mkv"),
                AllOf(testing::Ge(1.45), testing::Le(std::stod(outcome.out) / 1000 + 0.1)));
    EXPECT_TRUE(is_near(colors("a.mkv", {9, 9}).front(), red, 6));
    EXPECT_TRUE(is_near(colors("a.mkv", {9, 9}).back(), red + 72, 6));
}

TEST_F(Movies, AResizedWindowKeepsItsProportionsBetweenBars) {
    EXPECT_EQ(run("stereoshim run --offscreen --record a.mp4 --save-as right sh -c "
                  "'scripted size 64x32 draw 1 size 100x100 draw 1; exit 5'")
                  .status,
              5);
    ASSERT_EQ(colors("a.mp4", {4, 16}).size(), 2U);
    EXPECT_TRUE(is_near(colors("a.mp4", {4, 16}).front(), green, 6));
    EXPECT_TRUE(is_near(colors("a.mp4", {4, 16}).back(), black, 6));
    EXPECT_TRUE(is_near(colors("a.mp4", {32, 16}).back(), green + 8, 6));
}

TEST_F(Movies, ASplashScreenDoesNotDecideTheSize) {
    EXPECT_EQ(
        run("stereoshim run --offscreen --record a.mp4 scripted draw 2 window 200x100 draw 3 && "
            "fact stream=width,nb_read_frames a.mp4")
            .out,
        "400 3 ");
}

TEST_F(Movies, NoMovieIsNoSuccess) {
    const Outcome outcome = run("stereoshim run --offscreen --record a.mp4 true");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("there is no movie"));
}

TEST_F(Movies, WovenEyesKeepTheirColours) {
    run("stereoshim run --frames 1 --record a.mkv --save-as rows scripted draw 1");
    EXPECT_TRUE(is_near(colors("a.mkv", {8, 8}).at(0), red, 20));
    EXPECT_TRUE(is_near(colors("a.mkv", {8, 9}).at(0), green, 20));
}

TEST_F(Movies, OnlyTheFlagReplacesAMovieAndOnlyOneProcessRecords) {
    const Outcome outcome = run(
        "echo old >a.mkv; echo 'record = \"a.mkv\"' >~/my.toml\n"
        "stereoshim run --offscreen --config ~/my.toml sh -c 'scripted draw 2; scripted draw 5'\n"
        "STEREOSHIM_RECORD=a.mkv scripted draw 1 run 'until [ -s a-3.mkv ]; do sleep 0.02; done; "
        "scripted draw 1'\n"
        "stereoshim run --record a.mkv true; ls *.mkv; cat a.mkv; fact stream=nb_read_frames "
        "a-2.mkv\n"
        "stereoshim run --offscreen --record a.mkv sh -c 'scripted draw 3; scripted draw 5'\n"
        "fact stream=nb_read_frames a.mkv");
    EXPECT_EQ(outcome.out, "a-2.mkv\na-3.mkv\na.mkv\nold\n2 3 ");
}

TEST_F(Movies, WhatWasRecordedPlaysAfterACrash) {
    run("stereoshim run --record a.mp4 scripted draw 1 run 'until [ -s a.mp4 ]; do sleep 0.02; "
        "done' "
        "sleep 300 crash; finished a.mp4");
    EXPECT_GE(seconds("a.mp4"), 0.25);
    EXPECT_TRUE(is_near(colors("a.mp4", {40, 9}).back(), green, 6));
}

TEST_F(Movies, WhatWasRecordedPlaysWhenTheFileCanGrowNoMore) {
    for (const std::string name : {"a.mp4", "a.mkv"}) {
        const Outcome outcome = run("(ulimit -f 1200; stereoshim run --offscreen --record " + name +
                                    " scripted size 128x128 noise 90 run 'echo lives')");
        EXPECT_EQ(outcome.out, "lives\n");
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, HasSubstr(name + " is cut short"));
        EXPECT_GE(colors(name, {9, 9}).size(), 10U);
    }
}

TEST_F(Movies, AStuckOrBrokenFfmpegLeavesTheProgramAlone) {
    folder.write("stuck", "#!/bin/sh\necho $$ >id; exec sleep 60");
    folder.write("broken", "#!/bin/sh\necho Unknown $LD_LIBRARY_PATH >&2; exit 1");
    const Outcome outcome =
        run("chmod +x stuck broken\n"
            "stereoshim run --record a.mkv --ffmpeg stuck scripted size 800x800 draw 20 run "
            "'until [ -s id ]; do sleep 0.02; done' draw 20 run 'echo lives; kill $(cat id)'; "
            "finished a.mkv\n"
            "LD_LIBRARY_PATH=encoder stereoshim run --record b.mkv --ffmpeg broken --log stderr "
            "env LD_LIBRARY_PATH=other scripted draw 2; echo $?; "
            "ls b*");
    EXPECT_EQ(outcome.out, "lives\n0\nbroken\n");
    EXPECT_THAT(outcome.err, HasSubstr("b.mkv was not recorded: ffmpeg says: Unknown encoder"));
}

TEST_F(Movies, CtlAndTheKeyStartAndStopOne) {
    const Outcome outcome =
        run("stereoshim calibrate --snapshot-folder . >/dev/null & card=$!; ctl=\"stereoshim ctl "
            "--pid $card\"\n"
            "until $ctl record a.webm --save-as anaglyph 2>/dev/null; do sleep 0.05; done\n"
            "$ctl status | grep -c 'recording.*a.webm'; $ctl record b.mp4 2>&1 | grep -c already\n"
            "$ctl record stop | grep -c 'saved.*a.webm'; fact stream=width a.webm\n"
            "xdotool mousemove 9 9 key ctrl+shift+m; until [ -s calibrate-1.mp4 ]; do sleep 0.02; "
            "done\n"
            "xdotool key ctrl+shift+m; finished calibrate-1.mp4; fact stream=width "
            "calibrate-1.mp4; kill $card");
    EXPECT_EQ(outcome.out, "1\n1\n1\n960 1920 ");
}

TEST_F(Movies, WhatWouldFailIsRefusedBeforeTheProgramStarts) {
    for (const auto& [words, cause] : std::vector<std::pair<std::string, std::string>>{
             {"stereoshim run --record a.avi", ".mp4, .mkv or .webm"},
             {"stereoshim run --record no/a.mp4", "No such file"},
             {"stereoshim run --record a.mp4 --save-as page-flip", "not a valid save-as"},
             {"PATH=/none " LAUNCHER " run --record a.mp4", "apt install ffmpeg"}}) {
        const Outcome outcome = run(words + " /bin/echo ran");
        EXPECT_EQ(outcome.status, 2);
        EXPECT_EQ(outcome.out, "");
        EXPECT_THAT(outcome.err, HasSubstr(cause));
    }
}

}  // namespace
}  // namespace stereoshim::test
