#include "shim/gl/plain_drawing.hpp"

#include <algorithm>

#include "shim/gl/shaders.hpp"

namespace stereoshim::gl {
namespace {

void disable_fragment_tests(BorrowedState& state, const Capabilities& capabilities) {
    for (const GLenum name : {GL_DEPTH_TEST, GL_STENCIL_TEST, GL_DITHER}) state.disable(name);
    if (capabilities.is_es) {
        for (const GLenum name : {GL_SAMPLE_COVERAGE, GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_MASK})
            state.disable(name);
    } else {
        state.disable(GL_MULTISAMPLE);  // Then the coverage settings have no effect either.
        state.disable(GL_COLOR_LOGIC_OP);
    }
    if (capabilities.fixed_function) state.disable(GL_ALPHA_TEST);
    if (capabilities.depth_bounds) state.disable(GL_DEPTH_BOUNDS_TEST_EXT);
    if (capabilities.srgb_switch) state.disable(GL_FRAMEBUFFER_SRGB);
    capabilities.indexed_masks ? state.disable_first(GL_BLEND) : state.disable(GL_BLEND);
    state.disable_scissor(capabilities);
}

void write_all_channels(BorrowedState& state, const Capabilities& capabilities) {
    const auto set = [indexed = capabilities.indexed_masks](const std::array<GLint, 4>& mask) {
        const auto [red, green, blue, alpha] = mask;
        indexed ? ColorMaski(0, red, green, blue, alpha) : ColorMask(red, green, blue, alpha);
    };
    state.at_end([set, before = four_integers(GL_COLOR_WRITEMASK)] { set(before); });
    set({GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE});
}

void fill_whole_polygons(BorrowedState& state, const Capabilities& capabilities) {
    state.disable(GL_CULL_FACE);
    if (capabilities.fixed_function) state.disable(GL_POLYGON_STIPPLE);
    if (capabilities.transform_feedback) state.disable(GL_RASTERIZER_DISCARD);
    if (capabilities.is_es) return;
    state.disable(GL_POLYGON_SMOOTH);
    for (GLint plane = integer(GL_MAX_CLIP_DISTANCES); plane-- > 0;)
        state.disable(GL_CLIP_DISTANCE0 + plane);

    // A core context may give one value for both faces.
    const std::array<GLint, 4> modes = four_integers(GL_POLYGON_MODE);
    const GLenum front = modes[0];
    const GLenum back = modes[1] ? modes[1] : front;
    if (front == GL_FILL && back == GL_FILL) return;
    state.at_end([=] {
        PolygonMode(GL_FRONT_AND_BACK, front);
        if (back != front) PolygonMode(GL_BACK, back);
    });
    PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

void count_rows_from_bottom(BorrowedState& state, const Capabilities& capabilities) {
    if (!capabilities.clip_control || integer(GL_CLIP_ORIGIN) == GL_LOWER_LEFT) return;
    const GLenum depth_mode = integer(GL_CLIP_DEPTH_MODE);
    state.at_end([=] { ClipControl(GL_UPPER_LEFT, depth_mode); });
    ClipControl(GL_LOWER_LEFT, depth_mode);
}

/// GL forgets the choice of subroutines whenever another program is used.
bool uses_subroutines(GLuint program) {
    return std::ranges::any_of(shader_stages, [&](GLenum stage) {
        GLint uniforms = 0;
        GetProgramStageiv(program, stage, GL_ACTIVE_SUBROUTINE_UNIFORMS, &uniforms);
        return uniforms > 0;
    });
}

}  // namespace

void use_plain_drawing(BorrowedState& state, const Capabilities& capabilities, Size size) {
    disable_fragment_tests(state, capabilities);
    write_all_channels(state, capabilities);
    fill_whole_polygons(state, capabilities);
    count_rows_from_bottom(state, capabilities);
    state.viewport(capabilities, whole(size));
    state.at_end([before = integer(GL_CURRENT_PROGRAM)] { UseProgram(before); });
}

void clear_to_black(const Capabilities& capabilities) {
    BorrowedState state;
    state.disable_scissor(capabilities);
    if (capabilities.transform_feedback) state.disable(GL_RASTERIZER_DISCARD);
    write_all_channels(state, capabilities);
    state.clear_color({});
    Clear(GL_COLOR_BUFFER_BIT);
}

void use_premultiplied_blending(BorrowedState& state, const Capabilities& capabilities) {
    using Blending = std::array<GLint, 6>;
    const auto set = [indexed = capabilities.indexed_blending](const Blending& blending) {
        const auto [source, target, source_alpha, target_alpha, mode, mode_alpha] = blending;
        if (indexed) {
            BlendFuncSeparatei(0, source, target, source_alpha, target_alpha);
            BlendEquationSeparatei(0, mode, mode_alpha);
        } else {
            BlendFuncSeparate(source, target, source_alpha, target_alpha);
            BlendEquationSeparate(mode, mode_alpha);
        }
    };
    const Blending before{integer(GL_BLEND_SRC_RGB),      integer(GL_BLEND_DST_RGB),
                          integer(GL_BLEND_SRC_ALPHA),    integer(GL_BLEND_DST_ALPHA),
                          integer(GL_BLEND_EQUATION_RGB), integer(GL_BLEND_EQUATION_ALPHA)};
    const bool indexed = capabilities.indexed_masks;
    state.at_end([=] {
        set(before);
        indexed ? Disablei(GL_BLEND, 0) : Disable(GL_BLEND);
    });
    set({GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_FUNC_ADD, GL_FUNC_ADD});
    indexed ? Enablei(GL_BLEND, 0) : Enable(GL_BLEND);
}

bool is_unsafe_to_borrow(const Capabilities& capabilities) {
    if (capabilities.fixed_function && integer(GL_RENDER_MODE) != GL_RENDER) return true;
    if (capabilities.pausable_feedback && integer(GL_TRANSFORM_FEEDBACK_ACTIVE)) return true;
    const GLuint program = integer(GL_CURRENT_PROGRAM);
    return (program && is_lost_once_replaced(program)) ||
           (capabilities.subroutines &&
            std::ranges::any_of(programs_in_use(capabilities), uses_subroutines));
}

}  // namespace stereoshim::gl
