#include "shim/tracking/query_tally.hpp"

#include <algorithm>

namespace stereoshim {
namespace {

bool is_boolean(GLenum target) {
    return target == GL_ANY_SAMPLES_PASSED || target == GL_ANY_SAMPLES_PASSED_CONSERVATIVE;
}

/// Those of transform feedback rest while it is paused.
bool counts_second_eye(GLenum target) {
    return target != GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN &&
           target != GL_TRANSFORM_FEEDBACK_OVERFLOW &&
           target != GL_TRANSFORM_FEEDBACK_STREAM_OVERFLOW;
}

GLuint running_query(GLenum target, GLuint index) {
    GLint query = 0;
    index ? gl::GetQueryIndexediv(target, index, GL_CURRENT_QUERY, &query)
          : gl::GetQueryiv(target, GL_CURRENT_QUERY, &query);
    return query;
}

GLuint result_of(GLuint query, const gl::Capabilities& capabilities) {
    gl::BorrowedState state;
    if (capabilities.query_buffers) state.unbind_buffer(GL_QUERY_BUFFER, GL_QUERY_BUFFER_BINDING);
    GLuint count = 0;
    gl::GetQueryObjectuiv(query, GL_QUERY_RESULT, &count);
    return count;
}

}  // namespace

void QueryTally::suspend(gl::BorrowedState& state, const gl::Capabilities& capabilities) {
    for (const auto& [target, index] : counting_) {
        const GLuint query = counts_second_eye(target) ? running_query(target, index) : 0;
        if (!query) continue;
        index ? gl::EndQueryIndexed(target, index) : gl::EndQuery(target);
        state.at_end([target = target, index = index, query] {
            index ? gl::BeginQueryIndexed(target, index, query) : gl::BeginQuery(target, query);
        });
        if (const GLuint count = result_of(query, capabilities))
            carried_[query] = {carried_[query].count + count, {target, index}};
    }
    if (capabilities.pausable_feedback) state.pause_transform_feedback();
}

bool QueryTally::counts_feedback() const {
    return !std::ranges::all_of(counting_, counts_second_eye, &Counter::first);
}

void QueryTally::note_begin(GLenum target, GLuint index, GLuint query) {
    carried_.erase(query);
    if (target != GL_TIME_ELAPSED && query != 0) counting_.insert({target, index});
}

std::optional<std::uint64_t> QueryTally::total(GLuint query,
                                               const gl::Capabilities& capabilities) const {
    const auto found = carried_.find(query);
    if (found == carried_.end() || !gl::IsQuery(query)) return std::nullopt;
    const auto [target, index] = found->second.counter;
    if (running_query(target, index) == query) return std::nullopt;
    return is_boolean(target) ? 1 : found->second.count + result_of(query, capabilities);
}

}  // namespace stereoshim
