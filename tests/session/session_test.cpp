// Sessions that are made here, in a context that the product leaves to the driver.

#include "shim/present/pair_pixels.hpp"
#include "shim/session/dispatcher.hpp"
#include "tests/support/on_screen.hpp"

namespace stereoshim::test {
namespace {

struct KeepingSink : PairSink {
    void take(const Frame& frame) override { pairs.push_back(frame.pair); }
    std::vector<EyePair> pairs;
};

class Sessions : public OnScreen {
protected:
    void SetUp() override {
        OnScreen::SetUp();
        window.emplace(WindowSpec{.stereo = false});
    }

    std::shared_ptr<Session> open(Source source) {
        Settings settings;
        settings.source = source;
        return std::make_shared<Session>(PixelFormat(), std::make_shared<Pbuffer>(Size{64, 64}),
                                         std::make_shared<LiveSettings>(settings), PairSinks{sink});
    }

    void draw_frame(const std::shared_ptr<Session>& session, const Command& drawing,
                    const std::vector<Rect>& viewports = {{0, 0, 64, 64}}) {
        dispatcher.enter();
        dispatcher.bind(session, session);
        for (const Rect& viewport : viewports) {
            gl::Viewport(viewport.x, viewport.y, viewport.width, viewport.height);
            dispatcher.draw({{Content::Kind::geometry}, drawing});
        }
        EXPECT_TRUE(session->end_frame({Completion::swap, &dispatcher.context()}));
        dispatcher.leave();
    }

    /// In the top left corners.
    Eyes eyes_of(const EyePair& pair) {
        PairPixels pixels;
        dispatcher.context().work([&](ImageOps& ops) { pixels.read(ops, pair); });
        const auto color = [&](Eye eye) -> Color {
            const std::uint8_t* corner = pixels.eyes()[eye].top_row;
            return corner[0] << 16 | corner[1] << 8 | corner[2];
        };
        return {color(left_eye), color(right_eye)};
    }

    std::optional<TestWindow> window;
    Dispatcher dispatcher{std::make_shared<ContextGroup>(true)};
    std::shared_ptr<KeepingSink> sink = std::make_shared<KeepingSink>();
};

TEST_F(Sessions, EachFollowsTheSettingsThatItWasGiven) {
    for (const Source source : {Source::side_by_side, Source::above_below, Source::quad}) {
        const std::array colors{red, green, blue};
        const Color* next = colors.data();
        draw_frame(open(source), [&] { cover(*next++); },
                   {{0, 32, 32, 32}, {32, 32, 32, 32}, {0, 0, 32, 32}});
    }
    EXPECT_EQ(eyes_of(sink->pairs.at(0)), (Eyes{red, green}));
    EXPECT_EQ(eyes_of(sink->pairs.at(1)), (Eyes{red, blue}));
    EXPECT_EQ(eyes_of(sink->pairs.at(2)), (Eyes{red, red}));
}

TEST_F(Sessions, NothingDrawsToAnImageWhileASinkHasItsLeaseAndThenItIsUsedAgain) {
    const auto session = open(Source::quad);
    const std::vector colors{red, green, blue, yellow, white};
    for (const Color color : colors) draw_frame(session, [=] { cover(color); });
    std::vector<const Image*> images;
    for (std::size_t frame = 0; frame < colors.size(); ++frame) {
        EXPECT_EQ(eyes_of(sink->pairs.at(frame)).left, colors[frame]);
        images.push_back(sink->pairs[frame].left.get());
    }

    sink->pairs.clear();
    draw_frame(session, [] { cover(black); });
    EXPECT_THAT(images, testing::Contains(sink->pairs.front().left.get()));
}

}  // namespace
}  // namespace stereoshim::test
