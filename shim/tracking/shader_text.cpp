#include "shim/tracking/shader_text.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace stereoshim {
namespace {

constexpr auto nowhere = std::string_view::npos;
constexpr std::string_view word_letters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

constexpr std::string_view shift_function = R"(
#ifdef GL_ES
uniform highp vec4 stereoshim_shift;
#else
uniform vec4 stereoshim_shift;
#endif
void stereoshim_move() {
    if (gl_Position.w != stereoshim_shift.w)
        gl_Position.x += dot(stereoshim_shift.xyz, vec3(gl_Position.zw, 1.0));
}
)";

constexpr std::string_view new_main = "void main() { stereoshim_main(); stereoshim_move(); }\n";

/// Shaders count on the position to last from one vertex to the next, as it does on most drivers.
constexpr std::string_view new_emit = R"(void stereoshim_emit() {
#ifdef GL_ES
    highp
#endif
    vec4 kept = gl_Position;
    stereoshim_move();
    EmitVertex();
    gl_Position = kept;
}
)";

/// Where the comment that starts here ends; `at` itself if none starts.
std::size_t skip_comment(std::string_view text, std::size_t at) {
    const std::string_view start = text.substr(at, 2);
    if (start == "//") return std::min(text.find('\n', at), text.size());
    if (start != "/*") return at;
    return std::min(text.find("*/", at + 2), text.size() - 2) + 2;
}

std::string renamed(std::string_view text, std::string_view name, std::string_view new_name) {
    std::string result;
    const char* copied = text.data();
    for (const std::string_view word : identifiers_in(text)) {
        if (word != name) continue;
        result.append(copied, word.data()).append(new_name);
        copied = word.data() + word.size();
    }
    return result.append(copied, text.data() + text.size());
}

/// The last place that lies before all code and within no #if. Extensions must come before code.
std::size_t end_of_directives(std::string_view text) {
    std::size_t end = 0;
    int open_conditions = 0;
    for (std::size_t at = 0; (at = text.find_first_not_of(" \t\r\n", at)) != nowhere;) {
        if (const std::size_t next = skip_comment(text, at); next != at) {
            at = next;
            continue;
        }
        if (text[at] != '#') break;
        const std::size_t start = at;
        while (at < text.size() && (text[at] != '\n' || text[at - 1] == '\\'))
            at = std::max(skip_comment(text, at), at + 1);
        const std::vector words = identifiers_in(text.substr(start, at - start));
        if (!words.empty()) open_conditions += words[0].starts_with("if") - (words[0] == "endif");
        if (open_conditions == 0) end = at;
    }
    return end;
}

/// The first four keep state that we cannot copy from one program to another.
bool is_beyond_copying(std::string_view word) {
    constexpr std::array<std::string_view, 5> features{"subroutine", "GL_ARB_bindless_texture",
                                                       "GL_ARB_gpu_shader_int64",
                                                       "GL_NV_gpu_shader5", "EmitStreamVertex"};
    return std::ranges::count(features, word) > 0;
}

}  // namespace

bool mentions(std::string_view text, std::string_view word) { return text.find(word) != nowhere; }

bool has_writes(std::string_view text) {
    if (mentions(text, "atomic") || mentions(text, "Atomic") || mentions(text, "imageStore"))
        return true;
    // Vertices often come from storage buffers, which are too large to copy for nothing.
    return std::ranges::any_of(identifiers_in(text), [&](std::string_view word) {
        if (word != "buffer") return false;
        const std::string_view before = text.substr(0, word.data() - text.data());
        return !mentions(before.substr(before.find_last_of(";}") + 1), "readonly");
    });
}

bool reads_x_of(std::string_view position, std::string_view text) {
    for (auto found = text.find(position); found != nowhere; found = text.find(position)) {
        text.remove_prefix(found + position.size());
        if (!text.starts_with('.')) return true;
        const auto end = text.find_first_not_of("yzw", 1);
        if (end == 1 || (end != nowhere && word_letters.find(text[end]) != nowhere)) return true;
    }
    return false;
}

std::vector<std::string_view> identifiers_in(std::string_view text) {
    std::vector<std::string_view> words;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t end = std::min(text.find_first_not_of(word_letters, at), text.size());
        if (end > at && text[at] > '9') words.push_back(text.substr(at, end - at));
        at = end > at ? end : std::max(skip_comment(text, at), at + 1);
    }
    return words;
}

GLenum last_vertex_stage(const std::vector<ShaderSource>& sources) {
    for (const GLenum stage : {GL_GEOMETRY_SHADER, GL_TESS_EVALUATION_SHADER, GL_VERTEX_SHADER}) {
        if (std::ranges::count(sources, stage, &ShaderSource::stage) > 0) return stage;
    }
    return GL_NONE;
}

std::optional<std::vector<ShaderSource>> with_shifted_positions(std::vector<ShaderSource> sources) {
    const GLenum last_stage = last_vertex_stage(sources);
    const bool emits = last_stage == GL_GEOMETRY_SHADER;
    bool is_shifted = false;
    for (auto& [stage, text] : sources) {
        const std::vector words = identifiers_in(text);
        if (words.empty() || std::ranges::any_of(words, is_beyond_copying)) return std::nullopt;
        if (stage != last_stage) continue;
        const bool has_main = std::ranges::count(words, "main") > 0;
        text = emits ? renamed(text, "EmitVertex", "stereoshim_emit")
                     : renamed(text, "main", "stereoshim_main");
        if (emits) text.insert(end_of_directives(text), "\nvoid stereoshim_emit();\n");
        if (has_main && !std::exchange(is_shifted, true))
            text.append(shift_function).append(emits ? new_emit : new_main);
    }
    return is_shifted ? std::optional(std::move(sources)) : std::nullopt;
}

}  // namespace stereoshim
