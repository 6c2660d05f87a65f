// `stereoshim PROGRAM`, and how it differs from `run`.
#include "tests/support/on_screen.hpp"
#include "tests/support/shell.hpp"

namespace stereoshim::test {
namespace {

using testing::ContainsRegex;

/// Each program that is named here prints its arguments, and then runs $THEN.
Outcome with_programs(const std::string& script) {
    return shell(R"(mkdir bin; PATH=~/bin:$PATH
        for name in pymol osgviewer glrad viewer; do
            printf '#!/bin/sh\nfor word; do printf "[%%s]" "$word"; done; eval "$THEN"\n' >bin/$name
        done; chmod +x bin/*
    )" + script);
}

TEST(ShortForm, PassesOnArgumentsAndStatus) {
    const Outcome outcome = with_programs("THEN='exit 7' stereoshim --output rows viewer -h 'a b'");
    EXPECT_EQ(outcome.out, "[-h][a b]");
    EXPECT_EQ(outcome.status, 7);
    EXPECT_EQ(outcome.err, "");
}

TEST(ShortForm, ItsDefaultsReachChildrenAndYieldToTheUsersSettings) {
    const auto settings = [](const std::string& start) {
        return with_programs("export THEN='stereoshim settings'; " + start + " viewer").out;
    };
    EXPECT_THAT(settings("stereoshim run"), ContainsRegex("source +quad.*smoothing +off"));
    EXPECT_THAT(settings("echo 'smoothing = false' >my.toml; stereoshim --config my.toml"),
                ContainsRegex("smoothing +off"));
    EXPECT_THAT(with_programs("THEN='echo $STEREOSHIM_DEFAULTS' stereoshim viewer").out,
                testing::AllOf(HasSubstr("source=auto"), HasSubstr("smoothing=on")));
}

TEST(ShortForm, AMistypedCommandGetsASuggestion) {
    for (const auto& [words, advice] : std::map<std::string, std::string>{
             {"doctro", "stereoshim doctor"},
             {"Setup", "stereoshim setup"},
             {"./out", "name its program first"},
             {"shortcut viewer --remove", "put --remove before"},
             {"rn viewer", "stereoshim run"},
             {"--output rows run viewer", "put the command before its settings"}}) {
        const Outcome outcome = with_programs("stereoshim " + words);
        EXPECT_THAT(outcome.err, HasSubstr(advice)) << words;
        EXPECT_NE(outcome.status, 0);
    }
}

TEST(ShortForm, OnlyAMistakeInAnotherProgramsTableIsAWarning) {
    const auto start = [](const std::string& table, const std::string& command) {
        return with_programs("printf '[program." + table + "]\\nshift = 999' >my.toml\n" + command +
                             " --config my.toml viewer a");
    };
    const Outcome warned = start("other", "stereoshim");
    EXPECT_EQ(warned.out, "[a]");
    EXPECT_THAT(warned.err, HasSubstr("shift"));
    EXPECT_EQ(start("viewer", "stereoshim").status, 2);
    EXPECT_EQ(start("other", "stereoshim run").status, 2);
}

TEST(ShortForm, AProgramThatNeverUsesOpenGlGetsAHint) {
    EXPECT_THAT(
        with_programs("THEN='until grep -q . err; do sleep 0.1; done' stereoshim viewer").err,
        HasSubstr("has not shown a picture with OpenGL"));
}

TEST(ShortForm, ToolkitsAreSteeredAwayFromWaylandUnlessTheUserChoseAnotherPlatform) {
    const Outcome outcome = with_programs(
        "DISPLAY=:9 WAYLAND_DISPLAY=w GDK_BACKEND=wayland QT_QPA_PLATFORM=offscreen "
        "THEN='echo $GDK_BACKEND $QT_QPA_PLATFORM $SDL_VIDEODRIVER $XDG_SESSION_TYPE' "
        "stereoshim viewer");
    EXPECT_EQ(outcome.out, "x11 offscreen x11 x11\n");
    EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1);
}

TEST(Profiles, AddArgumentsAndVariablesUnlessTheUserGaveOthers) {
    for (const auto& [command, printed] : std::map<std::string, std::string>{
             {"stereoshim pymol a.pdb", "[-S][-d][stereo on][a.pdb]"},
             {"stereoshim ~/bin/pymol -M a.pdb", "[-M][a.pdb]"},
             {"stereoshim --profile none pymol a.pdb", "[a.pdb]"},
             {"stereoshim run pymol a.pdb", "[a.pdb]"},
             {"stereoshim run --profile glrad viewer", "[-S]"},
             {"OSG_STEREO=OFF THEN='echo $OSG_STEREO $OSG_STEREO_MODE' stereoshim osgviewer",
              "OFF QUAD_BUFFER\n"}})
        EXPECT_EQ(with_programs(command).out, printed) << command;
}

TEST(Profiles, SettingsShowsWhatOneDoesBelowTheUsersOwnSettings) {
    EXPECT_THAT(shell("stereoshim settings --profile auto glrad").out,
                ContainsRegex("sgi-mode +top +profile glrad.*adds the arguments '-S'"));
    EXPECT_THAT(shell("STEREOSHIM_SGI_MODE=bottom stereoshim settings --profile auto glrad").out,
                ContainsRegex("sgi-mode +bottom"));
    EXPECT_THAT(shell("stereoshim --profile pymal true").err, HasSubstr("pymol"));
}

TEST(Profiles, EachShippedOneIsValid) {
    const Outcome outcome = shell(
        "for name in $(sed -n 's/^\\[\\(.*\\)\\]$/\\1/p' '" SOURCE_DIR
        "/platform/cli/profiles.toml'); do stereoshim settings --profile $name || exit; done");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.out, HasSubstr("The profile pymol"));
}

TEST(Shortcuts, HaveTheProgramsIconAndFileTypesAndCanBeRemoved) {
    const Outcome outcome = with_programs(R"(mkdir -p data/applications; export XDG_DATA_DIRS=~/data
        printf '[Desktop Entry]\r\nExec=env A=1 /opt/viewer %%F\r\nIcon=atom\r\nMimeType=chemical/x-pdb;\r\n[Desktop Action New]\r\nIcon=other\r\n' >data/applications/org.example.Viewer.desktop
        stereoshim shortcut viewer >/dev/null; cat .local/share/applications/*.desktop
        stereoshim shortcut --remove viewer; stereoshim shortcut --remove viewer)");
    EXPECT_THAT(outcome.out, testing::AllOf(HasSubstr("\nName=viewer (stereo)\n"),
                                            HasSubstr("\nIcon=atom\nMimeType=chemical/x-pdb;\n")));
    EXPECT_EQ(outcome.err, "stereoshim: the menu has no entry 'viewer (stereo)'\n");
}

TEST(Shortcuts, ADesktopStartsThemWithNamesAndArgumentsAsTheyWereTyped) {
    const Outcome outcome =
        with_programs(R"script(name='my "$x" %f `viewer`'; cp bin/viewer "bin/$name"
        stereoshim shortcut --output rows "$name" '$(touch ran)' 'a\b"c' '100%U' 'two
Exec=lines' >/dev/null
        THEN='echo $STEREOSHIM_OUTPUT' /usr/bin/python3 -c "
import sys; from gi.repository import Gio
entry = Gio.DesktopAppInfo.new_from_filename(sys.argv[1])
print(entry.get_name(), flush=True); entry.launch([])" .local/share/applications/*.desktop | cat)script");
    EXPECT_EQ(
        outcome.out,
        "my \"$x\" %f `viewer` (stereo)\n[$(touch ran)][a\\b\"c][100%U][two\nExec=lines]rows\n")
        << outcome.err;
}

class FromTheMenu : public OnScreen {};

TEST_F(FromTheMenu, AnErrorIsInADialogTooButAScriptNeverWaitsForOne) {
    const Outcome outcome = shell(R"(stereoshim --shift 999 true; echo $?
        stereoshim --from-menu --shift 999 true; echo $?
        xdotool search --sync --onlyvisible --name stereoshim mousemove --window %1 650 378 click 1
        while xdotool search --name stereoshim >/dev/null 2>&1; do sleep 0.05; done)");
    EXPECT_EQ(outcome.out, "2\n2\n");
    EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 2) << outcome.err;
}

}  // namespace
}  // namespace stereoshim::test
