#pragma once

#include <optional>
#include <string>
#include <vector>

#include <glm/vec2.hpp>

#include "shim/layout/plan.hpp"
#include "shim/present/desktop.hpp"
#include "shim/support/time.hpp"

/// From the settings to a plan for each surface. None of it talks to the display.
namespace stereoshim {

std::string missing_monitor(const std::string& name, const std::vector<Monitor>& monitors);
/// Why the sync code cannot go with the output; empty if it can.
std::string obstacle_to_code(const Settings& settings);

/// Why the whole desktop cannot be laid out, and what to use instead; empty if it can.
std::string obstacle_to_desktop(const DesktopKind& desktop);

/// The monitors that the output fills; none if it stays in the window. Logs what is amiss.
std::vector<Monitor> choose_screens(const Settings& settings, const std::vector<Monitor>& monitors,
                                    const Placement& window);

/// Logs why these settings, with `auto` resolved, will not do what the user hopes.
void warn_of_mismatches(const Settings& settings, const Placement& placement);

/// Whether the emitter has fields to signal.
bool drives_emitter(const Settings& settings);

/// What goes into a plan besides the settings.
struct Annotations {
    Size picture;  ///< Of each eye.
    std::optional<Size> unsqueezed{};

    std::string notice{};
    std::optional<glm::dvec2> pointer{};
    Seconds code_age{0};

    bool operator==(const Annotations&) const = default;
};

/// The output, without its sync code. `turn` says which of two-screens this is.
Plan plan_output(const Settings& settings, const Placement& placement, Eye turn,
                 const Annotations& annotations);

/// The output with its sync code, for a whole monitor. The picture keeps its proportions, and the
/// display its format while stereo is off.
Plan plan_screen(Settings settings, const Placement& placement, Eye turn, Annotations annotations);

/// The marks of the sync code that lie within this area of the monitor.
Plan plan_strip(const Rect& area, const Settings& settings, const Placement& placement,
                Seconds age);

/// The best that the program's own swap can show of the output, with nothing over it.
Plan plan_without_presenter(Settings settings, const Placement& placement,
                            const Annotations& annotations, bool has_quad_buffers);

/// The parts of the placement's monitor that the sync code covers.
std::vector<Rect> code_areas(const Settings& settings, const Placement& placement, Seconds age);

/// Adds the marks that lie within `area` of the monitor, which the plan's surface covers.
void add_code(Plan& plan, const Rect& area, const Settings& settings, const Placement& placement,
              Seconds age);

}  // namespace stereoshim
