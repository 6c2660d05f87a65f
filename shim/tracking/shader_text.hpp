#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shim/gl/api.hpp"

/// Reads and rewrites the text of shaders, with no help from the driver.
namespace stereoshim {

struct ShaderSource {
    GLenum stage = GL_NONE;
    std::string text;
};

bool mentions(std::string_view text, std::string_view word);

/// Whether it may write to counters, storage buffers or images. It errs towards yes.
bool has_writes(std::string_view text);

/// True if the text uses `position` other than through its y, z or w.
bool reads_x_of(std::string_view position, std::string_view text);

/// Each identifier outside the comments, in order, as a view into the text.
std::vector<std::string_view> identifiers_in(std::string_view text);

/// The stage that sets the position which is rasterized; GL_NONE if that is the fixed pipeline.
GLenum last_vertex_stage(const std::vector<ShaderSource>& sources);

/// A vec4. A vertex's x grows by its dot product with (z, w, 1), unless w equals its last element.
inline constexpr const char* shift_uniform = "stereoshim_shift";

/// The same shaders, with each position shifted by that uniform. Empty if they use something that
/// a second program could not share.
std::optional<std::vector<ShaderSource>> with_shifted_positions(std::vector<ShaderSource> sources);

}  // namespace stereoshim
