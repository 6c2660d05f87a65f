#include <algorithm>
#include <array>
#include <random>

#include "tests/support/on_screen.hpp"

namespace stereoshim::test {
namespace {

/// The specification's stereo default framebuffer, for pictures of two uniform halves.
struct ModelFramebuffer {
    static constexpr std::array<GLenum, 4> buffers{GL_FRONT_LEFT, GL_FRONT_RIGHT, GL_BACK_LEFT,
                                                   GL_BACK_RIGHT};
    struct Selection {
        GLenum draw = GL_BACK;
        GLenum read = GL_BACK;
    };
    using Halves = std::array<Color, 2>;

    /// One bit for each of `buffers`.
    static unsigned named(GLenum name) {
        const std::map<GLenum, unsigned> sets{
            {GL_NONE, 0},       {GL_FRONT_LEFT, 1},     {GL_FRONT_RIGHT, 2}, {GL_BACK_LEFT, 4},
            {GL_BACK_RIGHT, 8}, {GL_FRONT, 3},          {GL_BACK, 12},       {GL_LEFT, 5},
            {GL_RIGHT, 10},     {GL_FRONT_AND_BACK, 15}};
        return sets.at(name);
    }

    void paint(int half, Color color) {
        for (unsigned buffer = 0; buffer < 4; ++buffer) {
            if (named(selection.draw) >> buffer & 1) colors[buffer][half] = color;
        }
    }

    std::array<Halves, 4> colors{};
    std::array<float, 2> depths{1, 1};
    Selection selection;
};

/// One step of a random program: its GL calls, and what the specification says they do.
struct ModelStep {
    std::string name;
    std::function<void()> call;
    std::function<void(ModelFramebuffer&)> effect;
};

class Model : public OnScreen {
protected:
    void run(unsigned seed, const WindowSpec& spec) {
        random_.seed(seed);
        TestWindow window(spec);
        const GLuint own = bind_own_framebuffer();
        gl::BindFramebuffer(GL_FRAMEBUFFER, 0);
        clear(GL_FRONT_AND_BACK, black);
        gl::DrawBuffer(GL_BACK);
        gl::Clear(GL_DEPTH_BUFFER_BIT);
        gl::Enable(GL_DEPTH_TEST);
        model_ = {};
        lists_ = {};
        std::string history;
        for (int index = 0; index < 250; ++index) {
            const ModelStep step = any_step(window, own);
            history += step.name + "; ";
            step.call();
            step.effect(model_);
            // Looking at every step would hide faults in what is carried from one to the next.
            if (below(4) == 0) {
                ASSERT_TRUE(agrees()) << "seed " << seed << ": " << history;
            }
        }
    }

private:
    int below(std::size_t limit) { return static_cast<int>(random_() % limit); }

    GLenum any_buffer() {
        constexpr std::array<GLenum, 10> names{
            GL_FRONT_LEFT, GL_FRONT_RIGHT, GL_BACK_LEFT, GL_BACK_RIGHT,     GL_FRONT,
            GL_BACK,       GL_LEFT,        GL_RIGHT,     GL_FRONT_AND_BACK, GL_NONE};
        return names[below(names.size())];
    }

    /// One that a list can hold. It may call the lists before `list`.
    ModelStep listable_step(GLuint list) {
        const GLenum name = any_buffer();
        const Color color = random_() & white;
        const int half = below(2);
        const float depth = static_cast<float>(below(64)) / 64;
        const GLbitfield mask =
            std::array{GL_COLOR_BUFFER_BIT, GL_PIXEL_MODE_BIT,
                       GL_COLOR_BUFFER_BIT | GL_PIXEL_MODE_BIT, GL_FOG_BIT}[below(4)];
        const GLuint callee = 1 + below(list);
        const auto scissor = [half] {
            gl::Scissor(half * 16, 0, half ? 999 : 16, 999);
            gl::Enable(GL_SCISSOR_TEST);
        };
        const auto clear_color = [color] {
            gl::ClearColor(static_cast<float>(color >> 16) / 255,
                           static_cast<float>(color >> 8 & 255) / 255,
                           static_cast<float>(color & 255) / 255, 1);
            gl::Clear(GL_COLOR_BUFFER_BIT);
        };
        const auto number = [](auto value) { return " " + std::to_string(value); };
        switch (below(9)) {
            case 0:
            case 1:
                return {"draw buffer" + number(name), [=] { gl::DrawBuffer(name); },
                        [=](auto& model) { model.selection.draw = name; }};
            case 2:
                if (name == GL_FRONT_AND_BACK) return listable_step(list);
                return {"read buffer" + number(name), [=] { gl::ReadBuffer(name); },
                        [=](auto& model) { model.selection.read = name; }};
            case 3:
                return {"clear",
                        [=] {
                            clear_color();
                            gl::Clear(GL_DEPTH_BUFFER_BIT);
                        },
                        [=](auto& model) {
                            for (const int each : {0, 1}) model.paint(each, color);
                            model.depths = {1, 1};
                        }};
            case 4:
                return {"clear half" + number(half),
                        [=] {
                            scissor();
                            clear_color();
                            gl::Disable(GL_SCISSOR_TEST);
                        },
                        [=](auto& model) { model.paint(half, color); }};
            case 5:
            case 6:
                return {"draw" + number(half) + number(depth),
                        [=] {
                            scissor();
                            cover(color, 2 * depth - 1);
                            gl::Disable(GL_SCISSOR_TEST);
                        },
                        [=](auto& model) {
                            if (depth >= model.depths[half]) return;
                            model.depths[half] = depth;
                            model.paint(half, color);
                        }};
            case 7: return pushed_around(mask, listable_step(list));
            default:
                if (callee == list) return listable_step(list);
                return {"call" + number(callee), [=] { gl::CallList(callee); },
                        [=, this](auto& model) {
                            for (const ModelStep& step : lists_[callee]) step.effect(model);
                        }};
        }
    }

    static ModelStep pushed_around(GLbitfield mask, const ModelStep& inner) {
        return {"push " + std::to_string(mask) + " { " + inner.name + " }",
                [=] {
                    gl::PushAttrib(mask);
                    inner.call();
                    gl::PopAttrib();
                },
                [=](ModelFramebuffer& model) {
                    const auto before = model.selection;
                    inner.effect(model);
                    if (mask & GL_COLOR_BUFFER_BIT) model.selection.draw = before.draw;
                    if (mask & GL_PIXEL_MODE_BIT) model.selection.read = before.read;
                }};
    }

    ModelStep compile_step() {
        const GLuint list = 1 + below(lists_.size() - 1);
        const GLenum mode = below(2) ? GL_COMPILE : GL_COMPILE_AND_EXECUTE;
        std::vector<ModelStep> steps(below(5));
        std::string name = (mode == GL_COMPILE ? "compile " : "compile and execute ") +
                           std::to_string(list) + " { ";
        for (ModelStep& step : steps) name += (step = listable_step(list)).name + "; ";
        return {name + "}",
                [=] {
                    gl::NewList(list, mode);
                    for (const ModelStep& step : steps) step.call();
                    gl::EndList();
                },
                [=, this](ModelFramebuffer& model) {
                    for (const ModelStep& step : steps) {
                        if (mode == GL_COMPILE_AND_EXECUTE) step.effect(model);
                    }
                    lists_[list] = steps;
                }};
    }

    ModelStep any_step(TestWindow& window, GLuint own) {
        const auto no_effect = [](ModelFramebuffer& /*model*/) {};
        const Rect area{0, 0, 32 + below(64), 16 + below(64)};
        switch (below(16)) {
            case 0:
            case 1: return compile_step();
            case 2:
                return {"swap", [&] { window.swap(); },
                        [](auto& model) { std::copy_n(&model.colors[2], 2, &model.colors[0]); }};
            case 3: return {"flush", [] { gl::Flush(); }, no_effect};
            case 4:
                return {"draw offscreen",
                        [=] {
                            gl::BindFramebuffer(GL_FRAMEBUFFER, own);
                            gl::Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
                            cover(white, -1);
                            gl::BindFramebuffer(GL_FRAMEBUFFER, 0);
                        },
                        no_effect};
            case 5:
                return {"resize",
                        [=, &window] {
                            window.place(area);
                            gl::Viewport(0, 0, area.width, area.height);
                        },
                        no_effect};
            case 6:
                return {"release",
                        [&] {
                            TestWindow::release_current();
                            window.make_current();
                        },
                        no_effect};
            default: return listable_step(lists_.size());
        }
    }

    /// Looks at pixels that every size of the window keeps.
    testing::AssertionResult agrees() const {
        if (gl::GetError() != GL_NO_ERROR) return testing::AssertionFailure() << "a GL error";
        if (static_cast<GLenum>(gl::integer(GL_DRAW_BUFFER)) != model_.selection.draw ||
            static_cast<GLenum>(gl::integer(GL_READ_BUFFER)) != model_.selection.read) {
            return testing::AssertionFailure() << "another selection";
        }
        for (int index = 0; index < 8; ++index) {
            const Color found = pixel(ModelFramebuffer::buffers[index / 2], 8 + index % 2 * 16, 8);
            if (auto same = is_near(found, model_.colors[index / 2][index % 2], 0); !same) {
                return same << " in buffer " << index / 2 << ", half " << index % 2;
            }
        }
        return testing::AssertionSuccess();
    }

    std::mt19937 random_;
    ModelFramebuffer model_;
    std::array<std::vector<ModelStep>, 5> lists_;  ///< By name; there is no list 0.
};

TEST_F(Model, RandomProgramsAgreeWithTheSpecification) {
    for (const unsigned seed : {1, 2, 3}) run(seed, {.samples = seed == 3 ? 4 : 0});
}

TEST_F(Model, TheyDoSoBehindASourceToo) {
    use({{"SOURCE", "reproject"}});
    for (const unsigned seed : {4, 5, 6}) run(seed, {.samples = seed == 6 ? 4 : 0});
}

}  // namespace
}  // namespace stereoshim::test
