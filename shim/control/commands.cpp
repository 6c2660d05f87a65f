#include "shim/control/commands.hpp"

#include <array>
#include <mutex>
#include <stdexcept>
#include <thread>

#include "shim/capture/stereo_file.hpp"
#include "shim/control/controller.hpp"
#include "shim/control/status.hpp"
#include "shim/control/survey.hpp"
#include "shim/control/tuning.hpp"
#include "shim/host/host_settings.hpp"
#include "shim/host/log.hpp"
#include "shim/host/process.hpp"
#include "shim/optics/disparity.hpp"
#include "shim/settings/file.hpp"
#include "shim/settings/save.hpp"
#include "shim/support/text.hpp"

namespace stereoshim::control {
namespace {

template <class Look>
auto look_at_lead(Look look) {
    const auto seen = std::make_shared<std::invoke_result_t<Look, View&>>();
    on_stage([=](Stage& stage) { *seen = std::invoke(look, stage.lead()); });
    return std::move(*seen);
}

std::string this_program() { return program_name(host_setting_sources().program); }

std::optional<ParallaxRange> measure_parallax(const std::array<Bitmap, 2>& eyes) {
    const Size size = eyes[left_eye].size();
    const auto found = optics::measure(eyes[left_eye].view(), eyes[right_eye].view(), whole(size));
    if (found.features == 0) return std::nullopt;
    return ParallaxRange{100.0 * found.nearest / size.width, 100.0 * found.farthest / size.width};
}

Status take_status() {
    Status status{process::id(), this_program(), *live_settings(), look_at_lead(&View::status), {}};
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

std::string settings_to_keep() {
    const std::string lines = as_toml(*live_settings());
    if (lines.empty()) return "# All settings are at their defaults.\n";
    std::filesystem::path file = resolved_host_settings().main_file;
    if (file.empty()) file = host_setting_sources().default_file;
    return "# To keep these, put them at the top of " + printable(file.string()) + "\n" + lines;
}

void save_snapshot(const std::filesystem::path& path, const std::array<Bitmap, 2>& eyes) {
    save_pair(path, eyes[left_eye].view(), eyes[right_eye].view());
}

/// PROGRAM-1.png, or the first number after that which is free.
std::filesystem::path next_snapshot_path() {
    std::filesystem::path folder = live_settings()->snapshot_folder;
    if (folder.empty()) folder = process::home_folder();
    for (int number = 1;; ++number) {
        std::filesystem::path path = folder / (this_program() + "-" + to_text(number) + ".png");
        if (!exists(symlink_status(path))) return path;
    }
}

std::filesystem::path save_live_settings() {
    return save_settings(*live_settings(), host_setting_sources());
}

/// A slow disk must not stop the picture, so `write` gets a thread. It returns the file.
void write_in_background(std::function<std::filesystem::path()> write) {
    std::thread([write = std::move(write)] {
        try {
            std::string notice;
            try {
                static std::mutex one_at_a_time;
                const std::lock_guard lock(one_at_a_time);
                notice = "saved " + write().string();
            } catch (const std::runtime_error& error) {
                log_once(notice = error.what());
            }
            on_stage([=](Stage& stage) { stage.announce(notice); });
        } catch (const std::exception& error) {
            log_once(error.what());
        }
    }).detach();
}

}  // namespace

std::string execute(const Words& request) {
    const std::string& verb = request.front();
    const Words arguments(request.begin() + 1, request.end());
    if (request == Words{"name"}) return this_program();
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
    if (action == Action::save) return write_in_background(save_live_settings);
    if (action == Action::snapshot) {
        return write_in_background([eyes = stage.lead().snapshot()] {
            std::filesystem::path path = next_snapshot_path();
            save_snapshot(path, eyes);
            return path;
        });
    }
    change_settings(stage, [&](Settings& settings) {
        return tune(settings, action, stage.lead().status(), host_settings().output);
    });
} catch (const std::exception& error) {
    log_once(std::string("a hotkey did nothing: ") + error.what());
}

}  // namespace stereoshim::control
