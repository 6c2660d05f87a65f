#pragma once

#include <memory>

#include "shim/host/progress.hpp"
#include "shim/settings/live_settings.hpp"
#include "shim/settings/resolve.hpp"

namespace stereoshim {

/// Read once, because the program may change its environment, even while our threads run.
struct HostStart {
    SettingSources sources;
    std::filesystem::path home_folder;
    progress::Order order;
    bool is_test_card = false;
    bool greets = false;
    std::filesystem::path first_frame_file;
    std::string search_path;
    std::string library_path;  ///< As the launcher had it.

    [[nodiscard]] std::string program() const;
};
const HostStart& host_start();

/// The settings that this process started with, read on first use.
const ResolvedSettings& resolved_host_settings();

inline const Settings& host_settings() { return resolved_host_settings().values; }

/// Whether a window that has the driver's own quad buffers can do without us.
bool leaves_native_alone();

/// The settings of this process, with all that the user has changed since it started.
const std::shared_ptr<LiveSettings>& live_host_settings();

}  // namespace stereoshim
