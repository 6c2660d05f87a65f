#include <elf.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "platform/cli/child_posix.hpp"
#include "platform/cli/launch.hpp"
#include "shim/host/process.hpp"
#include "shim/support/text.hpp"

namespace stereoshim::cli {
namespace {

void append_once(const char* variable, const std::string& item) {
    const std::string list = process::variable(variable);
    if ((":" + list + ":").find(":" + item + ":") != std::string::npos) return;
    setenv(variable, (list.empty() ? item : list + ":" + item).c_str(), 1);
}

/// 32 or 64 for a binary, and 0 for anything else, such as a script.
int word_size_of(const std::filesystem::path& program) {
    std::array<char, EI_NIDENT> header{};
    std::ifstream(program, std::ios::binary).read(header.data(), header.size());
    if (!std::string_view(header.data(), header.size()).starts_with(ELFMAG)) return 0;
    return header[EI_CLASS] == ELFCLASS32 ? 32 : 64;
}

std::filesystem::path library_for(const std::filesystem::path& program) {
    const auto root = libraries_folder();
    const auto in = [&](const char* folder) { return root / folder / "libstereoshim-preload.so"; };
    const std::map<int, std::filesystem::path> libraries{{32, in("lib/i386-linux-gnu")},
                                                         {64, in("lib/x86_64-linux-gnu")}};
    // Each process's loader turns $LIB into the folder of its own word size.
    if (exists(libraries.at(32)) && exists(libraries.at(64))) return in("$LIB");

    int bits = word_size_of(program);
    if (bits == 0) bits = sizeof(void*) * CHAR_BIT;
    if (exists(libraries.at(bits))) return libraries.at(bits);
    throw Failure(broken_installation, "the library for " + std::to_string(bits) +
                                           "-bit programs is not installed as " +
                                           libraries.at(bits).string() + "; install the preset " +
                                           (bits == 32 ? "linux32" : "linux") + " there too");
}

void preload(const std::filesystem::path& library) {
    const std::string path = library.string();
    if (path.find_first_of(":;") != std::string::npos) {
        throw Failure(broken_installation,
                      "the loader cannot use " + path + "; move it to a path with no ':' or ';'");
    }
    if (path.find(' ') == std::string::npos) return append_once("LD_PRELOAD", path);
    // LD_PRELOAD splits at spaces, and the search path does not. The folder holds nothing else.
    append_once("LD_LIBRARY_PATH", library.parent_path());
    append_once("LD_PRELOAD", library.filename());
}

[[noreturn]] void become(Command command) {
    preload(library_for(find_program(command.words.front())));
    for (const auto& [name, value] : command.variables) setenv(name.c_str(), value.c_str(), 1);

    std::vector<char*> arguments;
    arguments.reserve(command.words.size() + 1);
    for (std::string& argument : command.words) arguments.push_back(argument.data());
    arguments.push_back(nullptr);
    execvp(arguments[0], arguments.data());

    const int error = errno;
    throw Failure(error == ENOENT ? not_found : cannot_execute,
                  "cannot run " + in_quotes(command.words[0]) + ": " +
                      std::generic_category().message(error));
}

}  // namespace

std::vector<std::string> arguments(int argc, char** argv) { return {argv + 1, argv + argc}; }

std::filesystem::path find_program(const std::string& command) {
    std::istringstream folders(command.find('/') == std::string::npos ? process::variable("PATH")
                                                                      : ".");
    for (std::string folder; std::getline(folders, folder, ':');) {
        auto file = std::filesystem::path(folder) / command;
        if (std::error_code error;
            is_regular_file(file, error) && access(file.c_str(), X_OK) == 0) {
            return file;
        }
    }
    return {};
}

std::string describe_system() {
    utsname kernel{};
    uname(&kernel);
    std::vector<std::string> parts{std::string(kernel.sysname) + " " + kernel.release,
                                   kernel.machine};
    constexpr std::string_view key = "PRETTY_NAME=";
    std::ifstream release("/etc/os-release");
    for (std::string line; std::getline(release, line);) {
        std::erase(line, '"');
        if (line.starts_with(key)) parts.insert(parts.begin(), line.substr(key.size()));
    }
    return joined(parts, ", ");
}

int launch(const Command& command) {
    if (!command.offscreen) become(command);
    const std::unique_ptr<Child> child = start_child(command);
    for (;;) {
        if (const auto status = child->wait(Seconds(3600))) return *status;
    }
}

std::unique_ptr<Child> start_child(const Command& command) {
    return supervise([&] { become(command); }, command.offscreen);
}

}  // namespace stereoshim::cli
