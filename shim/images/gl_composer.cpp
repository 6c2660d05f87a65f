#include "shim/images/gl_composer.hpp"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "shim/gl/plain_drawing.hpp"
#include "shim/gl/shaders.hpp"

namespace stereoshim {
namespace {

/// GL counts rows from the bottom.
Rect from_bottom(const Rect& area, Size window) {
    return {area.x, window.height - area.y - area.height, area.width, area.height};
}

/// Where a corner of the pane samples the picture, and its place in the weave. The weave goes with
/// the corners because gl_FragCoord is wrong in the first frame after a resize on Mesa 22.
glm::dvec3 corner_of(const Pane& pane, const Weave& weave, bool top_down, glm::dvec2 pixel) {
    glm::dvec2 place = pixel / glm::dvec2(pane.picture.width, pane.picture.height);
    if (pane.mirror == Mirror::horizontal) place.x = 1 - place.x;
    if (pane.mirror == Mirror::vertical) place.y = 1 - place.y;
    if (!top_down) place.y = 1 - place.y;
    if (pane.lens) {
        place = (pixel - pane.lens->center) * pane.lens->tangent_per_pixel;
        if (!top_down) place.y = -place.y;
    }
    const double sum =
        weave.by_column * (pixel.x - 0.5) + weave.by_row * (pixel.y - 0.5) + weave.phase;
    return {place, sum / 2 + 0.25};
}

/// The image's width and origin as shares of its texture's width, and half a column as one of its
/// own.
glm::vec3 columns_of(const Image& image) {
    const Rect part = image.in_storage(whole(image.size()));
    const auto all = static_cast<float>(image.storage().size().width);
    return {part.width / all, part.x / all, 0.5F / part.width};
}

}  // namespace

/// One use of the context, during which its state is ours.
class GlComposer::Pass {
public:
    Pass(GlComposer& composer, ImageOps& ops, Size window)
        : composer_(composer), ops_(ops), capabilities_(ops.capabilities()), window_(window) {
        // The viewport is set once: each change makes a software driver ask for the window's size.
        gl::use_plain_drawing(state_, capabilities_, window);
    }
    Pass(const Pass&) = delete;
    Pass& operator=(const Pass&) = delete;

    ~Pass() {
        if (composer_.programs_.size() > programs_before_) gl::await_compiler();
    }

    /// OpenGL ES has only the one buffer.
    void select(GLenum buffer) {
        if (capabilities_.is_es) return;
        state_.at_end([before = gl::integer(GL_DRAW_BUFFER)] { gl::DrawBuffer(before); });
        gl::DrawBuffer(buffer);
    }

    void draw(const EyePair& pair, const Layout& layout) {
        const Weave weave = layout.weave.value_or(Weave{});
        const PaneFeatures features{
            .shifted = layout.shift != std::array{0, 0},
            .woven = layout.weave.has_value(),
            .smoothed_across = weave.is_smoothed && weave.by_column,
            .smoothed_down = weave.is_smoothed && weave.by_row,
            .anaglyph = layout.anaglyph,
            .cancels_crosstalk = layout.crosstalk > 0,
        };
        for (const Pane& pane : layout.panes) draw_pane(pair, layout, pane, features);
        for (const Sprite& sprite : layout.sprites) draw_sprite(sprite);
        for (const Fill& fill : layout.fills) draw_fill(fill);
    }

    /// Leaves the decision to the driver where it can, so that we need not wait for it.
    void draw_if_eyes_differ(const EyePair& pair, const Layout& layout, const Layout& otherwise) {
        GLuint differences = 0;
        gl::GenQueries(1, &differences);
        state_.at_end([=] { gl::DeleteQueries(1, &differences); });
        const GLenum counter = capabilities_.is_es ? GL_ANY_SAMPLES_PASSED : GL_SAMPLES_PASSED;
        gl::BeginQuery(counter, differences);
        {
            const ScopeExit end([=] { gl::EndQuery(counter); });
            const Layout plain = plain_layout(window_);
            draw_pane(pair, plain, plain.panes.front(), {.keeps_only_differences = true});
        }
        if (!capabilities_.conditional_rendering || !layout.sprites.empty()) {
            GLuint count = 0;
            if (capabilities_.query_buffers)
                state_.unbind_buffer(GL_QUERY_BUFFER, GL_QUERY_BUFFER_BINDING);
            gl::GetQueryObjectuiv(differences, GL_QUERY_RESULT, &count);
            return draw(pair, count > 0 ? layout : otherwise);
        }
        draw(pair, otherwise);
        gl::BeginConditionalRender(differences, GL_QUERY_WAIT);
        const ScopeExit end([] { gl::EndConditionalRender(); });
        draw(pair, layout);
    }

private:
    void draw_pane(const EyePair& pair, const Layout& layout, const Pane& pane,
                   PaneFeatures features) {
        const Size source = pair.left->size();
        const bool scaled = source != pane.picture || pane.lens || features.smoothed_across ||
                            features.smoothed_down;
        gl::BorrowedState textures;
        ops_.sample(textures, 0, pane.eye == left_eye ? *pair.left : *pair.right, scaled);
        ops_.sample(textures, 1, pane.eye == left_eye ? *pair.right : *pair.left, scaled);

        const Taps taps = taps_for(pane, source);
        features.taps = taps.count;
        features.through_lens = pane.lens.has_value();
        features.in_atlas = pair.left->is_part() || pair.right->is_part();
        features.dialect = dialect_of(capabilities_);
        program_ = composer_.program_for(features);
        gl::UseProgram(program_);

        const glm::vec2 tap_step =
            (taps.vertical ? glm::vec2(0, 1) : glm::vec2(1, 0)) /
            glm::vec2(pane.picture.width * taps.count, pane.picture.height * taps.count);
        for (const Eye eye : {left_eye, right_eye}) {
            const glm::vec4 place(1.F * layout.shift[eye] / layout.size.width,
                                  columns_of(eye == left_eye ? *pair.left : *pair.right));
            gl::Uniform4fv(uniform(eye == pane.eye ? "own_place" : "other_place"), 1,
                           glm::value_ptr(place));
        }
        gl::Uniform1i(uniform("other_eye"), 1);
        gl::Uniform2f(uniform("tap_step"), tap_step.x, tap_step.y);
        gl::Uniform2f(uniform("half_pixel"), 0.5F / pane.picture.width, 0.5F / pane.picture.height);
        gl::Uniform1f(uniform("crosstalk"), static_cast<float>(layout.crosstalk));
        if (const auto& lens = pane.lens) {
            const glm::vec4 model(lens->k1, lens->k2, lens->field);
            gl::Uniform4fv(uniform("lens"), 1, glm::value_ptr(model));
        }
        draw_rectangle(pane, layout.weave.value_or(Weave{}), pair.left->format().top_down);
    }

    void draw_rectangle(const Pane& pane, const Weave& weave, bool top_down) const {
        const auto corner = [&](int x, int y) { return corner_of(pane, weave, top_down, {x, y}); };
        const Rect& area = pane.area;
        const glm::mat3 corners(glm::dmat3(corner(area.width, 0) - corner(0, 0),
                                           corner(0, area.height) - corner(0, 0), corner(0, 0)));
        const glm::dvec2 pixel = 2. / glm::dvec2(window_.width, -window_.height);
        const glm::vec4 on_window(glm::dvec2(area.x, area.y) * pixel + glm::dvec2(-1, 1),
                                  glm::dvec2(area.width, area.height) * pixel);
        gl::UniformMatrix3fv(uniform("corners"), 1, GL_FALSE, glm::value_ptr(corners));
        gl::Uniform4fv(uniform("area"), 1, glm::value_ptr(on_window));

        ops_.draw_corners();
    }

    void draw_sprite(const Sprite& sprite) {
        const Size size = sprite.image.size();
        const ImageRef image =
            composer_.sprites_.lease(ops_, size, {GL_RGBA8, GL_COLOR_ATTACHMENT0});
        ops_.write(*image, whole(size), rgba_bytes, sprite.image.view().top_row);

        gl::BorrowedState blending;
        gl::use_premultiplied_blending(blending, capabilities_);
        // It was written top row first.
        const Pane pane{whole(size).moved(sprite.corner.x, sprite.corner.y), size, left_eye,
                        Mirror::vertical};
        draw_pane({.left = image, .right = image}, plain_layout(window_), pane, {});
    }

    void draw_fill(const Fill& fill) const {
        gl::BorrowedState clearing;
        clearing.scissor(capabilities_, from_bottom(fill.area, window_));
        const auto channel = [&](int shift) { return (fill.color >> shift & 255) / 255.F; };
        clearing.clear_color({channel(16), channel(8), channel(0), 1});
        gl::Clear(GL_COLOR_BUFFER_BIT);
    }

    [[nodiscard]] GLint uniform(const char* name) const {
        return gl::GetUniformLocation(program_, name);
    }

    GlComposer& composer_;
    ImageOps& ops_;
    const gl::Capabilities& capabilities_;
    Size window_;
    const std::size_t programs_before_ = composer_.programs_.size();
    gl::BorrowedState state_;
    GLuint program_ = 0;
};

GlComposer::~GlComposer() {
    for (const auto& [features, program] : programs_) group_->objects().drop_program(program);
}

void GlComposer::draw(ImageOps& ops, const EyePair& pair, const Plan& plan, Buffer buffer) {
    const Layout& first = plan.layouts.front();
    const bool back = buffer == Buffer::back;
    Pass pass(*this, ops, first.size);
    if (plan.kind == Plan::Kind::buffers) {
        pass.select(back ? GL_BACK_LEFT : GL_FRONT_LEFT);
        pass.draw(pair, plan.layouts[left_eye]);
        pass.select(back ? GL_BACK_RIGHT : GL_FRONT_RIGHT);
        return pass.draw(pair, plan.layouts[right_eye]);
    }
    pass.select(back ? GL_BACK : GL_FRONT);
    if (plan.for_equal_eyes && pair.left == pair.right)
        return pass.draw(pair, *plan.for_equal_eyes);
    if (!plan.for_equal_eyes || pair.drawn_apart) return pass.draw(pair, first);
    pass.draw_if_eyes_differ(pair, first, *plan.for_equal_eyes);
}

void GlComposer::draw(ImageOps& ops, const EyePair& pair, const Layout& layout, Buffer buffer) {
    Pass pass(*this, ops, layout.size);
    pass.select(buffer == Buffer::back ? GL_BACK : GL_FRONT);
    pass.draw(pair, layout);
}

GLuint GlComposer::program_for(const PaneFeatures& features) {
    const auto found = std::find_if(programs_.begin(), programs_.end(),
                                    [&](const auto& each) { return each.first == features; });
    if (found != programs_.end()) return found->second;
    return programs_.emplace_back(features, link_pane_shader(features)).second;
}

}  // namespace stereoshim
