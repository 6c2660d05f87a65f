#pragma once

#include <atomic>
#include <memory>
#include <optional>

#include "shim/session/offscreen_targets.hpp"
#include "shim/session/session.hpp"
#include "shim/targets/default_framebuffer.hpp"

namespace stereoshim {

class StereoDrawable;

/// What becomes of a command while a display list is open.
enum class Listing {
    never,     ///< GL carries it out at once.
    scripted,  ///< In a stereo group, we keep it and dispatch it whenever the list is called.
    /// The same wherever that cannot harm a mono program, whose group may yet become stereo.
    scripted_early,
};

/// The part of framebuffer 0 that a command concerns. `any` includes the program's own
/// framebuffers.
enum class Reach { drawing, reading, either, any };

/// Takes the commands of one context from the hooks, and decides for each: pass it on to the
/// driver, record it for later, or issue it for each eye. Only the current thread touches it.
class Dispatcher {
public:
    explicit Dispatcher(std::shared_ptr<ContextGroup> group) : context_(std::move(group)) {}

    /// Of this thread; null if there is none.
    static Dispatcher* current() { return current_; }
    /// Also null between glBegin and glEnd, where we may not call GL and the driver has the error.
    static Dispatcher* ready() {
        return current_ && !current_->context_.observed.in_primitive ? current_ : nullptr;
    }
    /// Vertices come by the million, so their hooks skip even the thread's variable until some
    /// context needs to see them.
    static Dispatcher* current_if_watching_vertices() {
        return is_watching_vertices() ? current_ : nullptr;
    }
    static bool is_watching_vertices() {
        return watching_vertices_.load(std::memory_order_relaxed);
    }
    static void watch_vertices() { watching_vertices_.store(true, std::memory_order_relaxed); }

    /// Call after the driver has made the context current.
    void enter() {
        set_current(this);
        context_.known().forget(KnownState::everything);
    }
    /// A null session stands for a drawable of the driver's.
    void bind(std::shared_ptr<Session> draw, const std::shared_ptr<Session>& read);
    template <class Binding>
    void bind(const Binding& binding) {
        context_.observed.shows_at_flush = binding.shows_at_flush;
        drawable_ = binding.draw;
        bind(binding.draw ? binding.draw->session() : nullptr,
             binding.read ? binding.read->session() : nullptr);
    }
    /// It has been made current where it already was, as toolkits do before every frame.
    void enter_again();
    /// Call before the driver releases the context.
    void leave();
    /// For a context that has gone without a chance to leave.
    static void forget_current() { set_current(nullptr); }

    Context& context() { return context_; }
    DefaultFramebuffer& framebuffer() { return framebuffer_; }
    OffscreenTargets& offscreen() { return offscreen_; }
    /// Of the drawable that is current for drawing; null if that is the driver's.
    [[nodiscard]] const std::shared_ptr<Session>& session() const { return session_; }

    /// Null if that is the driver's, or has gone.
    [[nodiscard]] std::shared_ptr<StereoDrawable> drawable() const { return drawable_.lock(); }

    /// Whether the command goes into the open list's script, and not to the driver.
    bool scripts(Listing listing);
    /// Whether it is carried out now, and on a framebuffer that may have two eyes.
    bool reaches_eyes(Reach reach, Listing listing = Listing::scripted);

    void draw(const Draw& draw);
    /// `driver` is the program's glBegin or glEnd.
    void begin_primitive(GLenum mode, const Command& driver);
    void end_primitive(const Command& driver);
    /// Sends a primitive that is being held back to the driver, which then gets the rest directly.
    void release_primitive();

    /// A primitive that we have held back opens a run, which those after it may join without the
    /// driver's knowledge. These two return false for one that must take the usual way.
    bool begin_in_run(GLenum mode);
    bool end_in_run();
    [[nodiscard]] bool has_open_run() const { return run_ != 0; }
    /// Draws those that have joined.
    void end_run();

    /// It has been set from a point in space, or with none from a pixel.
    void note_raster_position(const std::optional<Content>& point);
    /// Shows what has been drawn to the front buffers, if anything.
    void show_front(Completion completion);

    /// Calls tell(source) under the stand-in's lock, if the window has a source.
    template <class Tell>
    void tell_source(const Tell& tell) {
        if (EyeSource* source = this->source()) {
            const auto lock = session_->stand_in()->lock();
            tell(*source);
        }
    }

    /// Runs a call of the driver's during which tools behind us draw in the real window.
    static void pass_all_through(const Command& call);

private:
    static void set_current(Dispatcher* dispatcher);
    [[nodiscard]] EyeSource* source() const { return session_ ? session_->source() : nullptr; }
    /// Whether a draw must be in a form that can be run more than once.
    bool may_repeat_draws();
    void draw_in_window(const Draw& draw);
    void open_run();
    void draw_run(std::uint64_t run);
    /// Adds the primitive that has just ended, if the source agrees.
    bool join_run();

    static inline thread_local Dispatcher* current_ = nullptr;
    static inline std::atomic<bool> watching_vertices_ = false;

    Context context_;
    DefaultFramebuffer framebuffer_{context_};
    OffscreenTargets offscreen_{context_};
    std::shared_ptr<Session> session_;
    std::weak_ptr<StereoDrawable> drawable_;
    std::uint64_t run_ = 0;
    Admission admission_ = Admission::refused;  ///< Of the last primitive that we asked about.
};

/// If the open display list's script takes `command`, puts it there and returns true.
template <class Call>
bool scripted(Listing listing, const Call& command) {
    Dispatcher* dispatcher = Dispatcher::ready();
    if (!dispatcher || !dispatcher->scripts(listing)) return false;
    dispatcher->context().recorder().record(command);
    return true;
}

/// For clears, copies and selections. `call` goes to the driver as it is, unless the command
/// reaches our eyes: then in_each_eye(dispatcher, call) takes over. A list may keep both.
template <class Call, class InEachEye>
void dispatch(Listing listing, Reach reach, const Call& call, const InEachEye& in_each_eye) {
    if (scripted(listing, [=] { dispatch(listing, reach, call, in_each_eye); })) return;
    Dispatcher* dispatcher = Dispatcher::ready();
    if (!dispatcher || !dispatcher->reaches_eyes(reach, listing)) return call();
    in_each_eye(*dispatcher, Command(std::cref(call)));
}

/// Call after the driver has run a display list that may do more than draw.
inline void forget_what_lists_change() {
    if (Context* context = Context::current())
        context->known().forget(context->group()->lists().changes());
}

/// For draws, which a list keeps in the driver.
template <class Call>
void dispatch_draw(const Content& content, const Call& call, const Command& excerpt = {},
                   std::optional<int> vertices = {}) {
    Dispatcher* dispatcher = Dispatcher::ready();
    if (!dispatcher || !dispatcher->context().group()->is_stereo()) return call();
    dispatcher->draw({content, std::cref(call), excerpt, vertices});
    if (content.kind == Content::Kind::unknown) forget_what_lists_change();
}

/// Calls one of the driver's lists.
void dispatch_segment(const Segment& segment);

/// Call before the driver gets a command that an open display list may have to set apart.
inline void admit_to_list(const Content& content) {
    Dispatcher* dispatcher = Dispatcher::current_if_watching_vertices();
    if (dispatcher && !dispatcher->context().observed.in_primitive)
        dispatcher->context().recorder().admit(content);
}

}  // namespace stereoshim
