#include "shim/sources/shader_warp.hpp"

#include <algorithm>
#include <string>

#include "shim/gl/plain_drawing.hpp"
#include "shim/gl/shaders.hpp"
#include "shim/images/pane_shader.hpp"
#include "shim/support/text.hpp"
#include "shim/tracking/context.hpp"

namespace stereoshim::mono {
namespace {

constexpr int tile_width = 128;

constexpr const char* corners_source = R"(
uniform vec2 extent;     // Of the viewport.
uniform bool top_down;
out vec2 pixel;          // In the order in which the images store their rows.

void main() {
    gl_Position = vec4(2.0 * CORNER - 1.0, 0.0, 1.0);
    pixel = extent * vec2(CORNER.x, top_down ? 1.0 - CORNER.y : CORNER.y);
}
)";

constexpr const char* layer_source = R"(
in vec2 pixel;
out vec4 result;
uniform sampler2D depths, depths_before;
uniform float cleared;      // Negative if there are depths before.
uniform vec2 shift_scale;   // The shift at a depth of 1, and how it grows with depth.
uniform int width;

struct Source {
    bool is_in_layer;
    float depth;
    float place;  // Where the right eye sees it.
};

Source source_at(int x) {
    if (x < 0 || x >= width) return Source(false, 0.0, 0.0);
    ivec2 texel = ivec2(x, int(pixel.y));
    float depth = texelFetch(depths, texel, 0).r;
    float before = cleared < 0.0 ? texelFetch(depths_before, texel, 0).r : cleared;
    float shift = shift_scale.x + shift_scale.y * (depth - 1.0);
    return Source(depth != before, depth, float(x) + clamp(shift, -float(width), float(width)));
}
)";

constexpr const char* find_shifts_source = R"(
// A pixel reaches as far as its neighbours' places, so theirs count too.
void main() {
    int first = int(pixel.x) * TILE;
    vec2 range = vec2(1e6, -1e6);
    for (int x = first - 1; x <= first + TILE; ++x) {
        Source source = source_at(x);
        float shift = source.place - float(x);
        if (source.is_in_layer) range = vec2(min(range.x, shift), max(range.y, shift));
    }
    result = vec4(range, 0.0, 0.0);
}
)";

constexpr const char* gather_source = R"(
uniform sampler2D colors, shifts;
uniform float away;  // 1 or -1: the way that the depth buffer's values go with distance.

struct Hit {
    float depth;
    int from, to;  // Its colour lies between theirs.
    float share;
};
Hit nearest = Hit(0.0, -1, -1, 0.0);

void offer(float depth, int from, int to, float share) {
    if (nearest.from < 0 || depth * away <= nearest.depth * away)
        nearest = Hit(depth, from, to, share);
}

bool are_joined(Source left, Source right) {
    return left.is_in_layer && right.is_in_layer && abs(right.place - left.place - 1.0) <= TEAR;
}

void consider(float column, int x, Source last, Source own, Source next) {
    bool goes_on = are_joined(own, next);
    if (column >= own.place) {
        if (!goes_on) {
            if (x == width - 1 || column < own.place + 0.5) offer(own.depth, x, x, 0.0);
        } else if (column < next.place) {
            float share = (column - own.place) / (next.place - own.place);
            offer(mix(own.depth, next.depth, share), x, x + 1, share);
        }
    } else if (!are_joined(last, own)) {
        // The gap behind a nearer surface is filled from this one, which is the farther.
        int inner = goes_on ? x + 1 : x;
        if (column >= own.place - 0.5) {
            offer(own.depth, x, x, 0.0);
        } else if (x == 0 || (last.is_in_layer && column >= last.place + 0.5)) {
            offer(own.depth, inner, inner, 0.0);
        }
    }
}

// texelFetch would decode sRGB.
vec4 color_at(int x) {
    return textureLod(colors, vec2(float(x) + 0.5, pixel.y) / vec2(textureSize(colors, 0)), 0.0);
}

void main() {
    float column = floor(pixel.x);
    for (int tile = 0; tile * TILE < width; ++tile) {
        vec2 range = texelFetch(shifts, ivec2(tile, int(pixel.y)), 0).xy;
        if (range.x > range.y) continue;
        ivec2 reach = clamp(ivec2(floor(column - range.yx)) + ivec2(-1, 2), 0, width - 1);
        int first = max(reach.x, tile * TILE);
        int end = min(reach.y + 1, (tile + 1) * TILE);
        if (first >= end) continue;
        Source last = source_at(first - 1), own = source_at(first);
        for (int x = first; x < end; ++x) {
            Source next = source_at(x + 1);
            if (own.is_in_layer) consider(column, x, last, own, next);
            last = own;
            own = next;
        }
    }
    if (nearest.from < 0) discard;
    result = mix(color_at(nearest.from), color_at(nearest.to), nearest.share);
    gl_FragDepth = nearest.depth;
}
)";

GLuint link_warp_shader(const gl::Capabilities& capabilities, const char* main_source) {
    const std::string preamble =
        "#version " + to_text(std::max(dialect_of(capabilities), 130)) + "\n#define TILE " +
        to_text(tile_width) + "\n#define TEAR " + to_text(tear) + "\n#define CORNER " +
        (capabilities.fixed_function ? "gl_Vertex.xy\n"
                                     : "vec2(gl_VertexID % 2, gl_VertexID / 2)\n");
    return gl::link_program(preamble + corners_source, preamble + layer_source + main_source);
}

void use_for_layer(GLuint program, const DepthProbe& layer, const Parallax& parallax, Size extent) {
    const auto uniform = [=](const char* name) { return gl::GetUniformLocation(program, name); };
    gl::UseProgram(program);
    gl::Uniform2f(uniform("extent"), extent.width, extent.height);
    gl::Uniform1i(uniform("top_down"), layer.after->format().top_down);
    gl::Uniform1i(uniform("depths_before"), 1);
    gl::Uniform1i(uniform("colors"), 2);
    gl::Uniform1i(uniform("shifts"), 3);
    gl::Uniform1i(uniform("width"), layer.area.width);
    gl::Uniform1f(uniform("cleared"), layer.before ? -1.F : layer.cleared ? 1.F : 0.F);
    gl::Uniform1f(uniform("away"), layer.scale.slope > 0 ? 1 : -1);
    gl::Uniform2f(uniform("shift_scale"), static_cast<float>(parallax.at(layer.scale.at(1))),
                  static_cast<float>(parallax.gain * layer.scale.slope));
}

/// Call after use_plain_drawing.
void test_depth(gl::BorrowedState& state, const gl::Capabilities& capabilities, GLenum function) {
    state.at_end([function = gl::integer(GL_DEPTH_FUNC), mask = gl::integer(GL_DEPTH_WRITEMASK)] {
        gl::DepthFunc(function);
        gl::DepthMask(mask);
    });
    state.enable(GL_DEPTH_TEST);
    if (capabilities.version >= 32) state.disable(GL_DEPTH_CLAMP);
    gl::DepthFunc(function);
    gl::DepthMask(GL_TRUE);
}

}  // namespace

bool ShaderWarp::suits(const gl::Capabilities& capabilities) {
    if (capabilities.software || capabilities.is_es || capabilities.version < 30) return false;
    Context* context = Context::current();
    return !(context && context->queries().is_counting()) && !gl::is_unsafe_to_borrow(capabilities);
}

ShaderWarp::ShaderWarp(ImageOps& ops)
    : group_(ops.group()),
      find_shifts_(link_warp_shader(ops.capabilities(), find_shifts_source)),
      gather_(link_warp_shader(ops.capabilities(), gather_source)) {}

ShaderWarp::~ShaderWarp() {
    for (const GLuint program : {find_shifts_, gather_}) group_->objects().drop_program(program);
}

void ShaderWarp::draw(ImageOps& ops, const DepthProbe& layer, const Parallax& parallax,
                      const WarpImages& images) {
    // Copies, because both eyes may lie in the images that we draw to.
    const Rect& area = layer.area;
    const ImageRef depths = pool_.extract(ops, *layer.after, area, area.size());
    const ImageRef colors = pool_.extract(ops, images.left, area, area.size());
    const ImageRef shifts =
        tiles_.lease(ops, {(area.width + tile_width - 1) / tile_width, area.height},
                     {GL_RG32F, GL_COLOR_ATTACHMENT0, 0, depths->format().top_down});

    const gl::Capabilities& capabilities = ops.capabilities();
    gl::BorrowedState state;
    gl::use_plain_drawing(state, capabilities, shifts->size());
    ops.sample(state, 0, *depths);
    ops.sample(state, 1, layer.before ? *layer.before : *depths);
    {
        gl::BorrowedState first_pass;
        ops.mount(first_pass, GL_DRAW_FRAMEBUFFER, *shifts);
        use_for_layer(find_shifts_, layer, parallax, shifts->size());
        ops.draw_corners();
    }
    ops.sample(state, 2, *colors);
    ops.sample(state, 3, *shifts);
    ops.mount(state, GL_DRAW_FRAMEBUFFER, images.right, &images.right_depths);
    state.viewport(capabilities, area.moved(images.right_origin, 0));
    test_depth(state, capabilities, layer.scale.slope > 0 ? GL_LEQUAL : GL_GEQUAL);
    use_for_layer(gather_, layer, parallax, area.size());
    ops.draw_corners();
    if (!std::exchange(has_drawn_, true)) gl::await_compiler();
}

}  // namespace stereoshim::mono
