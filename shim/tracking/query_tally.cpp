#include "shim/tracking/query_tally.hpp"

namespace stereoshim {

void QueryTally::suspend(gl::BorrowedState& state, const gl::Capabilities& capabilities) {
    for (const GLenum target : {GL_SAMPLES_PASSED, GL_PRIMITIVES_GENERATED}) {
        if (target == GL_PRIMITIVES_GENERATED && !capabilities.transform_feedback) continue;
        GLint query = 0;
        gl::GetQueryiv(target, GL_CURRENT_QUERY, &query);
        if (!query) continue;

        gl::EndQuery(target);
        state.at_end([=] { gl::BeginQuery(target, query); });
        if (capabilities.query_buffers) {
            state.unbind_buffer(GL_QUERY_BUFFER, GL_QUERY_BUFFER_BINDING);
        }
        GLuint count = 0;
        gl::GetQueryObjectuiv(query, GL_QUERY_RESULT, &count);
        carried_[query] += count;
    }
    if (capabilities.pausable_feedback && gl::integer(GL_TRANSFORM_FEEDBACK_ACTIVE) &&
        !gl::integer(GL_TRANSFORM_FEEDBACK_PAUSED)) {
        gl::PauseTransformFeedback();
        state.at_end([] { gl::ResumeTransformFeedback(); });
    }
}

}  // namespace stereoshim
