#include "shim/images/pane_shader.hpp"

#include <span>

#include <glm/gtc/type_ptr.hpp>

#include "shim/gl/shaders.hpp"
#include "shim/support/text.hpp"

namespace stereoshim {
namespace {

constexpr int es_dialect = 300;

constexpr const char* vertex_source = R"(
#if __VERSION__ >= 130
#define varying out
#define CORNER vec2(gl_VertexID % 2, gl_VertexID / 2)
#else
#define CORNER gl_Vertex.xy
#endif

uniform vec4 area;     // The pane's top left and its size, in device coordinates.
uniform mat3 corners;  // From a corner, as 0 or 1 across and down, to `place` and `weave`.
varying vec2 place;    // From 0 to 1 across the picture, or a tangent from a lens's axis.
varying float weave;   // Its fraction is 1/4 in pixels of the own eye, and 3/4 in the others.

void main() {
    gl_Position = vec4(area.xy + CORNER * area.zw, 0.0, 1.0);
    vec3 values = corners * vec3(CORNER, 1.0);
    place = values.xy;
    weave = values.z;
}
)";

constexpr const char* fragment_source = R"(
#if __VERSION__ >= 130
#define varying in
#define texture2D texture
out vec4 result;
#else
#define result gl_FragColor
#endif

varying vec2 place;
varying float weave;
uniform sampler2D own_eye, other_eye;
uniform vec2 tap_step;
uniform vec2 half_pixel;
uniform vec4 own_place, other_place;  // The eye's shift, and then its columns in the texture.
uniform float crosstalk;
uniform vec4 lens;  // k1, k2 and the field.

// Minimax fits of the sRGB curve, within a third of an 8-bit level after both steps. With pow,
// an anaglyph takes a software driver twice as long.
vec3 to_light(vec3 c) {
    vec3 curve = 0.001324 + c * (0.022276 + c * (0.591756 + c * (0.473358 - c * 0.088809)));
    return mix(curve, c / 12.92, vec3(lessThan(c, vec3(0.04045))));
}

vec3 from_light(vec3 light) {
    vec3 c = clamp(light, 0.0, 1.0);
    vec3 root = sqrt(c);
    vec3 curve = -0.076904 + 0.298109 * sqrt(root) + 0.833750 * root - 0.055315 * c;
    return min(max(curve, 0.04045), c * 12.92);
}

vec4 fetch(sampler2D eye, vec4 where, vec2 at) {
#if IN_ATLAS
    at.x = clamp(at.x, where.w, 1.0 - where.w) * where.y + where.z;
#endif
    return texture2D(eye, at);
}

vec4 sample_at(sampler2D eye, vec4 where, vec2 middle) {
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < TAPS; ++tap) {
        vec2 at = middle + (float(tap) - float(TAPS - 1) / 2.0) * tap_step;
#if THROUGH_LENS
        float square = dot(at, at);
        at = at * (1.0 + square * (lens.x + square * lens.y)) / lens.zw + vec2(0.5 - where.x, 0.5);
        sum += at != clamp(at, 0.0, 1.0) ? vec4(0.0, 0.0, 0.0, 1.0) : fetch(eye, where, at);
#elif SHIFTED
        at.x = min(at.x, 1.0) - where.x;
        sum += at.x < 0.0 || at.x > 1.0 ? vec4(0.0, 0.0, 0.0, 1.0) : fetch(eye, where, at);
#else
        sum += fetch(eye, where, at);
#endif
    }
    return sum / float(TAPS);
}

// A bilinear sample half a pixel aside is the mean of a pixel and its neighbour.
vec4 smoothed(sampler2D eye, vec4 where, vec2 aside) {
#if SHIFTED && SMOOTHED_ACROSS  // The neighbour may be in the black strip, which no texture holds.
    vec2 before = max(place - 2.0 * aside, half_pixel);
    vec2 after = min(place + 2.0 * aside, 1.0 - half_pixel);
    return (sample_at(eye, where, before) + 2.0 * sample_at(eye, where, place) +
            sample_at(eye, where, after)) / 4.0;
#else
    return (sample_at(eye, where, place - aside) + sample_at(eye, where, place + aside)) / 2.0;
#endif
}

vec4 view(sampler2D eye, vec4 where) {
#if SMOOTHED_ACROSS && SMOOTHED_DOWN
    return (smoothed(eye, where, vec2(half_pixel.x, 0.0)) +
            smoothed(eye, where, vec2(0.0, half_pixel.y))) / 2.0;
#elif SMOOTHED_ACROSS || SMOOTHED_DOWN
    return smoothed(eye, where, half_pixel * vec2(SMOOTHED_ACROSS, SMOOTHED_DOWN));
#else
    return sample_at(eye, where, place);
#endif
}

void main() {
    vec4 own = view(own_eye, own_place);
    vec4 other = view(other_eye, other_place);
#if KEEPS_ONLY_DIFFERENCES
    if (own.rgb == other.rgb) discard;
#endif
#if WOVEN
    if (fract(weave) > 0.5) {
        vec4 first = own;
        own = other;
        other = first;
    }
#endif
#if MIXED_IN_LINEAR_LIGHT
    own = vec4(from_light(OWN_MIX * to_light(own.rgb) + OTHER_MIX * to_light(other.rgb)),
               max(own.a, other.a));
#elif MIXED
    own = vec4(OWN_MIX * own.rgb + OTHER_MIX * other.rgb, max(own.a, other.a));
#endif
#if CANCELS_CROSSTALK
    vec3 light = to_light(own.rgb);
    own.rgb = from_light(light + crosstalk * (1.0 - light - to_light(other.rgb)));
#endif
    result = own;
}
)";

std::string define(const std::string& name, int value) {
    return "#define " + name + " " + to_text(value) + "\n";
}

std::string define(const std::string& name, const glm::mat3& matrix) {
    std::vector<std::string> elements;
    for (const float element : std::span(glm::value_ptr(matrix), 9)) {
        elements.push_back(to_text(element));
    }
    return "#define " + name + " mat3(" + joined(elements, ", ") + ")\n";
}

std::string preamble(const PaneFeatures& features) {
    const Anaglyph anaglyph = features.anaglyph.value_or(Anaglyph{});
    const char* profile = features.dialect == es_dialect
                              ? " es\nprecision highp float; precision highp sampler2D;\n"
                              : "\n";
    return "#version " + to_text(features.dialect) + profile + define("TAPS", features.taps) +
           define("IN_ATLAS", features.in_atlas) + define("SHIFTED", features.shifted) +
           define("THROUGH_LENS", features.through_lens) + define("WOVEN", features.woven) +
           define("SMOOTHED_ACROSS", features.smoothed_across) +
           define("SMOOTHED_DOWN", features.smoothed_down) +
           define("MIXED", features.anaglyph.has_value()) +
           define("MIXED_IN_LINEAR_LIGHT", anaglyph.in_linear_light) +
           define("OWN_MIX", anaglyph.left) + define("OTHER_MIX", anaglyph.right) +
           define("CANCELS_CROSSTALK", features.cancels_crosstalk) +
           define("KEEPS_ONLY_DIFFERENCES", features.keeps_only_differences);
}

}  // namespace

int dialect_of(const gl::Capabilities& capabilities) {
    if (capabilities.is_es) return es_dialect;
    if (capabilities.fixed_function) return 120;
    return capabilities.version >= 32 ? 150 : capabilities.version == 31 ? 140 : 130;
}

GLuint link_pane_shader(const PaneFeatures& features) {
    return gl::link_program(preamble(features) + vertex_source,
                            preamble(features) + fragment_source);
}

}  // namespace stereoshim
