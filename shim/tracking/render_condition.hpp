#pragma once

#include "shim/gl/api.hpp"

namespace stereoshim {

/// What the program has given glBeginConditionalRender.
struct RenderCondition {
    GLuint query = 0;
    GLenum mode = GL_QUERY_WAIT;
    /// The query has passed in a part that the driver has forgotten, because we interrupted it.
    bool has_passed = false;

    /// In the driver. A query of ours that has counted nothing stands in for one that has passed.
    void begin() {
        if (!has_passed) return gl::BeginConditionalRender(query, mode);
        if (mode < GL_QUERY_WAIT_INVERTED) return;
        gl::GenQueries(1, &empty_query);
        gl::BeginQuery(GL_SAMPLES_PASSED, empty_query);
        gl::EndQuery(GL_SAMPLES_PASSED);
        gl::BeginConditionalRender(empty_query, GL_QUERY_WAIT);
    }

    void end() {
        if (!has_passed || empty_query) gl::EndConditionalRender();
        if (empty_query) gl::DeleteQueries(1, &empty_query);
        empty_query = 0;
    }

    GLuint empty_query = 0;
};

}  // namespace stereoshim
