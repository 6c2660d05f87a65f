#include "shim/host/host_settings.hpp"

#include <mutex>

#include "shim/host/process.hpp"
#include "shim/support/immortal.hpp"

namespace stereoshim {
namespace {

struct LiveSettings {
    std::mutex mutex;
    std::shared_ptr<const Settings> values = std::make_shared<Settings>(host_settings());
};

LiveSettings& live() {
    static const Immortal<LiveSettings> settings;
    return *settings;
}

}  // namespace

const ResolvedSettings& resolved_host_settings() {
    static const Immortal<ResolvedSettings> resolved([] {
        SettingSources sources;
        sources.variable = process::variable;
        sources.file_beside = process::settings_file_beside(process::executable());
        sources.default_file = process::default_settings_file();
        sources.program = process::variable(program_variable);
        if (sources.program.empty()) sources.program = process::executable().string();
        return resolve_settings(sources);
    }());
    return *resolved;
}

std::shared_ptr<const Settings> live_settings() {
    const std::lock_guard lock(live().mutex);
    return live().values;
}

void set_live_settings(Settings settings) {
    const std::lock_guard lock(live().mutex);
    live().values = std::make_shared<Settings>(std::move(settings));
}

}  // namespace stereoshim
