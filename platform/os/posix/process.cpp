#include "shim/host/process.hpp"

#include <cstdlib>
#include <tuple>

#include <sys/auxv.h>
#include <unistd.h>

namespace stereoshim::process {

bool is_privileged() { return getauxval(AT_SECURE) != 0; }

std::string variable(const std::string& name) {
    return is_privileged() ? "" : untrusted_variable(name);
}

std::string untrusted_variable(const std::string& name) {
    const char* value = std::getenv(name.c_str());
    return value ? value : "";
}

std::filesystem::path executable() {
    std::error_code unknown;
    return std::filesystem::read_symlink("/proc/self/exe", unknown);
}

int id() { return getpid(); }

bool is_running(int process) {
    const std::filesystem::path folder = "/proc/" + std::to_string(process);
    std::error_code error;
    std::ignore = read_symlink(folder / "exe", error);
    // A process may have lost only its main thread.
    return error != std::errc::no_such_file_or_directory ||
           std::distance(std::filesystem::directory_iterator(folder / "task", error), {}) > 1;
}

std::filesystem::path home_folder() { return variable("HOME"); }

std::filesystem::path default_settings_file() {
    std::filesystem::path folder = variable("XDG_CONFIG_HOME");
    if (!folder.is_absolute()) {
        if (home_folder().empty()) return {};
        folder = home_folder() / ".config";
    }
    return folder / "stereoshim" / "config.toml";
}

std::filesystem::path settings_file_beside(const std::filesystem::path& /*executable*/) {
    return {};
}

std::filesystem::path default_log_file() { return {}; }

}  // namespace stereoshim::process
