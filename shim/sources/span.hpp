#pragma once

#include <map>
#include <optional>
#include <tuple>

#include "shim/sources/role.hpp"
#include "shim/sources/scene.hpp"
#include "shim/sources/vertex_probe.hpp"

namespace stereoshim::mono {

/// The draws in one viewport between two clears of the depth buffer. Those that test depth must
/// share a camera, whether their matrices are the fixed pipeline's or a shader's own.
class Span {
public:
    void start_frame();
    /// `is_between_layers` says that this frame has drawn a scene already.
    void note_depth_clear(bool is_between_layers);

    /// Starts a span if the draw lies elsewhere, and adds what a shader's own matrices do to
    /// `state`.
    void locate(BoundTarget& bound, const Draw& draw, const Scenes& scenes, DrawState& state);
    [[nodiscard]] Surroundings surroundings(const DrawState& state, const Scenes& scenes) const;
    /// The camera by which the depths of a draw that is not flat are reckoned.
    [[nodiscard]] Projection camera_for(const DrawState& state) const;
    void note_role(const DrawState& state, Role role);
    [[nodiscard]] bool has_lagged() const { return probes_.has_lagged(); }

private:
    /// A shader, and the state that is likely to differ between its uses.
    using Use = std::tuple<const ShiftedProgram*, bool, bool, bool>;
    struct Verdict {
        bool is_solid = false;
        bool has_unit_w = false;
        int times = 0;  ///< In a row.
    };

    static Use use_of(const DrawState& state);
    void restart();
    /// While nothing has left its depth, the vertices are all that comfort has to go by.
    [[nodiscard]] bool measures_by_vertices(const DrawState& state) const {
        return !has_depths_ && !state.writes_depth;
    }
    [[nodiscard]] bool recall(const Draw& draw, DrawState& state) const;
    void probe(Context& context, const Draw& draw, DrawState& state);

    std::tuple<bool, Size, Rect> place_;
    std::optional<Projection> camera_;
    glm::vec4 earlier_position_{0};  ///< That a provisional camera was fitted to.
    VertexProbes probes_;
    std::map<Use, Verdict> verdicts_;
    KnownState::Kept<bool> is_irreplaceable_;  ///< These two are of the shader in use.
    KnownState::Kept<std::vector<glm::mat4>> matrices_;
    bool has_relief_ = false;
    bool has_depths_ = false;
    bool has_foreign_ = false;
    bool is_later_layer_ = false;
    int probes_left_ = 0;  ///< In this frame.
};

}  // namespace stereoshim::mono
