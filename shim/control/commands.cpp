#include "shim/control/commands.hpp"

#include <array>
#include <climits>
#include <stdexcept>

#include "shim/capture/movie_file.hpp"
#include "shim/control/controller.hpp"
#include "shim/control/doctor_report.hpp"
#include "shim/control/feasibility.hpp"
#include "shim/control/saving.hpp"
#include "shim/control/status.hpp"
#include "shim/control/tuning.hpp"
#include "shim/host/host_settings.hpp"
#include "shim/host/log.hpp"
#include "shim/host/process.hpp"
#include "shim/optics/disparity.hpp"
#include "shim/present/recording.hpp"
#include "shim/settings/table.hpp"
#include "shim/support/files.hpp"
#include "shim/support/text.hpp"

namespace stereoshim::control {
namespace {

/// A stereo window's number, counted from 1 over all displays. Empty for the largest.
using WindowChoice = std::optional<int>;

std::vector<Size> list_windows() {
    const auto sizes = std::make_shared<std::vector<Size>>();
    with_each_display([=](ViewSet& views) {
        for (const View* view : views.shown()) sizes->push_back(view->status().size);
    });
    return *sizes;
}

template <class Look>
auto look_at(WindowChoice window, Look look) {
    struct Search {
        int windows = 0;
        std::optional<std::invoke_result_t<Look, View&>> seen;
    };
    const auto search = std::make_shared<Search>();
    with_each_display([=](ViewSet& views) {
        for (View* view : views.shown()) {
            const bool is_it = window ? ++search->windows == window : !search->seen;
            if (is_it) search->seen = std::invoke(look, window ? *view : views.lead());
        }
    });
    if (search->seen) return std::move(*search->seen);
    throw std::runtime_error(search->windows == 0
                                 ? "the program has not shown a frame yet"
                                 : "there is no window " + to_text(*window) + "; the program has " +
                                       to_text(search->windows));
}

PairPixels take_snapshot(WindowChoice window) {
    return await_snapshot(look_at(window, [](const View& view) { return view.feed().snapshot(); }));
}

std::optional<ParallaxRange> measure_parallax(const PairPixels& pair) {
    const Size size = pair.size();
    const auto found = optics::measure(pair.eyes()[left_eye], pair.eyes()[right_eye], whole(size));
    if (found.matches.empty()) return std::nullopt;
    return ParallaxRange{100.0 * found.nearest / size.width, 100.0 * found.farthest / size.width};
}

Status take_status(WindowChoice window) {
    // The reader takes its jobs in order, so the depth of this pair has then been measured too.
    const PairPixels pair = take_snapshot(window);
    Status status{process::id(),
                  host_start().program(),
                  *live_host_settings()->current(),
                  look_at(window, &View::status),
                  {},
                  list_windows(),
                  Recording::of_host().file()};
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

/// The settings as they are in effect, a NAME=VALUE on each line.
std::string list_settings() {
    Settings settings = *live_host_settings()->current();
    const ViewStatus status = look_at({}, &View::status);
    if (settings.output == Output::automatic) settings.output = status.output;
    if (!settings.gap) settings.gap = status.gap;
    std::string lines;
    for (const Setting& setting : setting_table())
        lines += setting.name + "=" + printable(setting.syntax.print(settings)) + "\n";
    return lines;
}

void set(const Words& assignments, bool announces) {
    with_views([=](ViewSet& views) {
        change_settings(views, [&](Settings& settings) {
            const Words assigned = assign(settings, assignments);
            for (const std::string& each : assigned)
                require_effect(split(each, '=').front(), settings, views);
            std::string notice = joined(assigned, ", ");
            std::ranges::replace(notice, '=', ' ');
            return announces ? notice : "";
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

/// The file's name may be followed by settings for it alone.
Settings settings_for_file(const Words& arguments) {
    Settings settings = *live_host_settings()->current();
    assign(settings, {arguments.begin() + 1, arguments.end()});
    return settings;
}

void start_movie(const Words& arguments, WindowChoice window) {
    Settings settings = settings_for_file(arguments);
    settings.record = to_path(arguments.front());
    const auto feed = look_at(window, [](View& view) { return view.feed().shared_from_this(); });
    Recording::of_host().start(settings, stamp_of(settings.record), take_snapshot(window),
                               window ? feed : nullptr);
    with_views([=](ViewSet& views) { views.announce("recording " + settings.record.string()); });
}

std::string stop_movie() {
    const std::shared_ptr<Movie> movie = Recording::of_host().stop();
    if (!movie) throw std::runtime_error("the program is not recording");
    const std::optional<Movie::Outcome> outcome = movie->await_outcome(Seconds(7));
    if (!outcome) return "ffmpeg is still finishing the movie\n";
    if (!outcome->has_succeeded) throw std::runtime_error(outcome->message);
    return printable(outcome->message) + "\n";
}

void start_or_stop_movie(ViewSet& views) {
    if (Recording::of_host().file().empty()) return start_movie_in_background(views.lead());
    Recording::of_host().stop();
}

}  // namespace

std::string execute(Words request) {
    WindowChoice window;
    if (request.size() > 2 && request.front() == "window") {
        window = to_number(request[1], 1, INT_MAX).value_or(0);
        request.erase(request.begin(), request.begin() + 2);
    }
    const std::string& verb = request.front();
    const Words arguments(request.begin() + 1, request.end());
    if (request == Words{"name"}) return host_start().program();
    if (request == Words{"status"}) return as_text(take_status(window));
    if (request == Words{"status", "json"}) return as_json(take_status(window));
    if (request == Words{"diagnose"}) return diagnose(look_at(window, examine), system_devices());
    if (request == Words{"save"}) return "saved " + printable(save_live_settings().string()) + "\n";
    if (request == Words{"record", "stop"}) return stop_movie();
    if (request == Words{"keep"}) return settings_to_keep();
    if (request == Words{"settings"}) return list_settings();
    if ((verb == "set" || verb == "adjust") && !arguments.empty()) {
        set(arguments, verb == "set");
    } else if ((verb == "raise" || verb == "lower") && arguments.size() == 1) {
        take_step(arguments.front(), verb == "raise");
    } else if (verb == "snapshot" && !arguments.empty()) {
        take_snapshot(window).save(to_path(arguments.front()), settings_for_file(arguments));
    } else if (verb == "record" && !arguments.empty()) {
        start_movie(arguments, window);
    } else {
        throw std::runtime_error("unknown request " + in_quotes(joined(request, " ")));
    }
    return "";
}

void press(Action action, ViewSet& views) noexcept try {
    if (action == Action::save) return save_settings_in_background();
    if (action == Action::help) {
        const std::string keys = joined(explain(views.settings().current()->hotkeys), "\n");
        return views.announce(views.notice() == keys ? "" : keys, Seconds(20));
    }
    if (action == Action::snapshot) return save_snapshot_in_background(views.lead());
    if (action == Action::record) return start_or_stop_movie(views);
    change_settings(views, [&](Settings& settings) {
        return tune(settings, action, views.lead().status(), views.settings().at_start().output);
    });
} catch (const std::exception& error) {
    log_once(std::string("a hotkey did nothing: ") + error.what());
}

}  // namespace stereoshim::control
