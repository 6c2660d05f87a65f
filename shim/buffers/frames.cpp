#include "shim/buffers/frames.hpp"

#include "shim/host/advice.hpp"

namespace stereoshim {
namespace {

bool is_current(const StandIn& stand_in) {
    Context* context = Context::current();
    return context && context->framebuffer().draw().stand_in().get() == &stand_in;
}

/// Hands the frame that could not be shown to the driver's own window.
void salvage(StandIn& stand_in, const EyePair& pair, Completion completion) {
    if (!pair.left || !is_current(stand_in)) return;
    const bool swaps = completion == Completion::swap && stand_in.format().double_buffered;
    Context::current()->work_on(stand_in, [&](Workbench& bench) {
        bench.copy_to_window(*pair.left, swaps ? GL_BACK : GL_FRONT);
    });
}

/// Makes the pair in whichever context can, and shows it. False if the stand-in has given up.
bool show(StandIn& stand_in, Completion completion,
          const std::function<EyePair(Workbench&)>& make_pair) {
    if (stand_in.has_given_up()) return false;
    const auto group = is_current(stand_in) ? Context::current()->group() : stand_in.home();
    if (!group) return true;  // Nothing has been drawn that could be shown.

    EyePair pair;
    try {
        work_in(group, [&](Workbench& bench) { pair = make_pair(bench); });
        advice::note_frame(pair.drawn_apart ? advice::Frame::stereo
                                            : advice::Frame::same_for_both_eyes);
        stand_in.drawable().show(pair, completion);
        return true;
    } catch (const std::exception& error) {
        stand_in.give_up(error.what());
        salvage(stand_in, pair, completion);
        return false;
    }
}

}  // namespace

bool swap_buffers(StandIn& stand_in) {
    return show(stand_in, Completion::swap, [&](Workbench& bench) { return stand_in.swap(bench); });
}

bool copy_sub_buffer(StandIn& stand_in, const Rect& area) {
    return show(stand_in, Completion::swap,
                [&](Workbench& bench) { return stand_in.copy_to_front(bench, area); });
}

void set_current_swap_interval(int interval) {
    Context* context = Context::current();
    if (!context || !context->framebuffer().draw().stand_in()) return;
    context->framebuffer().draw().stand_in()->drawable().set_swap_interval(interval);
}

void show_front(Context& context, Completion completion) {
    const auto& stand_in = context.framebuffer().draw().stand_in();
    if (!stand_in) return;
    if (stand_in->front_is_unshown()) {
        show(*stand_in, completion, [&](Workbench& bench) { return stand_in->flush(bench); });
    } else if (completion == Completion::finish) {
        stand_in->drawable().wait_until_shown();
    }
}

}  // namespace stereoshim
