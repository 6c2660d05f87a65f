#include <random>

#include "tests/support/ctl.hpp"
#include "tests/support/user.hpp"

namespace stereoshim::test {
namespace {

using testing::AllOf;
using testing::Not;

class Live : public OnScreen {
protected:
    void start(const char* output, Rect area = {0, 0, 400, 200}) {
        move_pointer({1000, 1000});
        use({{"OUTPUT", output}});
        window.emplace(WindowSpec{.area = area});
        focus(*window);
        show_red_and_green(*window);
        ctl({"status"});
    }

    void TearDown() override {
        window.reset();
        move_pointer({1000, 1000});
        OnScreen::TearDown();
    }

    [[nodiscard]] std::vector<Point> white_pixels(const Rect& half) const {
        const Picture picture = window->capture();
        std::vector<Point> points;
        for (int y = 0; y < half.height; ++y) {
            for (int x = 0; x < half.width; ++x) {
                if (picture.at(half.x + x, half.y + y) == white) points.push_back({x, y});
            }
        }
        return points;
    }

    static constexpr Rect left_half{0, 0, 200, 200};
    static constexpr Rect right_half{200, 0, 200, 200};
    std::optional<TestWindow> window;
};

TEST_F(Live, AHotkeyActsAtOnceWithANoticeForBothEyesThatGoesAgain) {
    start("side-by-side");
    EXPECT_THAT(white_pixels(left_half), testing::IsEmpty());
    press_hotkey(2);
    EXPECT_TRUE(comes_to([&] { return window->capture().at(9, 190); }, green));
    EXPECT_GT(white_pixels(left_half).size(), 50);
    EXPECT_TRUE(white_pixels(left_half) == white_pixels(right_half));
    gl::ReadBuffer(GL_FRONT_LEFT);
    std::vector<Color> own(400 * 200);
    gl::ReadPixels(0, 0, 400, 200, GL_BGRA, GL_UNSIGNED_BYTE, own.data());
    EXPECT_EQ(std::ranges::count(own, 0xff000000 | red), std::ssize(own));
    EXPECT_TRUE(comes_to([&] { return white_pixels(left_half).size(); }, 0));

    press_letter('s');
    EXPECT_THAT(input_of(*window),
                AllOf(testing::Contains("key s"), Not(testing::Contains("key"))));
}

TEST_F(Live, HotkeysCanBeReboundOrTurnedOff) {
    use({{"HOTKEYS", "off,next-output=n"}});
    start("rows");
    press_hotkey(2);
    press_letter('n');
    EXPECT_TRUE(comes_to(
        [] {
            return ctl({"status", "json"});
        },
        AllOf(HasSubstr(R"("output": "columns")"), HasSubstr(R"("swap-eyes": "off")"))));
    EXPECT_THAT(input_of(*window),
                AllOf(testing::Contains("key"), Not(testing::Contains("key n"))));
}

TEST_F(Live, TheShortFormGreetsBothEyesForAMoment) {
    use({{"GREETING", "1"}});
    start("side-by-side");
    EXPECT_TRUE(comes_to([&] { return white_pixels(right_half).size(); }, testing::Gt(50)));
    EXPECT_TRUE(comes_to([&] { return white_pixels(left_half).size(); }, 0));
}

TEST_F(Live, SavingLeavesOutTheDefaultsOfTheShortFormAndOfProfiles) {
    const std::string file = folder.write("config.toml", "");
    use({{"CONFIG", file}, {"DEFAULTS", "smoothing=on\nforce-stereo=on"}});
    start("rows");
    EXPECT_THAT(ctl({"settings"}), HasSubstr("\nsmoothing=on\n"));
    ctl({"save"});
    EXPECT_THAT(read_file(file),
                AllOf(HasSubstr("rows"), Not(HasSubstr("smoothing")), Not(HasSubstr("force"))));
}

TEST_F(Live, KeysSaveTheSettingsAndSnapshotsThatLackTheNotice) {
    const std::string file = folder.write("config.toml", "# Mine.\n[program.other]\ngap = 4\n");
    use({{"CONFIG", file}, {"PROGRAM", "viewer"}, {"SNAPSHOT_FOLDER", folder / ""}});
    start("rows");
    EXPECT_EQ(ctl({"snapshot", folder / "before.png"}), "");
    press_hotkey(8);
    press_hotkey(12);
    EXPECT_TRUE(comes_to([&] { return read_file(folder / "viewer-1.png"); },
                         AllOf(HasSubstr("PNG"), read_file(folder / "before.png"))));
    press_hotkey(0);
    EXPECT_TRUE(
        comes_to([&] { return read_file(file); },
                 testing::StartsWith("# Mine.\n[program.other]\ngap = "
                                     "4\n\n[program.viewer]\noutput = \"rows\"\nshift = 0.25\n")));
}

TEST_F(Live, OnlyAChangeThatNeedsANewFrameAsksForOne) {
    use({{"SOURCE", "rerender"}});
    start("rows");
    const auto paints = [&] { return std::ranges::count(input_of(*window), "paint"); };
    const auto before = paints();
    ctl({"set", "output=right"});
    EXPECT_EQ(window->capture().at(9, 190), green);
    EXPECT_EQ(paints(), before);
    ctl({"set", "separation=3"});
    EXPECT_TRUE(comes_to(paints, testing::Gt(before)));
}

TEST_F(Live, StatusMeasuresTheParallaxOfAQuadBufferProgram) {
    start("rows");
    EXPECT_THAT(ctl({"status", "json"}), HasSubstr(R"("parallax": null)"));
    clear(GL_BACK, black);
    for (const auto& [buffer, x] : {std::pair(GL_BACK_LEFT, 100), {GL_BACK_RIGHT, 108}}) {
        gl::DrawBuffer(buffer);
        gl::Viewport(x, 50, 70, 60);
        cover(white);
    }
    window->swap();
    EXPECT_THAT(ctl({"status"}), AllOf(HasSubstr("source:         quad\noutput:         rows\n"),
                                       HasSubstr("frames:         2\n"),
                                       HasSubstr("parallax:       2.00 to 2.00 % of the width\n")));
}

TEST_F(Live, BadRequestsGetAnErrorAndChangeNothing) {
    start("rows");
    EXPECT_THAT(ctl({"set", "output=left", "gap=wide"}), HasSubstr("'wide' is not a valid gap"));
    EXPECT_THAT(ctl({"set", "source=rerender"}), HasSubstr("start it again with --source"));
    EXPECT_THAT(ctl({"set", "colour=red"}), HasSubstr("unknown setting 'colour'"));
    EXPECT_THAT(ctl({"dance"}), HasSubstr("unknown request 'dance'"));
    EXPECT_THAT(ctl({"snapshot", folder / "no/such.png"}), HasSubstr("cannot write"));

    const auto reply_to = [](const std::unique_ptr<channel::Connection>& connection) {
        std::string reply;
        for (std::string more;
             !(more = connection->read(after(Clock::now(), Seconds(20)))).empty();)
            reply += more;
        return reply;
    };
    const auto stalled = channel::connect(process::id());
    const auto oversized = channel::connect(process::id());
    stalled->write("sta");
    oversized->write(std::string(9000, 'x'));
    EXPECT_THAT(ctl({"status"}), HasSubstr("rows"));
    EXPECT_EQ(reply_to(oversized), "error\nthe request is over the limit of 8192 bytes");
    EXPECT_EQ(reply_to(stalled), "error\nthe request has no end");
}

TEST_F(Live, ManyClientsThatComeAndGoAtOnceLeaveTheProgramAnswering) {
    start("rows");
    for (int round = 0; round < 100; ++round) {
        for (int client = 0; client < 5; ++client) ASSERT_TRUE(channel::connect(process::id()));
        ASSERT_THAT(ctl({"dance"}), HasSubstr("unknown request 'dance'"));
    }
}

TEST_F(Live, ThePointerIsDrawnInBothEyesOverWhatItWouldClick) {
    start("side-by-side");
    for (const Point place : {Point{300, 120}, {100, 40}}) {
        // The white of the arrow starts two rows below its tip.
        EXPECT_TRUE(eventually([&] {
            move_pointer({place.x + 1, place.y});
            move_pointer(place);
            const std::vector<Point> seen = white_pixels(right_half);
            return testing::AssertionResult(!seen.empty() && seen == white_pixels(left_half) &&
                                            std::abs(seen.front().x - place.x / 2) <= 1 &&
                                            std::abs(seen.front().y - place.y - 3) <= 1);
        }));
    }
    click();
    EXPECT_TRUE(comes_to([&] { return input_of(*window); }, testing::Contains("click 100 40")));
    move_pointer({600, 40});
    EXPECT_TRUE(comes_to([&] { return white_pixels(left_half).size(); }, 0));
}

}  // namespace
}  // namespace stereoshim::test
