#include "platform/cli/preload_list.hpp"

#include <elf.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstdlib>
#include <fstream>

#include "platform/cli/launch.hpp"
#include "platform/os/posix/runtime_folder.hpp"
#include "shim/host/process.hpp"
#include "shim/support/text.hpp"

namespace stereoshim::cli {
namespace {

namespace fs = std::filesystem;

/// That of the launcher for anything but a binary, such as a script.
int word_size_of(const fs::path& program) {
    std::array<char, EI_NIDENT> header{};
    std::ifstream(program, std::ios::binary).read(header.data(), header.size());
    if (!std::string_view(header.data(), header.size()).starts_with(ELFMAG))
        return sizeof(void*) * CHAR_BIT;
    return header[EI_CLASS] == ELFCLASS32 ? 32 : 64;
}

/// Within the folder of libraries. Each process's loader fills in $PLATFORM for itself.
fs::path library_for(const fs::path& program) {
    const auto in = [](const char* folder) {
        return fs::path(folder) / "libstereoshim-preload.so";
    };
    const auto has = [](const fs::path& library) { return exists(libraries_folder() / library); };
    const std::map<int, fs::path> libraries{{32, in("lib/i386-linux-gnu")},
                                            {64, in("lib/x86_64-linux-gnu")}};
    if (has(libraries.at(32)) && has(libraries.at(64))) return in("both-sizes/$PLATFORM");

    const int bits = word_size_of(program);
    if (has(libraries.at(bits))) return bits == 64 ? in("only-64/$PLATFORM") : libraries.at(bits);
    throw Failure(broken_installation,
                  "the library for " + to_text(bits) + "-bit programs is not installed as " +
                      (libraries_folder() / libraries.at(bits)).string() + "; install the preset " +
                      (bits == 32 ? "linux32" : "linux") + " there too");
}

/// LD_PRELOAD splits at these, so a folder that has one goes by a link.
fs::path without_separators(const fs::path& folder) try {
    const auto is_plain = [](const fs::path& path) {
        return path.native().find_first_of(" :") == std::string::npos;
    };
    if (is_plain(folder)) return folder;
    fs::path link = posix::make_runtime_folder() / ("libraries-" + to_text(hash_value(folder)));
    if (!is_plain(link)) throw std::runtime_error("nor " + link.string());
    std::error_code exists_already;
    create_directory_symlink(folder, link, exists_already);
    if (read_symlink(link) != folder) throw std::runtime_error(link.string() + " is in the way");
    return link;
} catch (const std::runtime_error& error) {
    throw Failure(broken_installation, "the loader cannot use " + folder.string() + " (" +
                                           error.what() +
                                           "); move it to a path with no ' ' or ':'");
}

}  // namespace

void preload_for(const fs::path& program) {
    const std::string library = without_separators(libraries_folder()) / library_for(program);
    std::string before = process::variable("LD_PRELOAD");
    std::ranges::replace(before, ' ', ':');
    std::vector<std::string> list = split(before, ':');
    std::erase_if(list, [&](const std::string& each) { return each.empty() || each == library; });
    // Overlays such as MangoHud call the driver directly, so we come first. Only a sanitizer must.
    const auto is_sanitizer = [](const std::string& each) {
        return each.find("san.so") != std::string::npos ||
               each.find("clang_rt") != std::string::npos;
    };
    list.insert(std::ranges::find_if_not(list, is_sanitizer), library);
    setenv("LD_PRELOAD", joined(list, ":").c_str(), 1);
}

}  // namespace stereoshim::cli
