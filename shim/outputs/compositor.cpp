#include "shim/outputs/compositor.hpp"

#include <algorithm>
#include <array>

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

namespace stereoshim {
namespace {

/// GL counts rows from the bottom.
Rect from_bottom(const Rect& area, Size window) {
    return {area.x, window.height - area.y - area.height, area.width, area.height};
}

void draw_fill(const Fill& fill, Size window) {
    const Rect area = from_bottom(fill.area, window);
    const auto channel = [&](int shift) { return (fill.color >> shift & 255) / 255.F; };
    gl::Enable(GL_SCISSOR_TEST);
    gl::Scissor(area.x, area.y, area.width, area.height);
    gl::ClearColor(channel(16), channel(8), channel(0), 1);
    gl::Clear(GL_COLOR_BUFFER_BIT);
    gl::Disable(GL_SCISSOR_TEST);
}

void draw_sprite(const Sprite& sprite, Size window) {
    const ConstPixels image = sprite.image.view();
    gl::UseProgram(0);
    gl::Enable(GL_BLEND);
    gl::BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    gl::WindowPos2i(sprite.corner.x, window.height - sprite.corner.y);
    gl::PixelZoom(1, -1);
    gl::DrawPixels(image.size.width, image.size.height, GL_RGBA, GL_UNSIGNED_BYTE, image.top_row);
    gl::Disable(GL_BLEND);
}

/// Covers the viewport. The weave goes with the corners because gl_FragCoord is wrong in the first
/// frame after a resize on Mesa 22.
void draw_corners(const Pane& pane, const Weave& weave, bool top_down) {
    gl::Begin(GL_TRIANGLE_STRIP);
    for (const int y : {0, pane.area.height}) {
        for (const int x : {0, pane.area.width}) {
            glm::dvec2 place =
                glm::dvec2(x, y) / glm::dvec2(pane.picture.width, pane.picture.height);
            if (pane.mirror == Mirror::horizontal) place.x = 1 - place.x;
            if (pane.mirror == Mirror::vertical) place.y = 1 - place.y;
            if (!top_down) place.y = 1 - place.y;
            if (pane.lens) {
                place = (glm::dvec2(x, y) - pane.lens->center) * pane.lens->tangent_per_pixel;
                if (!top_down) place.y = -place.y;
            }
            const double sum = weave.by_column * (x - 0.5) + weave.by_row * (y - 0.5) + weave.phase;
            gl::TexCoord3d(place.x, place.y, sum / 2 + 0.25);
            gl::Vertex2i(x ? 1 : -1, y ? -1 : 1);
        }
    }
    gl::End();
}

}  // namespace

void Compositor::draw(const EyePair& pair, const Layout& layout) {
    const PaneFeatures features{
        .shifted = layout.shift != std::array{0, 0},
        .woven = layout.weave.has_value(),
        .anaglyph = layout.anaglyph,
        .cancels_crosstalk = layout.crosstalk > 0,
    };
    for (const Pane& pane : layout.panes) draw_pane(pair, layout, pane, features);
    for (const Sprite& sprite : layout.sprites) draw_sprite(sprite, layout.size);
    for (const Fill& fill : layout.fills) draw_fill(fill, layout.size);
}

bool Compositor::eyes_differ(const EyePair& pair, Size window) {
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
    const bool scaled = source != pane.picture || pane.lens;
    bind(GL_TEXTURE0, pane.eye == left_eye ? *pair.left : *pair.right, scaled);
    bind(GL_TEXTURE1, pane.eye == left_eye ? *pair.right : *pair.left, scaled);

    const Taps taps = taps_for(pane, source);
    features.taps = taps.count;
    features.through_lens = pane.lens.has_value();
    const glm::vec2 tap_step =
        (taps.vertical ? glm::vec2(0, 1) : glm::vec2(1, 0)) /
        glm::vec2(pane.picture.width * taps.count, pane.picture.height * taps.count);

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
    if (const auto& lens = pane.lens) {
        const glm::vec4 model(lens->k1, lens->k2, lens->field);
        gl::Uniform4f(uniform("lens"), model.x, model.y, model.z, model.w);
    }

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
