#include "shim/host/host_settings.hpp"

#include <climits>
#include <mutex>

#include "shim/host/helper.hpp"
#include "shim/host/process.hpp"
#include "shim/settings/file.hpp"
#include "shim/support/files.hpp"
#include "shim/support/immortal.hpp"
#include "shim/support/text.hpp"

namespace stereoshim {
namespace {

SettingSources read_sources() {
    std::map<std::string, std::string> variables{
        {config_variable, process::variable(config_variable)}};
    for (const Setting& setting : setting_table()) {
        const auto read =
            setting.syntax.names_a_file ? process::variable : process::untrusted_variable;
        variables[setting.variable()] = read(setting.variable());
    }
    SettingSources sources;
    sources.variable = [variables](const std::string& name) { return variables.at(name); };
    sources.defaults = parse_defaults(process::variable(defaults_variable));
    sources.file_beside = process::settings_file_beside(process::executable());
    sources.default_file = process::default_settings_file();
    sources.program = process::variable(program_variable);
    if (sources.program.empty()) sources.program = process::executable().string();
    return sources;
}

progress::Order read_order() {
    const std::string stamp = process::variable(progress::movie_stamp_variable);
    return {to_path(process::variable(progress::file_variable)),
            to_number(process::variable(progress::frames_variable), 1, INT_MAX).value_or(0),
            to_path(process::variable(progress::snapshot_variable)),
            !process::variable(progress::every_frame_variable).empty(),
            stamp.empty() ? std::nullopt : std::optional(stamp.substr(1))};
}

}  // namespace

std::string HostStart::program() const { return program_name(sources.program); }

const HostStart& host_start() {
    static const Immortal<HostStart> start(
        HostStart{read_sources(), process::home_folder(), read_order(),
                  !process::variable(progress::card_variable).empty(),
                  !process::variable(progress::greeting_variable).empty(),
                  to_path(process::variable(progress::first_frame_variable)),
                  process::variable("PATH"), process::variable(helper::library_path_variable)});
    return *start;
}

const ResolvedSettings& resolved_host_settings() {
    static const Immortal<ResolvedSettings> resolved(resolve_settings(host_start().sources));
    return *resolved;
}

bool leaves_native_alone() {
    const Settings& settings = host_settings();
    return settings.prefers_native() && settings.expects_quad_buffers() && settings.stereo &&
           !settings.swap_eyes && settings.shift == 0 && settings.crosstalk == 0 &&
           settings.sync == SyncCode::none && settings.emitter == EmitterChoice() &&
           settings.screens.empty() && settings.record.empty() && host_start().order.file.empty() &&
           !host_start().is_test_card;
}

const std::shared_ptr<LiveSettings>& live_host_settings() {
    static const Immortal<std::shared_ptr<LiveSettings>> live(
        std::make_shared<LiveSettings>(host_settings()));
    return *live;
}

}  // namespace stereoshim
