#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "shim/images/image_ops.hpp"
#include "shim/tracking/content.hpp"
#include "shim/tracking/context_group.hpp"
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
};

/// Runs a task in some context of the group: the current one if it can, else the hidden one.
void work_in(const std::shared_ptr<ShareGroup>& group, const ImageTask& task);

}  // namespace stereoshim
