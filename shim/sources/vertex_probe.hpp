#pragma once

#include <deque>
#include <optional>
#include <tuple>
#include <vector>

#include <glm/vec4.hpp>

#include "shim/images/fence.hpp"
#include "shim/sources/draw_state.hpp"
#include "shim/support/time.hpp"

namespace stereoshim::mono {

/// Where the first primitives of a draw go, in clip space.
struct ProbedVertices {
    std::vector<glm::vec4> positions;  ///< Empty if they could not be captured.
    std::size_t per_primitive = 3;
};

/// Runs draws through transform feedback, and leaves no trace. Waiting for that would stall a GPU.
/// So once a draw has gone much the same way in several frames of an animation, it is judged by the
/// last capture that is ready.
class VertexProbes {
public:
    void start_frame();
    /// For a draw that has a shifted program. Unless it `is_thorough`, only the first few count.
    ProbedVertices probe(Context& context, const DrawState& state, const Draw& draw,
                         bool is_thorough);
    /// Whether an answer in this frame came from an earlier one.
    [[nodiscard]] bool has_lagged() const { return has_lagged_; }

    /// After a longer one, nothing lags.
    static constexpr std::chrono::milliseconds longest_frame{200};

private:
    /// Of the draws that come at one place in their frames.
    struct History {
        std::tuple<const ShareGroup*, const ShiftedProgram*, GLenum, std::optional<int>, bool, bool,
                   bool, bool>
            kind;
        ProbedVertices last;
        int steady_frames = 0;
        ObjectNames::BufferName
            buffer;  ///< These two are of a capture that we have not waited for.
        std::optional<Fence> filled;

        void note(std::vector<glm::vec4> positions);
    };

    std::deque<History> histories_;
    std::size_t next_ = 0;
    Instant frame_start_;
    bool has_lagged_ = false;
};

}  // namespace stereoshim::mono
