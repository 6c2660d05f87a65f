#include "shim/control/commands.hpp"

#include <array>
#include <stdexcept>

#include "shim/control/controller.hpp"
#include "shim/control/doctor_report.hpp"
#include "shim/control/saving.hpp"
#include "shim/control/status.hpp"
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
    with_views([=](ViewSet& views) { *seen = std::invoke(look, views.lead()); });
    return std::move(*seen);
}

PairPixels take_snapshot() {
    return await_snapshot(look_at_lead([](const View& view) { return view.feed().snapshot(); }));
}

std::optional<ParallaxRange> measure_parallax(const PairPixels& pair) {
    const Size size = pair.size();
    const auto found = optics::measure(pair.eyes()[left_eye], pair.eyes()[right_eye], whole(size));
    if (found.features == 0) return std::nullopt;
    return ParallaxRange{100.0 * found.nearest / size.width, 100.0 * found.farthest / size.width};
}

Status take_status() {
    // The reader takes its jobs in order, so the depth of this pair has then been measured too.
    const PairPixels pair = take_snapshot();
    Status status{process::id(),
                  host_start().program(),
                  *live_host_settings()->current(),
                  look_at_lead(&View::status),
                  {}};
    if (const auto& report = status.view.report) {
        status.parallax = {100 * report->nearest_parallax, 100 * report->farthest_parallax};
    } else {
        status.parallax = measure_parallax(pair);
    }
    return status;
}

/// `edit` returns the notice. If it throws, nothing changes.
template <class Edit>
void change_settings(ViewSet& views, Edit edit) {
    Settings settings = *views.settings().current();
    const std::string notice = edit(settings);
    views.settings().replace(std::move(settings));
    views.announce(notice);
}

void set(const Words& assignments) {
    with_views([=](ViewSet& views) {
        change_settings(views, [&](Settings& settings) {
            std::string notice = joined(assign(settings, assignments), ", ");
            std::ranges::replace(notice, '=', ' ');
            return notice;
        });
    });
}

void take_step(const std::string& name, bool up) {
    with_views([=](ViewSet& views) {
        change_settings(views, [&](Settings& settings) {
            return step(settings, name, up, views.lead().status());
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
    if (request == Words{"diagnose"}) return diagnose(look_at_lead(examine), system_devices());
    if (request == Words{"save"}) return "saved " + printable(save_live_settings().string()) + "\n";
    if (request == Words{"keep"}) return settings_to_keep();
    if (verb == "set" && !arguments.empty()) {
        set(arguments);
    } else if ((verb == "raise" || verb == "lower") && arguments.size() == 1) {
        take_step(arguments.front(), verb == "raise");
    } else if (verb == "snapshot" && arguments.size() == 1) {
        save_snapshot(arguments.front(), take_snapshot());
    } else {
        throw std::runtime_error("unknown request " + in_quotes(joined(request, " ")));
    }
    return "";
}

void press(Action action, ViewSet& views) noexcept try {
    if (action == Action::save) return save_settings_in_background();
    if (action == Action::snapshot) return save_snapshot_in_background(views.lead());
    change_settings(views, [&](Settings& settings) {
        return tune(settings, action, views.lead().status(), views.settings().at_start().output);
    });
} catch (const std::exception& error) {
    log_once(std::string("a hotkey did nothing: ") + error.what());
}

}  // namespace stereoshim::control
