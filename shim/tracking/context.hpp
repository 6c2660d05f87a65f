#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "shim/images/image_ops.hpp"
#include "shim/tracking/content.hpp"
#include "shim/tracking/context_group.hpp"
#include "shim/tracking/known_state.hpp"
#include "shim/tracking/list_recorder.hpp"
#include "shim/tracking/primitive_recorder.hpp"
#include "shim/tracking/query_tally.hpp"
#include "shim/tracking/render_condition.hpp"

namespace stereoshim {

/// Has the driver carry out a call of the program's. It may be run several times.
using Command = std::function<void()>;

/// A command that draws.
struct Draw {
    Content content;
    Command command;
    Command excerpt{};  ///< Draws only its first vertices. Null if it cannot be cut short.
    std::optional<int> vertices{};  ///< How many it has, if we know.
    /// Names the run that a primitive begins, or that these primitives continue. 0 if there is
    /// none.
    std::uint64_t run = 0;
};

/// What we keep beside one of the program's GL contexts. Only its current thread touches it.
class Context {
public:
    /// State of the program's that GL has no query for, or none that is cheap.
    struct Observed {
        bool shows_at_flush = false;    ///< It is current on a single-buffered mono window.
        bool in_primitive = false;      ///< Between glBegin and glEnd, where few calls are allowed.
        bool per_buffer_state = false;  ///< Blending or masks may differ between draw buffers.
        bool splits_primitives = false;  ///< One has reached the driver before we knew all of it.
        GLuint texture_units = 1;        ///< Those from here on have never been used.
        std::optional<RenderCondition> condition;
        GLenum held_error = GL_NO_ERROR;  ///< The program's, which we took while clearing our own.
    };

    explicit Context(std::shared_ptr<ContextGroup> group);

    /// On this thread; null if there is none.
    static Context* current() { return current_; }
    static void set_current(Context* context) { current_ = context; }

    [[nodiscard]] const std::shared_ptr<ContextGroup>& group() const { return group_; }
    const gl::Capabilities& capabilities();
    ListRecorder& recorder() { return recorder_; }
    QueryTally& queries() { return queries_; }
    PrimitiveRecorder& primitive() { return primitive_; }
    KnownState& known() { return known_; }
    ScratchObjects& scratch() { return scratch_; }

    /// These three are as known().
    const KnownState::Switches& switches() { return known_.all_switches(capabilities()); }
    const Shaders& shaders() { return known_.shaders(group_->shaders(), capabilities()); }
    bool is_selecting() { return known_.is_selecting(capabilities()); }
    /// Keeps what we draw out of the program's queries and feedback, for the length of `state`.
    void stop_counting(gl::BorrowedState& state);

    /// Runs GL commands of our own, out of reach of an open display list or a render condition.
    void work(const ImageTask& task);

    /// Takes the program's GL error aside, so that the next one can only be ours.
    void hold_error();
    /// Has the driver begin the observed condition.
    void begin_condition();

    Observed observed;

private:
    static inline thread_local Context* current_ = nullptr;

    std::shared_ptr<ContextGroup> group_;
    std::optional<gl::Capabilities> capabilities_;
    ListRecorder recorder_;
    QueryTally queries_;
    PrimitiveRecorder primitive_;
    KnownState known_;
    ScratchObjects scratch_;
};

/// Runs a task in some context of the group: the current one if it can, else the hidden one.
void work_in(const std::shared_ptr<ShareGroup>& group, const ImageTask& task);

}  // namespace stereoshim
