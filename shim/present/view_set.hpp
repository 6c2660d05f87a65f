#pragma once

#include <list>
#include <optional>
#include <string>

#include "shim/present/desktop_member.hpp"
#include "shim/present/emitter.hpp"
#include "shim/present/view.hpp"
#include "shim/settings/live_settings.hpp"

namespace stereoshim {

/// All views of one display, and what there is only one of: the emitter, the monitors, the notice.
/// Those go with the largest window. It lives on the presenter's thread, which works in rounds.
class ViewSet {
public:
    ViewSet(Desktop& desktop, std::shared_ptr<LiveSettings> settings)
        : desktop_(desktop), settings_(std::move(settings)) {}

    [[nodiscard]] LiveSettings& settings() const { return *settings_; }

    View& open(const std::shared_ptr<Mailbox>& mailbox) {
        return views_.emplace_back(desktop_.open(mailbox->window), mailbox);
    }
    void close(const View& view);

    void begin_round();
    /// Throws if the driver fails.
    void update(View& view, std::optional<int> swap_interval) {
        deadline_ = earlier(deadline_, view.update(common_, swap_interval));
    }
    /// Returns when the next round is due.
    Deadline end_round();

    /// Throws if no window has shown a frame.
    View& lead();
    /// Those that have shown one, the oldest first.
    std::vector<View*> shown();

    /// Shows lines of text for a moment.
    void announce(std::string text, Seconds span = Seconds(2));
    [[nodiscard]] const std::string& notice() const { return common_.notice; }

private:
    View* find_lead();
    void age_sync_code(const Settings& settings, Instant now);
    void drive_emitter();
    /// Returns whether there is a new notice.
    bool take_up_notice();

    Desktop& desktop_;
    std::shared_ptr<LiveSettings> settings_;
    DesktopMember member_;
    std::list<View> views_;
    View::Common common_;
    Deadline deadline_;
    Instant notice_ends_;
    std::optional<Instant> code_chosen_;
    std::optional<Emitter> emitter_;
    bool has_greeted_ = false;
    bool rate_is_checked_ = false;
};

}  // namespace stereoshim
