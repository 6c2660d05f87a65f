#include "shim/control/feasibility.hpp"

#include <stdexcept>

#include "shim/settings/table.hpp"
#include "shim/support/text.hpp"

namespace stereoshim::control {
namespace {

std::string obstacle_on_display(const std::string& name, const Settings& settings, View& view) {
    if (name == "screen") {
        const std::vector<Monitor> monitors = view.window().monitors();
        for (const std::string& screen : settings.screens) {
            if (!find_monitor(monitors, screen)) return missing_monitor(screen, monitors);
        }
    }
    if (name == "desktop" && settings.desktop)
        return obstacle_to_desktop(view.window().desktop_kind());
    if (name == "output") return view.obstacle_to_output(settings);
    Settings shown = settings;
    if (shown.output == Output::automatic) shown.output = view.status().output;
    return name == "sync" ? obstacle_to_code(shown) : "";
}

std::string obstacle_to(const std::string& name, const Settings& settings, ViewSet& views) {
    if (!settings.has_own_camera() && ((name == "separation" && settings.separation) ||
                                       (name == "convergence" && settings.convergence)))
        return name +
               " needs the source rerender or reproject; here the program draws its own eyes";

    std::error_code missing;
    if (const auto& folder = settings.snapshot_folder;
        name == "snapshot-folder" && !folder.empty() && !is_directory(folder, missing))
        return "there is no folder " + in_quotes(folder.string());
    if (const auto& file = settings.emitter_firmware;
        name == "emitter-firmware" && !file.empty() && !is_regular_file(file, missing))
        return "there is no file " + in_quotes(file.string());
    return views.shown().empty() ? "" : obstacle_on_display(name, settings, views.lead());
}

}  // namespace

void require_effect(const std::string& name, const Settings& settings, ViewSet& views) {
    const std::string obstacle = obstacle_to(name, settings, views);
    if (!obstacle.empty()) throw std::runtime_error("nothing was changed, because " + obstacle);
}

}  // namespace stereoshim::control
