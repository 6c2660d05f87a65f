#pragma once

#include <optional>

#include "tests/support/on_screen.hpp"

namespace stereoshim::test {

/// A mono window with a source behind it. Its rows alternate between the eyes.
class TestScene : public OnScreen {
protected:
    static constexpr Size size{200, 120};
    using Drawing = std::function<void()>;

    /// With a separation of 4% and a convergence of 10, unless it is automatic.
    void open(const char* source, WindowSpec spec = {.stereo = false}, bool automatic = false);
    void TearDown() override;

    /// 90 degrees wide. For the reference picture, these load the right eye's camera.
    void perspective(double z_near = 1, double z_far = 40) const;
    /// 20 units wide.
    void orthographic(double z_near = 1, double z_far = 40) const;
    static void in_pixels(double z_limit = 1);

    /// Clears, draws with default state and the depth test, and returns what the screen shows.
    Picture show(const Drawing& drawing);
    void draw(const Drawing& drawing) const;

    /// Compares each eye with the same drawing in a framebuffer that we leave alone. The
    /// left must be exact; the right may differ in so many pixels, where an edge falls on one.
    testing::AssertionResult is_true_stereo(const Drawing& drawing, int stray_pixels = 12);
    /// The same with equal eyes.
    testing::AssertionResult is_flat(const Drawing& drawing);

    Picture reference(const Drawing& drawing, bool right_eye);

    /// Red is the nearest thing and blue the farthest. A pixel is allowed for rounding.
    static testing::AssertionResult is_comfortable(const Picture& shown, int width = size.width);
    /// As a program that draws once, and then only when it is asked to.
    testing::AssertionResult settles(
        const Drawing& drawing,
        const std::function<testing::AssertionResult(const Picture&)>& check =
            [](const Picture& shown) { return is_comfortable(shown); });

    int repaints = 0;
    std::optional<TestWindow> window;
    bool is_right_eye = false;

private:
    testing::AssertionResult shows(const Drawing& drawing, const Picture& left,
                                   const Picture& right, int stray_pixels);

    WindowSpec spec_;
};

void set_color(Color color);
/// Faces the screen.
void square(Color color, double x, double y, double distance, double half_side = 1);
/// Red, green and blue squares at these distances, one above the other and of one apparent size.
void markers(const std::array<double, 3>& distances = {5, 10, 20}, bool in_perspective = true);
/// With normals, around the origin.
void ball(double radius);

/// In pixels, of what has this colour in a picture of alternating rows. NaN if an eye lacks it.
double parallax_of(const Picture& rows, Color color);

}  // namespace stereoshim::test
