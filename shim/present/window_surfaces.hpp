#pragma once

#include <list>
#include <memory>
#include <optional>
#include <vector>

#include "shim/present/canvas.hpp"
#include "shim/present/desktop.hpp"
#include "shim/present/output_plan.hpp"
#include "shim/present/pointer_follower.hpp"
#include "shim/present/window_route.hpp"

namespace stereoshim {

/// All the surfaces that show one window's pairs: the window or a cover over it, whole monitors,
/// and strips for a sync code. It opens and closes them as the settings ask.
class WindowSurfaces {
public:
    /// The window must outlast it.
    WindowSurfaces(ProgramWindow& window, const WindowTraits& traits)
        : window_(window), traits_(traits) {}

    /// Only the window that `leads` takes monitors and draws the sync code. With no placement, the
    /// window cannot be seen.
    void arrange(const Settings& wanted, const std::optional<Placement>& placement, bool leads,
                 const FrameShape& shape, const Annotations& annotations);
    /// Looks for what has happened to our own surfaces, and reads all refreshes.
    void catch_up();

    /// Why that output cannot be shown on these monitors, or in the window; empty if it can.
    std::string obstacle_to_output(const Settings& settings, const std::vector<Monitor>& screens);

    [[nodiscard]] WindowRoute route() const;
    /// Null unless the presenter has had to draw in the window or over it.
    [[nodiscard]] Canvas* window_canvas() const;
    /// Opens one if there is none, for a window that is otherwise the program's to draw in.
    Canvas& require_window_canvas();
    /// Gives the window back to the program, and frees what it took to draw there.
    void close_window_canvas();

    /// Of the monitors, the strips and the stream.
    [[nodiscard]] std::vector<Canvas*> other_canvases() const;
    [[nodiscard]] std::vector<Canvas*> alternating_canvases() const;
    /// The canvas whose clock the fields are counted by; null if none need counting.
    [[nodiscard]] const Canvas* timekeeper() const { return timekeeper_; }

    /// Of the first surface that shows the output.
    [[nodiscard]] ComposerChoice main_composer() const;
    [[nodiscard]] const Placement& main_placement() const { return main_placement_; }
    /// How much later than its field a flipped picture reaches the monitor.
    [[nodiscard]] int fields_of_latency() const { return fields_of_latency_; }
    /// With the output that is really shown.
    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] PointerFollower::Need pointer_need() const { return pointer_need_; }

private:
    struct Own {
        std::unique_ptr<OwnSurface> surface;
        std::unique_ptr<Canvas> canvas;
        Rect area;  ///< On the desktop; for a cover, in the window.
        bool has_quad_buffers = false;
    };
    enum class Place { desktop, window };

    [[nodiscard]] bool prefers_memory() const;
    Own open(Place place, const Rect& area, bool has_quad_buffers);
    void fit_overlays(std::list<Own>& overlays, const std::vector<Rect>& areas);
    void fit_cover(const Plan& plan);

    [[nodiscard]] bool has_quad_buffers(const std::vector<Monitor>& screens) const;
    [[nodiscard]] bool passes_through_compositor() const;
    void resolve_output(const std::vector<Monitor>& screens);
    void arrange_window(Plan plan);
    void arrange_screens(const std::vector<Monitor>& screens, const Annotations& annotations);
    void arrange_stream(Annotations annotations);
    void arrange_strips(bool with_code, Seconds age);
    void arrange_clocks(bool emitter_needs_one);

    ProgramWindow& window_;
    const WindowTraits traits_;
    Settings settings_;
    FrameShape shape_;
    Placement placement_;
    Placement main_placement_;
    std::shared_ptr<const Plan> window_plan_;
    bool presenter_draws_window_ = false;
    PointerFollower::Need pointer_need_ = PointerFollower::Need::none;
    int fields_of_latency_ = 0;
    std::optional<bool> can_keep_time_;
    std::optional<bool> can_share_memory_;

    std::unique_ptr<Canvas> in_window_;
    std::optional<Own> cover_;
    std::unique_ptr<Canvas> stream_;  ///< To the whole desktop.
    std::list<Own> screens_;
    std::list<Own> strips_;
    std::optional<Own> clock_window_;  ///< It is never shown, and only counts refreshes.
    Canvas* timekeeper_ = nullptr;
};

}  // namespace stereoshim
