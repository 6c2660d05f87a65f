#include "shim/host/log.hpp"

#include <mutex>
#include <set>

#include "shim/host/host_settings.hpp"
#include "shim/host/process.hpp"
#include "shim/support/immortal.hpp"
#include "shim/support/text.hpp"

namespace stereoshim {

void log_once(const std::string& message) noexcept try {
    static const Immortal<std::mutex> mutex;
    static const Immortal<std::set<std::string>> written;
    if (const std::lock_guard lock(*mutex); !written->insert(message).second) return;

    const std::string line = "stereoshim: " + printable(message) + "\n";
    const std::filesystem::path file =
        host_settings().log.empty() ? process::default_log_file() : host_settings().log;
    if (file.empty() || file == log_to_stderr || !process::append(file, line))
        process::write_to_stderr(line);
} catch (const std::exception&) {
    return;  // Out of memory, with nowhere left to say so.
}

}  // namespace stereoshim
