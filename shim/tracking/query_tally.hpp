#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "shim/gl/capabilities.hpp"
#include "shim/gl/state.hpp"

namespace stereoshim {

/// Keeps drawing that we repeat out of the program's queries. GL cannot pause a query, so we end
/// it, remember its count, and begin it again. Whatever reads its result must add that count.
class QueryTally {
public:
    /// Stops all counting for the length of `state`.
    void suspend(gl::BorrowedState& state, const gl::Capabilities& capabilities);

    void note_begin(GLenum target, GLuint index, GLuint query);
    void note_end(GLenum target, GLuint index) { counting_.erase({target, index}); }
    /// Whether a query would count what we draw.
    [[nodiscard]] bool is_counting() const { return !counting_.empty(); }

    /// Whether one would count what transform feedback of our own writes.
    [[nodiscard]] bool counts_feedback() const;
    /// Whether the query had counted anything before we last began it again.
    [[nodiscard]] bool has_carried(GLuint query) const { return carried_.contains(query); }
    /// Its whole result. Empty unless it has carried a count, and has ended.
    [[nodiscard]] std::optional<std::uint64_t> total(GLuint query,
                                                     const gl::Capabilities& capabilities) const;

private:
    using Counter = std::pair<GLenum, GLuint>;  ///< A target and its index.
    struct Carried {
        std::uint64_t count = 0;
        Counter counter;
    };

    std::map<GLuint, Carried> carried_;
    std::set<Counter> counting_;
};

}  // namespace stereoshim
