#include "tests/sources/test_scene.hpp"

#include <cmath>
#include <numbers>

namespace stereoshim::test {
namespace {

constexpr double stage_separation = 0.04;
constexpr double stage_convergence = 10;

void start_projection() {
    gl::MatrixMode(GL_PROJECTION);
    gl::LoadIdentity();
}

/// Stores its rows as a window does, so that edges fall on the same pixels. Its colours are a layer
/// of an array, which gets no second eye.
GLuint bind_window_like_framebuffer(Size size, int samples) {
    GLuint framebuffer = 0;
    gl::GenFramebuffers(1, &framebuffer);
    gl::BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl::FramebufferParameteri(GL_FRAMEBUFFER, GL_FRAMEBUFFER_FLIP_Y_MESA, GL_TRUE);
    GLuint colors = 0;
    gl::CreateTextures(samples ? GL_TEXTURE_2D_MULTISAMPLE_ARRAY : GL_TEXTURE_2D_ARRAY, 1, &colors);
    samples ? gl::TextureStorage3DMultisample(colors, samples, GL_RGBA8, size.width, size.height, 1,
                                              GL_TRUE)
            : gl::TextureStorage3D(colors, 1, GL_RGBA8, size.width, size.height, 1);
    gl::FramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, colors, 0, 0);
    GLuint depths = 0;
    gl::CreateRenderbuffers(1, &depths);
    gl::NamedRenderbufferStorageMultisample(depths, samples, GL_DEPTH24_STENCIL8, size.width,
                                            size.height);
    gl::FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER,
                                depths);
    return framebuffer;
}

int count_differences(const Picture& a, const Picture& b, int first_row, int levels) {
    int count = 0;
    for (int y = first_row; y < a.size.height; y += 2) {
        for (int x = 0; x < a.size.width; ++x) {
            count += a.at(x, y) != b.at(x, y) && !is_near(a.at(x, y), b.at(x, y), levels);
        }
    }
    return count;
}

}  // namespace

void TestScene::open(const char* source, WindowSpec spec, bool automatic) {
    use({{"SOURCE", source}, {"OUTPUT", "rows"}});
    if (!automatic) use({{"SEPARATION", "4"}, {"CONVERGENCE", "10"}});
    spec.area = whole(size);
    spec_ = spec;
    window.emplace(spec);
}

void TestScene::TearDown() {
    window.reset();
    OnScreen::TearDown();
}

void TestScene::perspective(double z_near, double z_far) const {
    const double eye = is_right_eye ? 2 * stage_separation * stage_convergence : 0;
    const double skew = eye * z_near / stage_convergence;
    start_projection();
    gl::Frustum(-z_near - skew, z_near - skew, -0.6 * z_near, 0.6 * z_near, z_near, z_far);
    gl::Translated(-eye, 0, 0);
    gl::MatrixMode(GL_MODELVIEW);
}

void TestScene::orthographic(double z_near, double z_far) const {
    const double shear = is_right_eye ? stage_separation : 0;
    const std::array<double, 16> sheared{
        1, 0, 0, 0, 0, 1, 0, 0, -shear, 0, 1, 0, -shear * stage_convergence, 0, 0, 1};
    start_projection();
    gl::Ortho(-10, 10, -6, 6, z_near, z_far);
    gl::MultMatrixd(sheared.data());
    gl::MatrixMode(GL_MODELVIEW);
}

void TestScene::in_pixels(double z_limit) {
    start_projection();
    gl::Ortho(0, size.width, 0, size.height, -z_limit, z_limit);
    gl::MatrixMode(GL_MODELVIEW);
    gl::LoadIdentity();
}

void TestScene::draw(const Drawing& drawing) const {
    gl::BorrowedState state;
    if (!spec_.core) {
        gl::PushAttrib(GL_ALL_ATTRIB_BITS);
        state.at_end([] { gl::PopAttrib(); });
        start_projection();
        gl::MatrixMode(GL_MODELVIEW);
        gl::LoadIdentity();
    }
    gl::Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    gl::Enable(GL_DEPTH_TEST);
    drawing();
}

Picture TestScene::show(const Drawing& drawing) {
    draw(drawing);
    if (spec_.double_buffered) window->swap();
    gl::Finish();
    return window->capture();
}

Picture TestScene::reference(const Drawing& drawing, bool right_eye) {
    const GLuint resolved = bind_window_like_framebuffer(size, 0);
    bind_window_like_framebuffer(size, spec_.samples);
    is_right_eye = right_eye;
    draw(drawing);
    is_right_eye = false;
    gl::BindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved);
    gl::BlitFramebuffer(0, 0, size.width, size.height, 0, 0, size.width, size.height,
                        GL_COLOR_BUFFER_BIT, GL_NEAREST);
    gl::BindFramebuffer(GL_READ_FRAMEBUFFER, resolved);
    Picture picture{size, std::vector<Color>(size.area())};
    for (int y = 0; y < size.height; ++y) {
        gl::ReadPixels(0, size.height - 1 - y, size.width, 1, GL_BGRA, GL_UNSIGNED_BYTE,
                       &picture.pixels[y * size.width]);
    }
    for (Color& color : picture.pixels) color &= white;
    gl::BindFramebuffer(GL_FRAMEBUFFER, 0);
    return picture;
}

testing::AssertionResult TestScene::is_true_stereo(const Drawing& drawing, int stray_pixels) {
    const Picture left = reference(drawing, false);
    const Picture right = reference(drawing, true);
    if (count_differences(left, right, 1, 3) <= 2 * stray_pixels) {
        return testing::AssertionFailure() << "the drawing has too little depth to tell";
    }
    return shows(drawing, left, right, stray_pixels);
}

testing::AssertionResult TestScene::is_flat(const Drawing& drawing) {
    const Picture both = reference(drawing, false);
    if (std::ranges::count(both.pixels, black) == std::ssize(both.pixels)) {
        return testing::AssertionFailure() << "the drawing is empty";
    }
    return shows(drawing, both, both, 0);
}

testing::AssertionResult TestScene::shows(const Drawing& drawing, const Picture& left,
                                          const Picture& right, int stray_pixels) {
    const Picture shown = show(drawing);
    const int wrong_left = count_differences(shown, left, 0, 0);
    const int wrong_right = count_differences(shown, right, 1, 3);
    return testing::AssertionResult(wrong_left == 0 && wrong_right <= stray_pixels)
           << wrong_left << " pixels are wrong in the left eye and " << wrong_right
           << " in the right";
}

testing::AssertionResult TestScene::is_comfortable(const Picture& shown, int width) {
    const double nearest = parallax_of(shown, red);
    const double farthest = parallax_of(shown, blue);
    return testing::AssertionResult(nearest <= 0 && nearest >= -0.03 * width - 1 && farthest >= 0 &&
                                    farthest <= 0.03 * width + 1 &&
                                    farthest - nearest >= size.width / 50.)
           << "parallax from " << nearest << " to " << farthest;
}

testing::AssertionResult TestScene::settles(
    const Drawing& drawing, const std::function<testing::AssertionResult(const Picture&)>& check) {
    show(drawing);
    return eventually([&] {
        const bool is_asked = window->take_repaint_request();
        repaints += is_asked;
        return check(is_asked ? show(drawing) : window->capture());
    });
}

void set_color(Color color) { gl::Color3ub(color >> 16, color >> 8 & 255, color & 255); }

void square(Color color, double x, double y, double distance, double half_side) {
    set_color(color);
    gl::Begin(GL_QUADS);
    for (const auto& [right, up] : {std::pair(-1, -1), {1, -1}, {1, 1}, {-1, 1}}) {
        gl::Vertex3d(x + right * half_side, y + up * half_side, -distance);
    }
    gl::End();
}

void markers(const std::array<double, 3>& distances, bool in_perspective) {
    for (int index = 0; index < 3; ++index) {
        const double unit = in_perspective ? distances[index] / 10 : 1;
        square(red >> 8 * index, 0, 3 * (index - 1) * unit, distances[index], unit);
    }
}

void ball(double radius) {
    constexpr int steps = 12;
    constexpr double step = std::numbers::pi / steps;
    for (int ring = 0; ring < steps; ++ring) {
        gl::Begin(GL_QUAD_STRIP);
        for (int corner = 0; corner < 2 * (2 * steps + 1); ++corner) {
            const int meridian = corner / 2;
            const double down = (ring + corner % 2) * step;
            const std::array normal{std::sin(down) * std::cos(meridian * step),
                                    std::sin(down) * std::sin(meridian * step), std::cos(down)};
            gl::Normal3dv(normal.data());
            gl::Vertex3d(radius * normal[0], radius * normal[1], radius * normal[2]);
        }
        gl::End();
    }
}

double parallax_of(const Picture& rows, Color color) {
    std::array<double, 2> sums{};
    std::array<double, 2> counts{};
    for (int y = 0; y < rows.size.height; ++y) {
        for (int x = 0; x < rows.size.width; ++x) {
            if (rows.at(x, y) != color) continue;
            sums[y % 2] += x;
            ++counts[y % 2];
        }
    }
    // The x87 keeps extra bits, which would make equal values differ.
    return std::round((sums[1] / counts[1] - sums[0] / counts[0]) * 1024) / 1024;
}

}  // namespace stereoshim::test
