#include "tests/support/on_screen.hpp"
#include "tests/support/servers.hpp"
#include "tests/support/shell.hpp"

namespace stereoshim::test {
namespace {

class Egl : public OnScreen {
protected:
    /// Where the squares begin in the left eye and in the right.
    static constexpr const char* left_edges = "80 80 ";
    static constexpr const char* right_edges = "72 84 ";

    static std::string edges(const std::string& words) {
        const Outcome outcome = shell(
            "stereoshim run --source rerender --separation 4 --convergence 10 --output right " +
            words);
        EXPECT_EQ(outcome.status, 0) << words;
        EXPECT_EQ(outcome.err, "") << words;
        return outcome.out;
    }
};

TEST_F(Egl, EveryRouteApiAndKindOfDisplayIsStereo) {
    for (const char* program :
         {"linked_to_egl gl xlib", "linked_to_egl es2 default", "linked_to_egl es3 platform",
          "linked_to_egl es3 xcb", "egl_program es2 xlib dlsym", "egl_program gl platform proc",
          "egl_program es3 xlib epoxy"}) {
        EXPECT_EQ(edges(program), right_edges) << program;
    }
}

TEST_F(Egl, EachComposerAndSourceWorksInOpenGlEs) {
    const std::string program = " linked_to_egl es3 xlib";
    for (const std::string settings :
         {"--composer gl", "--composer memory", "--source reproject"}) {
        const std::string command = settings + program;
        EXPECT_EQ(edges(command), right_edges) << settings;
        EXPECT_EQ(edges("--swap-eyes " + command), left_edges) << settings;
    }
    // Every other row of the one picture.
    EXPECT_EQ(edges("--source rows" + program), left_edges);
}

TEST_F(Egl, WithoutASourceTheWindowIsTheDriversAndTheHintSaysWhatToDo) {
    const Outcome outcome = shell("stereoshim run --output right linked_to_egl es3 xlib");
    EXPECT_EQ(outcome.out, left_edges);
    EXPECT_THAT(outcome.err, HasSubstr("--source rerender"));
}

TEST_F(Egl, AWindowOfWaylandsStaysMonoWithOneHint) {
    start_xwayland(folder / "");
    const Outcome outcome = shell("WAYLAND_DISPLAY=$(ls -d '" + folder / "" +
                                  "'/wayland-?) stereoshim run --source rerender wayland_program");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, testing::MatchesRegex("stereoshim: [^\n]*told to use X11[^\n]*\n"
                                                   "stereoshim: [^\n]*not on X11[^\n]*\n"));
}

}  // namespace
}  // namespace stereoshim::test
