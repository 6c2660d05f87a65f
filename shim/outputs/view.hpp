#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>

#include "shim/outputs/rig.hpp"
#include "shim/sync/field_schedule.hpp"

namespace stereoshim {

/// How one window is doing.
struct ViewStatus {
    Output output = Output::automatic;  ///< As it is really shown.
    Composer composer = Composer::automatic;
    std::string driver;
    Size size;
    int gap = 0;
    std::int64_t frames = 0;
    double frame_rate = 0;
    std::optional<StereoReport> report;
    std::string refresh_source;  ///< Empty while no field needs timing.
    FieldClock clock;
    Field missed_fields = 0;
};

/// One window in the presenter: it keeps the last pair, and shows it again whenever it must.
class View {
public:
    /// What all views have in common for one round.
    struct Cue {
        std::shared_ptr<const Settings> settings;
        std::string notice;
        Seconds code_age{0};
        const View* lead = nullptr;  ///< It gets the monitors, the sync code and the notice.

        bool operator==(const Cue&) const = default;
    };

    explicit View(std::unique_ptr<ProgramWindow> window)
        : window_(std::move(window)), pointer_(*window_) {}

    /// Whether it can be offered another pair.
    [[nodiscard]] bool has_room() const { return !incoming_ && !owes_picture_; }
    void offer(EyePair pair, std::optional<int> swap_interval);
    /// Whether a driver would still keep the program waiting in its swap.
    [[nodiscard]] bool holds_program() const;
    /// Whether it has let the program go on before the pair is on the screen.
    [[nodiscard]] bool owes_picture() const { return owes_picture_; }

    void withdraw_from(const GroupTest& is_ending);

    /// Does all that is due, and returns when more will be. Throws if the driver fails.
    Deadline update(const Cue& cue);
    [[nodiscard]] bool is_destroyed() const { return destroyed_; }

    /// Its claim to lead, which is 0 before its first pair.
    [[nodiscard]] std::size_t weight() const;
    [[nodiscard]] bool drives_emitter() const;
    [[nodiscard]] FieldClock main_clock() const {
        return rig_ ? rig_->main().clock() : FieldClock();
    }

    /// These throw if there has been no pair.
    [[nodiscard]] ViewStatus status() const;
    std::array<Bitmap, 2> snapshot();

    [[nodiscard]] ProgramWindow& window() const { return *window_; }

private:
    Deadline work(const Cue& cue, bool has_news);
    Deadline paint_stills(bool flipping);
    [[nodiscard]] bool may_overlap() const;
    void follow_up();
    void receive(bool flipping);
    void let_go();
    void adopt(EyePair pair);
    void arrange();
    [[nodiscard]] const FieldClock* flipping_clock() const;
    Deadline flip(const FieldClock& clock);
    void require_pair() const;

    std::unique_ptr<ProgramWindow> window_;
    PointerFollower pointer_;
    std::optional<HeldPair> held_;
    std::optional<Rig> rig_;
    std::optional<EyePair> incoming_;  ///< The driver may still be drawing it.
    std::optional<EyePair> ready_;     ///< It waits for a left field.
    std::optional<int> swap_interval_;
    std::shared_ptr<FollowUp> follow_up_;
    Instant follow_up_due_;
    std::optional<StereoReport> report_;

    Cue cue_;
    std::optional<Placement> placement_;
    std::uint64_t arranged_serial_ = 0;  ///< Of the pair that the rig was last arranged for.
    FieldSchedule schedule_;
    std::int64_t frames_ = 0;
    std::deque<Instant> recent_frames_;
    bool owes_picture_ = false;
    bool destroyed_ = false;
};

}  // namespace stereoshim
