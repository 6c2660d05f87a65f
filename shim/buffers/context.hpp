#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "shim/buffers/default_framebuffer.hpp"
#include "shim/buffers/list_recorder.hpp"
#include "shim/buffers/query_tally.hpp"
#include "shim/buffers/tape.hpp"

namespace stereoshim {

/// What we keep beside one of the program's GL contexts. Only its current thread touches it.
class Context {
public:
    /// State of the program's that GL has no query for, or none that is cheap.
    struct Observed {
        bool shows_at_flush = false;    ///< It is current on a single-buffered mono window.
        bool in_primitive = false;      ///< Between glBegin and glEnd, where few calls are allowed.
        bool per_buffer_state = false;  ///< Blending or masks may differ between draw buffers.
        std::optional<std::pair<GLuint, GLenum>> condition;  ///< Of glBeginConditionalRender.
    };

    explicit Context(std::shared_ptr<ShareGroup> group);

    static Context* current() { return current_; }

    /// Vertices come by the million, so their hooks skip even the thread's variable until some
    /// context needs to see them.
    static void watch_vertices() { watching_vertices_.store(true, std::memory_order_relaxed); }
    static Context* current_if_watching_vertices() {
        return watching_vertices_.load(std::memory_order_relaxed) ? current_ : nullptr;
    }

    /// Call after the driver has made it current. A null stand-in is a drawable of the driver's.
    void enter(std::shared_ptr<StandIn> draw, std::shared_ptr<StandIn> read);
    /// The program made it current where it already was, as it may after a resize.
    void enter_again();
    /// Call before the driver releases it.
    void leave();
    /// Call before the driver destroys it. Windows keep their contents.
    void retire();
    [[nodiscard]] bool is_entered_elsewhere() const { return entered_ && current_ != this; }
    /// For a context that has gone without a chance to leave.
    static void forget_current() { current_ = nullptr; }

    [[nodiscard]] const std::shared_ptr<ShareGroup>& group() const { return group_; }
    const gl::Capabilities& capabilities();
    DefaultFramebuffer& framebuffer() { return framebuffer_; }
    ListRecorder& recorder() { return recorder_; }
    QueryTally& queries() { return queries_; }
    Tape& tape() { return tape_; }

    /// Runs GL commands of our own, out of reach of an open display list or a render condition.
    void work(const std::function<void(Workbench&)>& task);
    /// The same for one stand-in, which gives up on stereo if the task fails. False then.
    bool work_on(StandIn& stand_in, const std::function<void(Workbench&)>& task);

    void prepare_to_draw(Coverage coverage = Coverage::partial);
    void prepare_to_read(Reading reading);
    /// Has the next command read from a copy of the colours in an area, or of depth and stencil.
    void prepare_to_read_copy(const Rect& area, bool of_color);

    Observed observed;

private:
    void attach(const DefaultFramebuffer::Port& port, const std::function<void(Workbench&)>& task);

    static inline thread_local Context* current_ = nullptr;
    static inline std::atomic<bool> watching_vertices_ = false;

    std::shared_ptr<ShareGroup> group_;
    std::atomic<bool> entered_ = false;
    std::optional<gl::Capabilities> capabilities_;
    DefaultFramebuffer framebuffer_;
    ListRecorder recorder_;
    QueryTally queries_;
    Tape tape_;
};

/// Runs a task in some context of the group: the current one if it can, else the anchor.
void work_in(const std::shared_ptr<ShareGroup>& group, const std::function<void(Workbench&)>& task);

}  // namespace stereoshim
