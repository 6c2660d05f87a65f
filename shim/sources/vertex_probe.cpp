#include "shim/sources/vertex_probe.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <span>

#include "shim/tracking/rewind.hpp"
#include "shim/tracking/shader_writes.hpp"

namespace stereoshim::mono {
namespace {

/// What does not fit is dropped. A strip puts out three vertices for each that it takes.
std::size_t room_for(const Draw& draw, bool is_thorough) {
    constexpr int few = 384;
    constexpr int many = 16384;
    return is_thorough ? 3 * std::clamp(draw.vertices.value_or(many), few, many) : few;
}

/// Binds a buffer with these contents for transform feedback, in an object of our own.
void capture_into(gl::BorrowedState& state, const std::vector<glm::vec4>& contents) {
    GLuint buffer = 0;
    gl::GenBuffers(1, &buffer);
    state.at_end([=] { gl::DeleteBuffers(1, &buffer); });
    state.use_empty_transform_feedback();
    gl::BindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
    gl::BufferData(GL_TRANSFORM_FEEDBACK_BUFFER, std::ssize(std::as_bytes(std::span(contents))),
                   contents.data(), GL_STREAM_READ);
}

void read_captured(std::vector<glm::vec4>& contents) {
    const auto bytes = std::as_writable_bytes(std::span(contents));
    const void* mapped =
        gl::MapBufferRange(GL_TRANSFORM_FEEDBACK_BUFFER, 0, std::ssize(bytes), GL_MAP_READ_BIT);
    if (!mapped) return;
    std::memcpy(bytes.data(), mapped, bytes.size());
    gl::UnmapBuffer(GL_TRANSFORM_FEEDBACK_BUFFER);
}

}  // namespace

ProbedVertices probe_vertices(Context& context, ShiftedProgram& program, const Draw& draw,
                              bool is_thorough) {
    const gl::Capabilities& capabilities = context.capabilities();
    const std::optional<GLenum> primitive = program.primitive_for(draw.content.mode);
    if (!program.is_capturable() || !primitive || context.queries().counts_feedback()) return {};

    ProbedVertices probed{std::vector(room_for(draw, is_thorough),
                                      glm::vec4(std::numeric_limits<float>::quiet_NaN())),
                          *primitive == GL_POINTS  ? 1U
                          : *primitive == GL_LINES ? 2U
                                                   : 3U};
    // If the draw is in error, the program's own will say so.
    context.hold_error();
    context.work([&](ImageOps& /*ops*/) {
        gl::BorrowedState state;
        if (capabilities.fixed_function && !rewind_at_end(state, draw.content)) return;
        context.queries().suspend(state, capabilities);
        divert_shader_writes(state, context);
        program.stand_in(state, context, glm::vec4(0));
        capture_into(state, probed.positions);
        state.enable(GL_RASTERIZER_DISCARD);
        gl::BeginTransformFeedback(*primitive);
        (draw.excerpt && !is_thorough ? draw.excerpt : draw.command)();
        gl::EndTransformFeedback();
        read_captured(probed.positions);
    });
    gl::GetError();

    const auto is_unwritten = [](const glm::vec4& each) {
        return !std::isfinite(each.x + each.y + each.z + each.w);
    };
    probed.positions.erase(std::ranges::find_if(probed.positions, is_unwritten),
                           probed.positions.end());
    return probed;
}

}  // namespace stereoshim::mono
