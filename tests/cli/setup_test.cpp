// The setup window, driven by the mouse alone.
#include "tests/support/on_screen.hpp"
#include "tests/support/shell.hpp"

namespace stereoshim::test {
namespace {

class SetupWindow : public OnScreen {
protected:
    /// Returns the settings file after these clicks. `await` waits for a word in the status.
    static std::string saved_after(const std::string& clicks, const std::string& before = "") {
        const Outcome outcome = shell("printf '" + before + R"(' >my.toml
            export XDG_RUNTIME_DIR=$HOME; unset STEREOSHIM_PATIENCE
            stereoshim setup --config my.toml & setup=$!
            await() { until stereoshim ctl --pid $setup status --json 2>&1 | grep -q "$1"; do sleep 0.05; done; }
            click() { xdotool search --sync --onlyvisible --name setup mousemove --window %1 $1 $2 click 1; }
            answer() { click $((223 * $1 - 80)) 180; }
            await '"stereo": *"off"'
            )" + clicks + "\nclick 800 558; click 800 558; wait $setup; cat my.toml");
        EXPECT_EQ(outcome.err, "");
        return outcome.out;
    }
};

TEST_F(SetupWindow, APassiveMonitorIsChosenAndItsEyesArePutRight) {
    EXPECT_EQ(saved_after("answer 2; answer 1; click 480 450", "# Mine.\\noutput = \"left\"\\n"),
              "# Mine.\noutput = \"rows\"\nswap-eyes = true\n");
}

TEST_F(SetupWindow, ColouredGlassesOfferTheMixes) {
    EXPECT_EQ(saved_after("answer 1; answer 2; click 320 40; click 590 280"),
              "output = \"anaglyph\"\nglasses = \"green-magenta\"\nmix = \"half-color\"\n");
}

TEST_F(SetupWindow, TheMixesAreShownAsTheyAreAndNotMixedAgain) {
    // Dubois' mix has no such red.
    const std::string saved = saved_after(R"script(answer 1; answer 1; click 320 40
        until /usr/bin/python3 -c "from PIL import ImageGrab
pixels = ImageGrab.grab((270, 196, 470, 320)).getdata()
exit(sum(red > 180 and green < 70 for red, green, blue in pixels) < 50)"; do :; done)script");
    EXPECT_THAT(saved, HasSubstr("anaglyph"));
}

TEST_F(SetupWindow, ASyncDoublerGetsTheWholeDesktop) {
    EXPECT_THAT(saved_after("click 140 380; await above-below"),
                testing::AllOf(HasSubstr("above-below"), HasSubstr("desktop = true")));
}

TEST_F(SetupWindow, OtherEquipmentDropsTheOldSyncCode) {
    EXPECT_THAT(saved_after("answer 4; click 150 558; answer 1; answer 1",
                            "output = \"rows\"\\nsync = \"white-line\"\\n"),
                testing::AllOf(HasSubstr("anaglyph"), testing::Not(HasSubstr("white-line"))));
}

}  // namespace
}  // namespace stereoshim::test
