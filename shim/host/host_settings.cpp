#include "shim/host/host_settings.hpp"

#include "shim/host/process.hpp"
#include "shim/support/immortal.hpp"

namespace stereoshim {

const ResolvedSettings& resolved_host_settings() {
    static const Immortal<ResolvedSettings> resolved([] {
        SettingSources sources;
        sources.default_file = process::default_settings_file();
        sources.program = environment_variable(program_variable);
        if (sources.program.empty()) sources.program = process::executable();
        return resolve_settings(sources);
    }());
    return *resolved;
}

}  // namespace stereoshim
