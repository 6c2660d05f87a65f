#include "shim/sources/vertex_probe.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <span>
#include <utility>

#include "shim/tracking/rewind.hpp"
#include "shim/tracking/shader_writes.hpp"

namespace stereoshim::mono {
namespace {

constexpr int frames_to_be_steady = 8;

/// One draw's way through transform feedback.
struct Capture {
    Context& context;
    ShiftedProgram& program;
    const Draw& draw;
    GLenum primitive;
    bool is_thorough;

    /// What does not fit is dropped. A strip puts out three vertices for each that it takes.
    [[nodiscard]] std::vector<glm::vec4> blank() const {
        constexpr int few = 384;
        constexpr int many = 16384;
        const int room =
            is_thorough ? 3 * std::clamp(draw.vertices.value_or(many), few, many) : few;
        return {static_cast<std::size_t>(room), glm::vec4(std::numeric_limits<float>::quiet_NaN())};
    }

    void write(GLuint buffer, bool is_new) const {
        gl::BorrowedState state;
        state.use_empty_transform_feedback();
        gl::BindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
        const std::vector<glm::vec4> contents = blank();
        const auto bytes = std::ssize(std::as_bytes(std::span(contents)));
        is_new
            ? gl::BufferData(GL_TRANSFORM_FEEDBACK_BUFFER, bytes, contents.data(), GL_STREAM_READ)
            : gl::BufferSubData(GL_TRANSFORM_FEEDBACK_BUFFER, 0, bytes, contents.data());

        gl::BorrowedState drawing;
        if (context.capabilities().fixed_function && !rewind_at_end(drawing, draw.content)) return;
        context.queries().suspend(drawing, context.capabilities());
        divert_shader_writes(drawing, context);
        program.stand_in(drawing, context, glm::vec4(0));
        drawing.enable(GL_RASTERIZER_DISCARD);
        gl::BeginTransformFeedback(primitive);
        (draw.excerpt && !is_thorough ? draw.excerpt : draw.command)();
        gl::EndTransformFeedback();
    }

    [[nodiscard]] std::vector<glm::vec4> read(GLuint buffer) const {
        gl::BorrowedState state;
        state.use_empty_transform_feedback();
        gl::BindBuffer(GL_TRANSFORM_FEEDBACK_BUFFER, buffer);
        std::vector<glm::vec4> positions = blank();
        const auto bytes = std::as_writable_bytes(std::span(positions));
        if (const void* mapped = gl::MapBufferRange(GL_TRANSFORM_FEEDBACK_BUFFER, 0,
                                                    std::ssize(bytes), GL_MAP_READ_BIT)) {
            std::memcpy(bytes.data(), mapped, bytes.size());
            gl::UnmapBuffer(GL_TRANSFORM_FEEDBACK_BUFFER);
        }
        const auto is_unwritten = [](const glm::vec4& each) {
            return !std::isfinite(each.x + each.y + each.z + each.w);
        };
        positions.erase(std::ranges::find_if(positions, is_unwritten), positions.end());
        return positions;
    }

    [[nodiscard]] std::vector<glm::vec4> await() const {
        GLuint buffer = 0;
        gl::GenBuffers(1, &buffer);
        const ScopeExit discard([=] { gl::DeleteBuffers(1, &buffer); });
        write(buffer, true);
        return read(buffer);
    }
};

/// Turning a model changes its distances a little in each frame. A new camera changes them more.
bool are_at_like_distance(const glm::vec4& before, const glm::vec4& now) {
    return (before.w == 1) == (now.w == 1) && std::abs(now.w - before.w) <= std::abs(before.w) / 4;
}

}  // namespace

void VertexProbes::History::note(std::vector<glm::vec4> positions) {
    const bool is_like_last = std::ranges::equal(last.positions, positions, are_at_like_distance);
    steady_frames = is_like_last ? std::min(steady_frames + 1, frames_to_be_steady) : 0;
    last.positions = std::move(positions);
}

void VertexProbes::start_frame() {
    const Instant now = Clock::now();
    const bool is_animated = now - std::exchange(frame_start_, now) < longest_frame;
    histories_.resize(is_animated ? std::min(next_, histories_.size()) : 0);
    next_ = 0;
    has_lagged_ = false;
}

ProbedVertices VertexProbes::probe(Context& context, const DrawState& state, const Draw& draw,
                                   bool is_thorough) {
    ShiftedProgram& program = *state.shifted;
    const std::optional<GLenum> primitive = program.primitive_for(draw.content.mode);
    if (!program.is_capturable() || !primitive || context.queries().counts_feedback()) return {};

    History& history = next_ < histories_.size() ? histories_[next_] : histories_.emplace_back();
    ++next_;
    const decltype(History::kind) kind{context.group().get(),
                                       &program,
                                       *primitive,
                                       draw.vertices,
                                       is_thorough,
                                       state.tests_depth,
                                       state.own.is_projective,
                                       state.own.is_in_pixels};
    if (std::exchange(history.kind, kind) != kind) {
        history.last = {{}, *primitive == GL_POINTS ? 1U : *primitive == GL_LINES ? 2U : 3U};
        history.steady_frames = 0;
        history.buffer = nullptr;
    }
    if (history.buffer && *history.buffer == 0) history.buffer = nullptr;
    if (history.buffer && !history.filled->has_passed()) {
        has_lagged_ = true;
        return history.last;
    }

    const Capture capture{context, program, draw, *primitive, is_thorough};
    context.hold_error();  // If the draw is in error, the program's own will say so.
    context.work([&](ImageOps& ops) {
        if (history.buffer) history.note(capture.read(*history.buffer));
        if (history.steady_frames < frames_to_be_steady || ops.capabilities().software) {
            history.buffer = nullptr;
            return history.note(capture.await());
        }
        const auto buffer =
            history.buffer ? history.buffer : ops.group()->objects().generate_buffer();
        capture.write(*buffer, !history.buffer);
        history.filled.emplace(ops.group());
        history.buffer = buffer;
        has_lagged_ = true;
    });
    gl::GetError();
    return history.last;
}

}  // namespace stereoshim::mono
