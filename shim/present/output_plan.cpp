#include "shim/present/output_plan.hpp"

#include <algorithm>

#include "shim/host/log.hpp"
#include "shim/layout/sprites.hpp"
#include "shim/layout/sync_codes.hpp"
#include "shim/settings/table.hpp"
#include "shim/settings/whole_desktop.hpp"
#include "shim/support/text.hpp"

namespace stereoshim {
namespace {

SyncTarget target_of(const Settings& settings, const Placement& placement, Seconds age) {
    Placement whole_monitor = placement;
    whole_monitor.window = whole(placement.monitor.size());
    return {placement.monitor.size(),
            placement.monitor_width_in_mm,
            settings.output,
            gap_for(settings, whole_monitor),
            settings.stereo,
            age,
            {settings.optical_left, settings.optical_top}};
}

/// Gives a still plan a layout for each field or buffer, so that they can differ.
void give_each_field_a_layout(Plan& plan, Output output) {
    if (plan.kind != Plan::Kind::still) return;
    const bool native = output == Output::native;
    plan.kind = native ? Plan::Kind::buffers : Plan::Kind::fields;
    plan.layouts.resize(native ? 2 : fields_in_a_cycle, Layout(plan.layouts.front()));
}

void merge_if_all_equal(Plan& plan) {
    if (std::ranges::count(plan.layouts, plan.layouts.front()) < std::ssize(plan.layouts)) return;
    plan.kind = Plan::Kind::still;
    plan.layouts.resize(1);
}

/// Empty where the picture fills its panes.
std::optional<Size> proportions_to_keep(const Settings& settings, const Placement& placement,
                                        const Annotations& annotations) {
    if (settings.source_aspect == SourceAspect::full) return annotations.picture;
    if (settings.output == Output::cardboard)
        return annotations.unsqueezed.value_or(annotations.picture);
    return annotations.unsqueezed == placement.window.size() ? std::nullopt
                                                             : annotations.unsqueezed;
}

void warn_of_frame_packing(const Placement& placement) {
    if (holds_frame_packing(placement.window.size())) return;
    log_once(holds_frame_packing(placement.monitor.size())
                 ? "frame-packing must fill the monitor; name the monitor with --screen"
                 : "frame-packing needs a video mode of 1920 x 2205 or 1280 x 1470, but the "
                   "monitor's mode is " +
                       to_text(placement.monitor.size()));
}

}  // namespace

std::string missing_monitor(const std::string& name, const std::vector<Monitor>& monitors) {
    return "there is no monitor " + in_quotes(name) + " for screen; the monitors are " +
           joined(describe(monitors), "; ");
}

std::string obstacle_to_code(const Settings& settings) {
    const char* outputs = outputs_needed_for(settings.sync, settings.output);
    if (!outputs) return "";
    return with_value("sync", settings) + " is not drawn with " + with_value("output", settings) +
           "; it needs " + outputs;
}

std::string obstacle_to_desktop(const DesktopKind& desktop) {
    const char* cause = desktop.is_wayland  ? "a Wayland desktop does not"
                        : desktop.is_remote ? "a remote X server does not"
                        : !desktop.lets_windows_be_read
                            ? "only X11 with the Composite extension can"
                            : nullptr;
    if (!cause) return "";
    return std::string("to lay out the whole desktop we must read other programs' windows, and ") +
           cause + " allow that. Turn desktop off, and run the program full screen or use --screen";
}

std::vector<Monitor> choose_screens(const Settings& settings, const std::vector<Monitor>& monitors,
                                    const Placement& window) {
    std::vector<Monitor> screens;
    for (const std::string& name : settings.screens) {
        if (const Monitor* monitor = find_monitor(monitors, name)) {
            screens.push_back(*monitor);
        } else {
            log_once(missing_monitor(name, monitors));
        }
    }
    if (settings.output == Output::two_screens && settings.screens.empty()) {
        const auto spare = std::ranges::find_if(monitors, [&](const Monitor& monitor) {
            return intersection(monitor.area, window.monitor).empty();
        });
        if (spare != monitors.end()) screens.push_back(*spare);
    }
    return screens;
}

void warn_of_mismatches(const Settings& settings, const Placement& placement) {
    if (const std::string obstacle = obstacle_to_code(settings); !obstacle.empty())
        log_once(obstacle);
    if (settings.stereo && settings.emitter != EmitterChoice() && !drives_emitter(settings)) {
        log_once(with_value("emitter", settings) + " rests with " + with_value("output", settings) +
                 "; it needs page-flip, native or rows");
    }
    if (settings.output == Output::frame_packing) warn_of_frame_packing(placement);
    const Output output = settings.output;
    const bool needs_true_rows = settings.sync != SyncCode::none || output == Output::above_below ||
                                 output == Output::frame_packing ||
                                 lay_out(settings, placement).weave;
    if (placement.monitor_is_transformed && needs_true_rows) {
        log_once(
            "the monitor is rotated, reflected or scaled, so its rows are not the desktop's, and "
            "the eyes may mix or trade places. Turn that off in the display settings");
    }
    if (placement.scaling_remedy && lay_out(settings, placement).weave) {
        log_once(std::string("the desktop scales this window, which mixes the rows and columns of "
                             "the two eyes. ") +
                 placement.scaling_remedy);
    }
}

bool drives_emitter(const Settings& settings) {
    const Output output = settings.output;
    return settings.stereo && settings.emitter != EmitterChoice() &&
           (output == Output::page_flip || output == Output::native || output == Output::rows);
}

Plan plan_output(const Settings& settings, const Placement& placement, Eye turn,
                 const Annotations& annotations) {
    const std::optional<Size> picture = proportions_to_keep(settings, placement, annotations);
    const auto annotated = [&](Eye eye) {
        Layout layout = lay_out(settings, placement, eye, picture);
        if (!annotations.notice.empty()) add_notice(layout, annotations.notice);
        if (annotations.pointer) add_pointer(layout, *annotations.pointer);
        return layout;
    };
    if (settings.output == Output::anaglyph && settings.stereo) {
        Settings plain = settings;
        plain.stereo = false;
        return {Plan::Kind::still,
                {annotated(turn)},
                plan_output(plain, placement, turn, annotations).layouts.front()};
    }
    if (settings.output != Output::page_flip && settings.output != Output::native) {
        return {Plan::Kind::still, {annotated(turn)}};
    }
    Plan plan{Plan::Kind::still, {annotated(left_eye)}};
    give_each_field_a_layout(plan, settings.output);
    for (std::size_t field = 1; field < plan.layouts.size(); field += 2)
        plan.layouts[field] = annotated(right_eye);
    merge_if_all_equal(plan);
    return plan;
}

Plan plan_screen(Settings settings, const Placement& placement, Eye turn, Annotations annotations) {
    const bool doubles_left_eye =
        !settings.stereo &&
        (whole_desktop::splits_monitor(settings.output) || settings.output == Output::two_screens);
    if (doubles_left_eye) {
        settings.stereo = true;
        settings.shift = settings.crosstalk = 0;
    }
    if (!annotations.unsqueezed) annotations.unsqueezed = annotations.picture;
    Plan plan = plan_output(settings, placement, turn, annotations);
    if (doubles_left_eye) {
        for (Pane& pane : plan.layouts.front().panes) pane.eye = left_eye;
    }
    add_code(plan, placement.window, settings, placement, annotations.code_age);
    return plan;
}

Plan plan_strip(const Rect& area, const Settings& settings, const Placement& placement,
                Seconds age) {
    Plan plan{Plan::Kind::still, {Layout()}};
    plan.layouts.front().size = area.size();
    add_code(plan, area, settings, placement, age);
    return plan;
}

Plan plan_without_presenter(Settings settings, const Placement& placement,
                            const Annotations& annotations, bool has_quad_buffers) {
    if (settings.prefers_native())
        settings.output = has_quad_buffers ? Output::native : Output::anaglyph;
    if (settings.output == Output::page_flip || settings.output == Output::two_screens)
        settings.stereo = false;
    return plan_output(settings, placement, left_eye, annotations);
}

std::vector<Rect> code_areas(const Settings& settings, const Placement& placement, Seconds age) {
    return areas_of(sync_marks(settings.sync, target_of(settings, placement, age), 0));
}

void add_code(Plan& plan, const Rect& area, const Settings& settings, const Placement& placement,
              Seconds age) {
    if (settings.sync == SyncCode::none) return;
    give_each_field_a_layout(plan, settings.output);
    const SyncTarget target = target_of(settings, placement, age);
    for (Field field = 0; field < std::ssize(plan.layouts); ++field) {
        for (const Fill& mark : sync_marks(settings.sync, target, field)) {
            if (!area.contains(mark.area)) continue;
            plan.layouts[field].fills.push_back({mark.area.moved(-area.x, -area.y), mark.color});
        }
    }
    merge_if_all_equal(plan);
    if (plan.for_equal_eyes) plan.for_equal_eyes->fills = plan.layouts.front().fills;
}

}  // namespace stereoshim
