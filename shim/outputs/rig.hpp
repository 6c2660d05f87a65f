#pragma once

#include <list>
#include <memory>
#include <optional>
#include <vector>

#include "shim/outputs/pointer_follower.hpp"
#include "shim/outputs/staging.hpp"

namespace stereoshim {

/// All the surfaces that show one window's pairs: the window or quad buffers over it, whole
/// monitors, and strips for a sync code. It opens and closes them as the settings ask.
class Rig {
public:
    /// Both must outlast it.
    Rig(ProgramWindow& window, HeldPair& held) : window_(window), held_(held), own_(window, held) {}

    /// Only the rig that `leads` takes monitors and draws the sync code. With no placement, the
    /// window cannot be seen.
    void arrange(const Settings& wanted, const std::optional<Placement>& placement, bool leads,
                 const Dressing& dressing);

    void note_window_exposed() { own_.note_exposed(); }
    /// Looks for what has happened to the other surfaces, and reads all refreshes.
    void catch_up();

    /// The window's own comes first.
    [[nodiscard]] const std::vector<Canvas*>& canvases() const { return canvases_; }
    /// The first that shows the output, and where it is.
    [[nodiscard]] Canvas& main() const { return *main_; }
    [[nodiscard]] const Placement& main_placement() const { return main_placement_; }

    /// With the output that is really shown.
    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] PointerFollower::Need pointer_need() const { return pointer_need_; }

private:
    /// A surface of our own.
    struct Extra {
        Extra(std::unique_ptr<Surface> opened, HeldPair& held, const Rect& area = {})
            : surface(std::move(opened)), canvas(*surface, held), area(area) {
            surface->reveal();
        }

        std::unique_ptr<Surface> surface;
        Canvas canvas;
        Rect area;  ///< On the desktop.
    };

    void resolve_output(const std::vector<Monitor>& screens);
    bool driver_has_stereo(bool on_screens);
    void fit_overlays(std::list<Extra>& overlays, const std::vector<Rect>& areas);
    Plan plan_for(const Placement& placement, Eye turn, const Dressing& dressing);
    void arrange_window(const Placement& placement, bool shows_output, const Dressing& dressing,
                        bool with_code);
    void arrange_screens(const std::vector<Monitor>& screens, const Dressing& dressing);
    void arrange_strips(bool with_code, Seconds age);
    void list_canvases(bool main_keeps_time);

    ProgramWindow& window_;
    HeldPair& held_;
    Settings settings_;
    Canvas own_;
    std::optional<Extra> cover_;
    std::list<Extra> screens_;
    std::list<Extra> strips_;
    std::vector<Canvas*> canvases_{&own_};
    Canvas* main_ = &own_;
    Placement main_placement_;
    PointerFollower::Need pointer_need_ = PointerFollower::Need::none;
    std::optional<bool> can_cover_;
    std::optional<bool> can_overlay_in_stereo_;
    std::optional<bool> can_keep_time_;
};

}  // namespace stereoshim
