#include "shim/settings/whole_desktop.hpp"

#include <span>

#include "shim/settings/resolve.hpp"

namespace stereoshim::whole_desktop {
namespace {

constexpr std::array shared_names{"desktop", "output", "gap",    "crosstalk",
                                  "sync",    "screen", "viewer", "viewer-width"};

std::string line_for(const char* name, const Settings& settings) {
    return name + ("=" + find_setting(name)->syntax.print(settings)) + "\n";
}

std::string differing(std::span<const char* const> names, const Settings& before,
                      const Settings& now) {
    std::string lines;
    for (const char* name : names) {
        if (line_for(name, now) != line_for(name, before)) lines += line_for(name, now);
    }
    return lines;
}

}  // namespace

bool splits_monitor(Output output) {
    return output == Output::side_by_side || output == Output::cross_eyed ||
           output == Output::top_bottom || output == Output::above_below ||
           output == Output::frame_packing || output == Output::cardboard;
}

std::string shared_settings(const Settings& settings) {
    std::string lines;
    for (const char* name : shared_names) lines += line_for(name, settings);
    return lines;
}

std::string changes_to_shared_settings(const Settings& before, const Settings& now) {
    return differing(shared_names, before, now);
}

std::string settings_to_start_with(const Settings& settings) {
    return shared_settings(settings) + line_for("hotkeys", settings);
}

std::string settings_for_each_program(const Settings& settings) {
    return differing(std::array{"stereo", "swap-eyes", "shift"}, {}, settings);
}

void apply(std::string_view lines, Settings& settings) {
    for (const OtherDefault& each : parse_defaults(lines))
        each.setting->syntax.parse(settings, each.value);
}

}  // namespace stereoshim::whole_desktop
