#include "shim/control/commands.hpp"

#include <array>
#include <stdexcept>

#include "shim/control/controller.hpp"
#include "shim/control/keeping.hpp"
#include "shim/control/status.hpp"
#include "shim/control/survey.hpp"
#include "shim/control/tuning.hpp"
#include "shim/host/host_settings.hpp"
#include "shim/host/log.hpp"
#include "shim/host/process.hpp"
#include "shim/optics/disparity.hpp"
#include "shim/support/text.hpp"

namespace stereoshim::control {
namespace {

template <class Look>
auto look_at_lead(Look look) {
    const auto seen = std::make_shared<std::invoke_result_t<Look, View&>>();
    on_stage([=](Stage& stage) { *seen = std::invoke(look, stage.lead()); });
    return std::move(*seen);
}

std::optional<ParallaxRange> measure_parallax(const std::array<Bitmap, 2>& eyes) {
    const Size size = eyes[left_eye].size();
    const auto found = optics::measure(eyes[left_eye].view(), eyes[right_eye].view(), whole(size));
    if (found.features == 0) return std::nullopt;
    return ParallaxRange{100.0 * found.nearest / size.width, 100.0 * found.farthest / size.width};
}

Status take_status() {
    Status status{
        process::id(), host_start().program(), *live_settings(), look_at_lead(&View::status), {}};
    if (const auto& report = status.view.report) {
        status.parallax = {100 * report->nearest_parallax, 100 * report->farthest_parallax};
    } else {
        status.parallax = measure_parallax(look_at_lead(&View::snapshot));
    }
    return status;
}

/// `edit` returns the notice. If it throws, nothing changes.
template <class Edit>
void change_settings(Stage& stage, Edit edit) {
    Settings settings = *live_settings();
    const std::string notice = edit(settings);
    set_live_settings(std::move(settings));
    stage.announce(notice);
}

void set(const Words& assignments) {
    on_stage([=](Stage& stage) {
        change_settings(stage, [&](Settings& settings) {
            std::string notice = joined(assign(settings, assignments), ", ");
            std::ranges::replace(notice, '=', ' ');
            return notice;
        });
    });
}

void take_step(const std::string& name, bool up) {
    on_stage([=](Stage& stage) {
        change_settings(stage, [&](Settings& settings) {
            return step(settings, name, up, stage.lead().status());
        });
    });
}

}  // namespace

std::string execute(const Words& request) {
    const std::string& verb = request.front();
    const Words arguments(request.begin() + 1, request.end());
    if (request == Words{"name"}) return host_start().program();
    if (request == Words{"status"}) return as_text(take_status());
    if (request == Words{"status", "json"}) return as_json(take_status());
    if (request == Words{"survey"}) return diagnose(look_at_lead(survey_from), system_devices());
    if (request == Words{"save"}) return "saved " + printable(save_live_settings().string()) + "\n";
    if (request == Words{"keep"}) return settings_to_keep();
    if (verb == "set" && !arguments.empty()) {
        set(arguments);
    } else if ((verb == "raise" || verb == "lower") && arguments.size() == 1) {
        take_step(arguments.front(), verb == "raise");
    } else if (verb == "snapshot" && arguments.size() == 1) {
        save_snapshot(arguments.front(), look_at_lead(&View::snapshot));
    } else {
        throw std::runtime_error("unknown request " + in_quotes(joined(request, " ")));
    }
    return "";
}

void press(Action action, Stage& stage) noexcept try {
    if (action == Action::save) return save_settings_in_background();
    if (action == Action::snapshot) return save_snapshot_in_background(stage.lead());
    change_settings(stage, [&](Settings& settings) {
        return tune(settings, action, stage.lead().status(), host_settings().output);
    });
} catch (const std::exception& error) {
    log_once(std::string("a hotkey did nothing: ") + error.what());
}

}  // namespace stereoshim::control
