#pragma once

#include <memory>
#include <vector>

#include "shim/gl/api.hpp"
#include "shim/support/geometry.hpp"

/// The little of the window system that portable tests need. Each platform defines it.
namespace stereoshim::test {

using Color = unsigned;  // 0xRRGGBB

struct Picture {
    Size size;
    std::vector<Color> pixels;

    [[nodiscard]] Color at(int x, int y) const { return pixels.at(y * size.width + x); }
    bool operator==(const Picture&) const = default;
};

struct WindowSpec {
    bool stereo = true;
    bool double_buffered = true;
    bool depth_and_stencil = true;
    bool accumulation = false;
    bool srgb = false;
    bool core = false;
    int samples = 0;
    Rect area{0, 0, 64, 64};
};

/// A window with a context of its own, which is current when the constructor returns.
class TestWindow {
public:
    explicit TestWindow(const WindowSpec& spec = {}, const TestWindow* share_with = nullptr);
    TestWindow(const TestWindow&) = delete;
    TestWindow& operator=(const TestWindow&) = delete;
    ~TestWindow();

    void make_current() const { make_current(*this); }
    void make_current(const TestWindow& context_of) const;
    static void release_current();
    /// Destroys the context, and makes a new one current that shares nothing with it.
    void replace_context();

    void swap() const;
    void place(const Rect& area);
    /// Whether anything has asked it to repaint since the last call.
    bool take_repaint_request();

    /// What the screen shows there, top row first.
    [[nodiscard]] Picture capture() const;

    struct Native;
    [[nodiscard]] const Native& native() const { return *native_; }

private:
    std::unique_ptr<Native> native_;
};

/// Gives this process a screen of its own, of 1280 x 2200 pixels.
void start_screen();

void set_variable(const char* name, const char* value);

}  // namespace stereoshim::test
