#include "shim/host/process.hpp"

#include "shim/settings/resolve.hpp"

namespace stereoshim::process {

std::string executable() {
    std::error_code unknown;
    return std::filesystem::read_symlink("/proc/self/exe", unknown);
}

std::filesystem::path default_settings_file() {
    std::filesystem::path folder = environment_variable("XDG_CONFIG_HOME");
    if (!folder.is_absolute()) {
        const std::filesystem::path home = environment_variable("HOME");
        if (home.empty()) return {};
        folder = home / ".config";
    }
    return folder / "stereoshim" / "config.toml";
}

}  // namespace stereoshim::process
