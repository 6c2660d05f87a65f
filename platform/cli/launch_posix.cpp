#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>

#include "platform/cli/launch.hpp"
#include "shim/host/process.hpp"
#include "shim/settings/resolve.hpp"
#include "shim/support/text.hpp"

namespace stereoshim::cli {
namespace {

void append_once(const char* variable, const std::string& item) {
    const std::string list = environment_variable(variable);
    if ((":" + list + ":").find(":" + item + ":") != std::string::npos) return;
    setenv(variable, (list.empty() ? item : list + ":" + item).c_str(), 1);
}

void preload_library() {
    const std::filesystem::path launcher = process::executable();
    const auto library = (launcher.parent_path() / STEREOSHIM_LIBRARY_FROM_BIN).lexically_normal();
    const std::string path = library.string();
    if (!exists(library)) {
        throw Failure(broken_installation, "the library " + path + " is missing; install again");
    }
    if (path.find_first_of(":;") != std::string::npos) {
        throw Failure(broken_installation,
                      "the loader cannot use " + path + "; move it to a path with no ':' or ';'");
    }
    if (path.find(' ') == std::string::npos) return append_once("LD_PRELOAD", path);
    // LD_PRELOAD splits at spaces, and the search path does not. The folder holds nothing else.
    append_once("LD_LIBRARY_PATH", library.parent_path());
    append_once("LD_PRELOAD", library.filename());
}

}  // namespace

void launch(std::vector<std::string> command, const std::map<std::string, std::string>& variables) {
    preload_library();
    for (const auto& [name, value] : variables) setenv(name.c_str(), value.c_str(), 1);

    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (std::string& argument : command) arguments.push_back(argument.data());
    arguments.push_back(nullptr);
    execvp(arguments[0], arguments.data());

    const int error = errno;
    throw Failure(
        error == ENOENT ? not_found : cannot_execute,
        "cannot run " + in_quotes(command[0]) + ": " + std::generic_category().message(error));
}

}  // namespace stereoshim::cli
