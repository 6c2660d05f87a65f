#include "shim/outputs/compositor.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <glm/vec2.hpp>

namespace stereoshim {
namespace {

/// GL counts rows from the bottom.
Rect from_bottom(const Rect& area, Size window) {
    return {area.x, window.height - area.y - area.height, area.width, area.height};
}

/// Enough bilinear samples that every source pixel counts, so that thin lines survive.
int taps_for(double squeeze) {
    constexpr double most = 16;
    if (squeeze <= 1 || squeeze == 2) return 1;  // Halving: one sample between the two is exact.
    return static_cast<int>(std::min(std::ceil(squeeze), most));
}

void fill_black(const Rect& area) {
    gl::Enable(GL_SCISSOR_TEST);
    gl::Scissor(area.x, area.y, area.width, area.height);
    gl::ClearColor(0, 0, 0, 1);
    gl::Clear(GL_COLOR_BUFFER_BIT);
    gl::Disable(GL_SCISSOR_TEST);
}

/// Covers the viewport. The weave goes with the corners because gl_FragCoord is wrong in the first
/// frame after a resize on Mesa 22.
void draw_corners(const Pane& pane, const Weave& weave, bool top_down) {
    gl::Begin(GL_TRIANGLE_STRIP);
    for (const int y : {0, pane.area.height}) {
        for (const int x : {0, pane.area.width}) {
            const double across = static_cast<double>(x) / pane.picture.width;
            const double down = static_cast<double>(y) / pane.picture.height;
            const double sum = weave.by_column * (x - 0.5) + weave.by_row * (y - 0.5) + weave.phase;
            gl::TexCoord3d(across, top_down ? down : 1 - down, sum / 2 + 0.25);
            gl::Vertex2i(x ? 1 : -1, y ? -1 : 1);
        }
    }
    gl::End();
}

}  // namespace

void Compositor::draw(const EyePair& pair, const Layout& layout) {
    if (!layout.gap.empty()) fill_black(from_bottom(layout.gap, layout.size));
    const PaneFeatures features{
        .shifted = layout.shift != std::array{0, 0},
        .woven = layout.weave.has_value(),
        .anaglyph = layout.anaglyph,
        .cancels_crosstalk = layout.crosstalk > 0,
    };
    for (const Pane& pane : layout.panes) draw_pane(pair, layout, pane, features);
}

bool Compositor::eyes_differ(const EyePair& pair, Size window) {
    if (pair.left == pair.right) return false;
    if (pair.drawn_apart) return true;

    const Layout layout = plain_layout(window);
    GLuint query = 0;
    gl::GenQueries(1, &query);
    gl::ColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    gl::BeginQuery(GL_SAMPLES_PASSED, query);
    draw_pane(pair, layout, layout.panes.front(), {.keeps_only_differences = true});
    gl::EndQuery(GL_SAMPLES_PASSED);
    gl::ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    GLuint differences = 0;
    gl::GetQueryObjectuiv(query, GL_QUERY_RESULT, &differences);
    gl::DeleteQueries(1, &query);
    return differences > 0;
}

void Compositor::delete_programs() {
    gl::UseProgram(0);
    for (const auto& [features, program] : programs_) gl::DeleteProgram(program);
    programs_.clear();
}

void Compositor::draw_pane(const EyePair& pair, const Layout& layout, const Pane& pane,
                           PaneFeatures features) {
    const Size source = pair.left->size();
    const bool scaled = source != pane.picture;
    bind(GL_TEXTURE0, pane.eye == left_eye ? *pair.left : *pair.right, scaled);
    bind(GL_TEXTURE1, pane.eye == left_eye ? *pair.right : *pair.left, scaled);

    const glm::dvec2 picture(pane.picture.width, pane.picture.height);
    const glm::dvec2 squeeze = glm::dvec2(source.width, source.height) / picture;
    const int axis = squeeze.y > squeeze.x ? 1 : 0;
    features.taps = taps_for(squeeze[axis]);
    glm::vec2 tap_step(0);
    tap_step[axis] = static_cast<float>(1 / (picture[axis] * features.taps));

    const GLuint program = use_program(features);
    const auto uniform = [program](const char* name) {
        return gl::GetUniformLocation(program, name);
    };
    const auto shift = [&](Eye eye) {
        return static_cast<float>(layout.shift[eye]) / static_cast<float>(layout.size.width);
    };
    gl::Uniform1i(uniform("other_eye"), 1);
    gl::Uniform2f(uniform("tap_step"), tap_step.x, tap_step.y);
    gl::Uniform2f(uniform("shifts"), shift(pane.eye), shift(other(pane.eye)));
    gl::Uniform1f(uniform("crosstalk"), static_cast<float>(layout.crosstalk));

    const Rect area = from_bottom(pane.area, layout.size);
    gl::Viewport(area.x, area.y, area.width, area.height);
    draw_corners(pane, layout.weave.value_or(Weave{}), pair.left->format().top_down);
}

void Compositor::bind(GLenum unit, const Image& image, bool filtered) const {
    const auto lock = image.group()->objects().lock_renaming();
    gl::ActiveTexture(unit);
    gl::BindTexture(GL_TEXTURE_2D, image.object().name);
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER}) {
        gl::TexParameteri(GL_TEXTURE_2D, filter, filtered ? GL_LINEAR : GL_NEAREST);
    }
    for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T}) {
        gl::TexParameteri(GL_TEXTURE_2D, wrap, GL_CLAMP_TO_EDGE);
    }
    // The window shows the stored values, whatever their format calls them.
    if (capabilities_.srgb_decode_switch) {
        gl::TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SRGB_DECODE_EXT, GL_SKIP_DECODE_EXT);
    }
}

GLuint Compositor::use_program(const PaneFeatures& features) {
    auto found = std::find_if(programs_.begin(), programs_.end(),
                              [&](const auto& each) { return each.first == features; });
    if (found == programs_.end()) {
        found = programs_.emplace(found, features, link_pane_shader(features));
    }
    gl::UseProgram(found->second);
    return found->second;
}

}  // namespace stereoshim
