#pragma once

#include <cstdint>
#include <map>

#include <set>
#include "shim/gl/capabilities.hpp"
#include "shim/gl/state.hpp"

namespace stereoshim {

/// Keeps drawing that we repeat out of the program's queries. GL cannot pause a query, so we end
/// it, remember its count, and begin it again.
class QueryTally {
public:
    /// Stops all counting for the length of `state`.
    void suspend(gl::BorrowedState& state, const gl::Capabilities& capabilities);

    void note_begin(GLenum target, GLuint query) {
        carried_.erase(query);
        if (target != GL_TIME_ELAPSED) counting_.insert(target);
    }
    void note_end(GLenum target) { counting_.erase(target); }
    /// Whether a query would count what we draw.
    [[nodiscard]] bool is_counting() const { return !counting_.empty(); }

    /// What the query had counted before we last began it again.
    [[nodiscard]] std::uint64_t carried(GLuint query) const {
        const auto found = carried_.find(query);
        return found == carried_.end() ? 0 : found->second;
    }

private:
    std::map<GLuint, std::uint64_t> carried_;
    std::set<GLenum> counting_;
};

}  // namespace stereoshim
