#include "shim/host/host_settings.hpp"

#include "shim/host/process.hpp"
#include "shim/support/immortal.hpp"

namespace stereoshim {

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

}  // namespace stereoshim
