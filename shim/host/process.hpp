#pragma once

#include <filesystem>
#include <string>

/// What the core needs to know of the process that it is in. Each platform defines these.
namespace stereoshim::process {

/// In UTF-8. Empty if it is not set.
std::string variable(const std::string& name);

int id();
/// False too for one that has ended and has not been waited for.
bool is_running(int process);

std::filesystem::path executable();

std::filesystem::path home_folder();

/// stereoshim/config.toml in the user's configuration folder; empty if there is no such folder.
std::filesystem::path default_settings_file();

/// The settings file that travels with a program; empty where that is not the custom.
std::filesystem::path settings_file_beside(const std::filesystem::path& executable);

/// Empty for stderr.
std::filesystem::path default_log_file();

/// Whether it has rights that its user lacks, as a setuid or setgid program does. variable() is
/// then always empty, and this is the only way to a variable.
bool is_privileged();
std::string untrusted_variable(const std::string& name);

/// These never wait, raise no signal, and leave the program's stdio alone. The file is opened for
/// each text, because the program may close or count its descriptors. False if it was not written.
bool append(const std::filesystem::path& path, std::string_view text);
void write_to_stderr(std::string_view text);

}  // namespace stereoshim::process
