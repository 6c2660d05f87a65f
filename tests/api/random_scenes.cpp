#include "tests/api/random_scenes.hpp"

#include <cmath>
#include <map>
#include <numbers>
#include <random>

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include "shim/gl/api.hpp"

namespace stereoshim::test {
namespace {

/// The standard's distributions differ between libraries, but its generators do not.
class Dice {
public:
    explicit Dice(unsigned seed) : generator_(seed) {}

    double between(double low, double high) { return low + (high - low) * generator_() / 0x1p32; }
    glm::dvec3 place() { return {between(-2.5, 2.5), between(-1.8, 1.8), between(-10, -6)}; }

private:
    std::mt19937 generator_;
};

void draw_ball(glm::dvec3 middle, double radius, int slices = 16) {
    constexpr double turn = 2 * std::numbers::pi;
    for (int stack = 0; stack < slices / 2; ++stack) {
        gl::Begin(GL_QUAD_STRIP);
        for (int corner = 0; corner < 2 * (slices + 1); ++corner) {
            const int slice = corner / 2;
            const double around = turn * slice / slices;
            const double down = turn * (stack + corner % 2) / slices;
            const glm::dvec3 normal(std::sin(down) * std::cos(around), std::cos(down),
                                    std::sin(down) * std::sin(around));
            const glm::dvec3 vertex = middle + radius * normal;
            gl::Normal3dv(&normal.x);
            gl::Vertex3dv(&vertex.x);
        }
        gl::End();
    }
}

void use_element(int number, float opacity = 1) {
    gl::Color4f(number % 3 != 1, number % 3 == 2, number % 3 != 0, opacity);
}

void draw_atoms(Dice& dice, int count, double radius, int slices = 16, float opacity = 1) {
    for (int atom = 0; atom < count; ++atom) {
        use_element(atom, opacity);
        draw_ball(dice.place(), radius, slices);
    }
}

void draw_crystal(Dice& dice) {
    gl::Translated(0, 0, -8);
    gl::Rotated(dice.between(0, 1) < 0.5 ? 0 : dice.between(0, 90), 0, 1, 0);
    const double spacing = dice.between(0.5, 0.9);
    use_element(2);
    for (int atom = 0; atom < 100; ++atom)
        draw_ball(spacing * glm::dvec3(atom % 5 - 2, atom / 5 % 4 - 1.5, atom / 20 - 2), 0.15, 12);
}

void draw_unlit(Dice& dice, GLenum mode, int vertices) {
    gl::Disable(GL_LIGHTING);
    gl::PointSize(3);
    gl::Color3f(1, 1, 1);
    gl::Begin(mode);
    for (int vertex = 0; vertex < vertices; ++vertex) {
        const glm::dvec3 place = dice.place();
        gl::Vertex3dv(&place.x);
    }
    gl::End();
}

/// A tiled floor and wall, which fill the picture.
void draw_room() {
    gl::Normal3f(0, 0, 1);
    gl::Begin(GL_QUADS);
    for (int tile = 0; tile < 16 * 18; ++tile) {
        const float gray = (tile + tile / 16) % 2 ? 0.3F : 0.6F;
        gl::Color3f(gray, gray, gray);
        for (const int corner : {0, 1, 3, 2}) {
            const int along = tile / 16 + corner / 2;
            gl::Vertex3d(tile % 16 + corner % 2 - 8, std::max(along - 7, 0) - 2.1,
                         -4.5 - std::min(along, 7));
        }
    }
    gl::End();
}

/// On the fronts of the first atoms.
void draw_labels(Dice dice) {
    const std::array<GLuint, 8> letter{0xf0, 0x88, 0x88, 0xf0, 0xa0, 0x90, 0x88, 0x86};
    gl::Disable(GL_LIGHTING);
    gl::Color3f(0, 1, 0);
    for (int atom = 0; atom < 9; ++atom) {
        const glm::dvec3 place = dice.place() + glm::dvec3(0.2, 0, 0.3);
        gl::RasterPos3dv(&place.x);
        gl::Bitmap(8, 8, 0, 0, 0, 0, reinterpret_cast<const GLubyte*>(letter.data()));
    }
    gl::Enable(GL_LIGHTING);
}

void draw_style(Style style, Dice dice) {
    const auto blend = [] {
        gl::Enable(GL_BLEND);
        gl::BlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
        gl::DepthMask(GL_FALSE);
    };
    switch (style) {
        case Style::atoms: return draw_atoms(dice, 40, 0.25);
        case Style::crowd: return draw_atoms(dice, 400, 0.18, 10);
        case Style::crystal: return draw_crystal(dice);
        case Style::wire_frame:
            gl::PolygonMode(GL_FRONT_AND_BACK, GL_LINE);
            return draw_atoms(dice, 12, 0.7, 12);
        case Style::coarse: gl::ShadeModel(GL_FLAT); return draw_atoms(dice, 6, 0.8, 6);
        case Style::translucent: blend(); return draw_atoms(dice, 25, 0.5, 16, 0.4F);
        case Style::surface:
            draw_atoms(dice, 40, 0.25);
            blend();
            gl::Color4f(0.7F, 0.9F, 1, 0.5F);
            return draw_ball({dice.between(-1, 1), 0, -7.5}, 2.2, 32);
        case Style::cage: return draw_unlit(dice, GL_LINE_STRIP, 40);
        case Style::points: return draw_unlit(dice, GL_POINTS, 300);
        case Style::room: draw_atoms(dice, 20, 0.25); return draw_room();
    }
}

void draw_eye(const Scene& scene, Bug bug) {
    const std::array<float, 4> white{1, 1, 1, 1};
    const float light = bug == Bug::unlit ? 0 : bug == Bug::dimmed ? 0.8F : 1;
    const float background =
        (scene.seed % 3 == 0 ? 0.85F : 0) + (bug == Bug::other_background) * 0.1F;
    gl::ClearColor(background, background, background, 1);
    gl::Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    for (const GLenum feature : {GL_DEPTH_TEST, GL_LIGHTING, GL_LIGHT0, GL_COLOR_MATERIAL})
        gl::Enable(feature);
    gl::Lightfv(GL_LIGHT0, GL_DIFFUSE, std::array{light, light, light, 1.0F}.data());
    if (scene.seed % 2 == 0) gl::Materialfv(GL_FRONT, GL_SPECULAR, white.data());
    gl::Materialf(GL_FRONT, GL_SHININESS, 40);
    const std::map<Bug, int> rows_higher{
        {Bug::one_row_higher, 1}, {Bug::five_rows_higher, 5}, {Bug::many_rows_higher, 20}};
    gl::Viewport(0, rows_higher.contains(bug) ? rows_higher.at(bug) : 0, 640, 480);
    gl::Rotated(bug == Bug::rolled, 0, 0, 1);
    if (bug == Bug::empty) return;

    // The thing that three of the bugs concern.
    use_element(bug == Bug::thing_recolored ? 1 : 0);
    const double nudge = bug == Bug::one_thing_too_near ? -0.4 : 0;
    if (bug != Bug::thing_missing) draw_ball({0.3 + nudge, 0.2, -5.2}, 0.3);
    if (scene.bug == Bug::labels_missing && bug == Bug::none) draw_labels(Dice(scene.seed));
    draw_style(scene.style, Dice(scene.seed + (bug == Bug::other_scene)));
}

}  // namespace

gtest::Pair render(const gtest::Offscreen& context, const Scene& scene) {
    StereoshimCamera camera{STEREOSHIM_PERSPECTIVE, -0.5, 0.5, -0.375, 0.375, 1, 100, 0, 0};
    gtest::check(stereoshim_fit_camera(&camera, 4, 12, 0.03));
    camera.separation *= scene.bug == Bug::equal_eyes ? 0 : scene.bug == Bug::too_deep ? 4 : 1;
    for (const StereoshimEye eye : {STEREOSHIM_LEFT, STEREOSHIM_RIGHT}) {
        gtest::check(stereoshim_begin_eye(&camera, eye));
        gl::PushAttrib(GL_ALL_ATTRIB_BITS);
        gl::LoadIdentity();
        draw_eye(scene, eye == STEREOSHIM_RIGHT ? scene.bug : Bug::none);
        gl::PopAttrib();
    }
    return context.read();
}

}  // namespace stereoshim::test
