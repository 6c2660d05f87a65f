#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "shim/present/field_flipper.hpp"
#include "shim/present/mailbox.hpp"
#include "shim/present/window_surfaces.hpp"

namespace stereoshim {

/// How one window is doing.
struct ViewStatus {
    Output output = Output::automatic;  ///< As it is really shown.
    ComposerChoice composer = ComposerChoice::automatic;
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

/// One window in the presenter. It follows the window, and shows the last pair wherever the
/// program's own swap does not.
class View {
public:
    /// What all views have in common for one round.
    struct Common {
        std::shared_ptr<const Settings> settings;
        std::string notice;
        Seconds code_age{0};
        bool desktop_is_laid_out = false;
        const View* lead = nullptr;  ///< It gets the monitors, the sync code and the notice.

        bool operator==(const Common&) const = default;
    };

    View(std::unique_ptr<ProgramWindow> window, std::shared_ptr<Mailbox> mailbox)
        : window_(std::move(window)),
          mailbox_(std::move(mailbox)),
          pointer_(*window_),
          surfaces_(*window_, mailbox_->traits) {}

    /// Does all that is due, and returns when more will be. Throws if the driver fails.
    Deadline update(const Common& common, std::optional<int> swap_interval);
    void uncover_window() { surfaces_.close_window_canvas(); }

    [[nodiscard]] bool is_destroyed() const { return destroyed_; }
    [[nodiscard]] WindowRoute route() const { return surfaces_.route(); }
    [[nodiscard]] const ViewProgress& progress() const { return progress_; }

    /// Its claim to lead, which is 0 before its first pair.
    [[nodiscard]] std::size_t weight() const;
    [[nodiscard]] bool drives_emitter() const;
    [[nodiscard]] FieldClock clock() const;
    [[nodiscard]] int fields_of_latency() const { return surfaces_.fields_of_latency(); }
    /// Empty while the window cannot be seen.
    [[nodiscard]] const std::optional<Placement>& window_placement() const { return placement_; }
    /// Of the surface that shows the output.
    [[nodiscard]] const Placement& placement() const { return surfaces_.main_placement(); }
    /// Why the output of these settings cannot be shown here; empty if it can.
    std::string obstacle_to_output(const Settings& settings) {
        return surfaces_.obstacle_to_output(
            settings, choose_screens(settings, window_->monitors(), surfaces_.route().placement));
    }

    [[nodiscard]] ViewStatus status() const;
    [[nodiscard]] PairFeed& feed() const { return *mailbox_->feed; }
    [[nodiscard]] ProgramWindow& window() const { return *window_; }
    [[nodiscard]] const WindowTraits& traits() const { return mailbox_->traits; }

private:
    Deadline follow_window(const Common& common, Surface::Change change);
    void arrange();
    void take_readers_results();
    Deadline take_marks();
    [[nodiscard]] const FieldClock* flipping_clock() const;
    Deadline show_pairs(std::optional<int> swap_interval);
    void note_progress(const FieldClock* flipping, const std::vector<Canvas*>& stills,
                       std::optional<int> swap_interval);
    [[nodiscard]] bool lends_picture() const;
    void lend_picture();
    void show_returned_picture();
    [[nodiscard]] std::vector<Canvas*> still_canvases(bool flips) const;
    Deadline paint(const std::vector<Canvas*>& stills, std::optional<int> swap_interval);
    [[nodiscard]] bool has_caught_up(const std::vector<Canvas*>& stills) const;
    [[nodiscard]] bool window_is_up_to_date() const;
    Deadline repair_window(std::optional<int> swap_interval);
    void note_work();
    Deadline rest();

    std::unique_ptr<ProgramWindow> window_;
    std::shared_ptr<Mailbox> mailbox_;
    PointerFollower pointer_;
    WindowSurfaces surfaces_;
    PixelQueue pixels_;
    FieldFlipper flipper_;

    Common common_;
    PairFeed::State feed_state_;
    std::optional<Placement> placement_;
    std::uint64_t damaged_up_to_ = 0;  ///< What the program showed up to this serial is gone.
    Instant last_work_;                ///< When the window last had a frame, or was painted.
    bool is_at_rest_ = true;
    bool picture_is_lent_ = false;  ///< Until it has been shown.
    std::optional<LentPicture> returned_picture_;
    ViewProgress progress_;
    bool destroyed_ = false;
};

}  // namespace stereoshim
