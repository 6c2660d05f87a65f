#include "shim/control/tuning.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "shim/host/advice.hpp"
#include "shim/settings/table.hpp"
#include "shim/support/text.hpp"

namespace stereoshim::control {
namespace {

constexpr double percent_step = 0.25;

/// Moves to the next whole multiple of the step. Past the setting's range, it stays.
std::string nudge(Settings& settings, const char* name, double value, double step) {
    const double decimals = std::clamp(2 - std::floor(std::log10(std::abs(step))), 0.0, 40.0);
    const double next = std::round(value / step + 1) * step + 0.0;
    const Syntax& syntax = find_setting(name)->syntax;
    if (!syntax.parse(settings, to_fixed(next, static_cast<int>(decimals))))
        syntax.parse(settings, to_text(next));
    return with_value(name, settings);
}

/// A power of ten, or its half or fifth, so that the values stay short.
double round_step(double step) {
    const double power = std::pow(10, std::floor(std::log10(step)));
    return power * (step < 2 * power ? 1 : step < 5 * power ? 2 : 5);
}

Output output_after(Output output, Output shown, Output first) {
    if (output == Output::automatic && shown == Output::anaglyph) output = shown;
    const auto needs_no_set_up = [](Output each) {
        return (each >= Output::anaglyph && each <= Output::page_flip) || each == Output::cardboard;
    };
    do {
        output = output == Output::right ? Output::automatic
                                         : static_cast<Output>(static_cast<int>(output) + 1);
    } while (!needs_no_set_up(output) && output != first);
    return output;
}

std::string tune_camera(Settings& settings, Action action,
                        const std::optional<StereoReport>& report) {
    if (!settings.has_own_camera() || (!report && advice::has_had_programs_stereo()))
        return "the program sets its depth itself";
    if (!report) return "there is no scene yet";
    if (action == Action::separation_down || action == Action::separation_up) {
        return nudge(settings, "separation", settings.separation.value_or(report->separation),
                     action == Action::separation_up ? percent_step : -percent_step);
    }
    if (report->convergence == 0 && report->depth_range == 0)
        return "the scene's distances are unknown; try shift";
    const double distance = settings.convergence.value_or(report->convergence);
    const double step = round_step(std::max(
        report->depth_range > 0 ? report->depth_range / 10 : std::abs(distance) / 20, 1e-30));
    return nudge(settings, "convergence", distance,
                 action == Action::convergence_up ? step : -step);
}

}  // namespace

std::string tune(Settings& settings, Action action, const ViewStatus& shown, Output first_output) {
    switch (action) {
        case Action::stereo:
            settings.stereo = !settings.stereo;
            return with_value("stereo", settings);
        case Action::swap_eyes:
            settings.swap_eyes = !settings.swap_eyes;
            return with_value("swap-eyes", settings);
        case Action::shift_down: return nudge(settings, "shift", settings.shift, -percent_step);
        case Action::shift_up: return nudge(settings, "shift", settings.shift, percent_step);
        case Action::gap_down: return nudge(settings, "gap", settings.gap.value_or(shown.gap), -1);
        case Action::gap_up: return nudge(settings, "gap", settings.gap.value_or(shown.gap), 1);
        case Action::next_output:
            settings.output = output_after(settings.output, shown.output, first_output);
            return with_value("output", settings);
        default: return tune_camera(settings, action, shown.report);
    }
}

std::string step(Settings& settings, std::string_view name, bool up, const ViewStatus& shown) {
    const double sign = up ? 1 : -1;
    if (name == "crosstalk") return nudge(settings, "crosstalk", settings.crosstalk, sign * 0.01);
    if (name == "emitter-delay")
        return nudge(settings, "emitter-delay", settings.emitter_delay, sign * 250);
    if (name == "gap") return tune(settings, up ? Action::gap_up : Action::gap_down, shown, {});
    if (name == "swap-eyes") return tune(settings, Action::swap_eyes, shown, {});
    throw std::runtime_error(in_quotes(name) + " has no steps");
}

}  // namespace stereoshim::control
