#pragma once

#include <list>
#include <optional>
#include <string>

#include "shim/outputs/view.hpp"
#include "shim/sync/emitter.hpp"

namespace stereoshim {

/// All views of one display, and what there is only one of: the emitter, the monitors, the notice.
/// Those go with the largest window. It lives on the presenter's thread, which works in rounds.
class Stage {
public:
    explicit Stage(Desktop& desktop) : desktop_(desktop) {}

    View& open(WindowId window) { return views_.emplace_back(desktop_.open(window)); }
    void close(const View& view);
    void withdraw_from(const GroupTest& is_ending) {
        for (View& view : views_) view.withdraw_from(is_ending);
    }

    void begin_round();
    /// Throws if the driver fails.
    void update(View& view) { deadline_ = earlier(deadline_, view.update(cue_)); }
    /// Returns when the next round is due.
    Deadline end_round();

    /// Throws if no window has shown a frame.
    View& lead();

    /// Shows a line of text for a moment.
    void announce(std::string text);

private:
    View* find_lead();
    void age_sync_code(const Settings& settings, Instant now);
    void drive_emitter();

    Desktop& desktop_;
    std::list<View> views_;
    View::Cue cue_;
    Deadline deadline_;
    Instant notice_ends_;
    std::optional<Instant> code_chosen_;
    std::optional<Emitter> emitter_;
    bool rate_is_checked_ = false;
};

}  // namespace stereoshim
