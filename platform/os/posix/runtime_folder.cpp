#include "platform/os/posix/runtime_folder.hpp"

#include <fcntl.h>

#include <stdexcept>

#include "shim/host/process.hpp"
#include "shim/support/text.hpp"

namespace stereoshim::posix {

namespace fs = std::filesystem;

std::vector<fs::path> runtime_folders() {
    std::vector<fs::path> folders{process::variable(runtime_folder_variable),
                                  fs::path(process::variable("XDG_RUNTIME_DIR")) / "stereoshim",
                                  "/tmp/stereoshim-" + to_text(geteuid())};
    std::erase_if(folders, [](const fs::path& folder) { return !folder.is_absolute(); });
    return folders;
}

Descriptor open_private(const fs::path& folder) {
    Descriptor opened(open(folder.c_str(), O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
    struct stat found {};
    const bool is_private = fstat(opened.get(), &found) == 0 && found.st_uid == geteuid() &&
                            !(found.st_mode & (S_IRWXG | S_IRWXO));
    return is_private ? std::move(opened) : Descriptor();
}

fs::path make_runtime_folder() {
    for (const fs::path& folder : runtime_folders()) {
        mkdir(folder.c_str(), S_IRWXU);
        if (open_private(folder)) return folder;
    }
    throw std::runtime_error(runtime_folders().back().string() +
                             " is not a folder of yours alone; set XDG_RUNTIME_DIR to one");
}

}  // namespace stereoshim::posix
