#include "shim/control/saving.hpp"

#include <atomic>
#include <mutex>
#include <stdexcept>
#include <thread>

#include "shim/control/controller.hpp"
#include "shim/host/host_settings.hpp"
#include "shim/host/log.hpp"
#include "shim/present/recording.hpp"
#include "shim/present/view_set.hpp"
#include "shim/settings/save.hpp"
#include "shim/support/detached_thread.hpp"
#include "shim/support/files.hpp"
#include "shim/support/text.hpp"

namespace stereoshim::control {
namespace {

std::atomic<bool> is_saving_settings = false;
std::atomic<bool> is_saving_snapshot = false;

struct SettingsToSave {
    Settings values = *live_host_settings()->current();
    SettingSources sources = host_start().sources;
};

/// The test card stands for every program, so its settings belong at the top level.
SettingsToSave settings_to_save() {
    SettingsToSave kept;
    if (host_start().is_test_card) {
        kept.sources.program.clear();
        kept.values.source = stored_settings(kept.sources).values.source;
    }
    return kept;
}

/// PROGRAM-1.png, or the first number after that which is free.
std::filesystem::path next_free_path(const char* ending) {
    std::filesystem::path folder = live_host_settings()->current()->snapshot_folder;
    if (folder.empty()) folder = host_start().home_folder;
    if (folder.empty()) throw std::runtime_error("there is no folder for snapshots");
    const std::string program = host_start().program();
    for (int number = 1;; ++number) {
        std::filesystem::path path = folder / to_path(program + "-" + to_text(number) + ending);
        if (!exists(symlink_status(path))) return path;
    }
}

/// `write` returns the notice.
void write_in_background(std::atomic<bool>& is_busy, std::function<std::string()> write) {
    const auto finish = [](std::atomic<bool>* busy) { *busy = false; };
    is_busy = true;
    start_detached([busy = std::unique_ptr<std::atomic<bool>, decltype(finish)>(&is_busy),
                    write = std::move(write)]() mutable {
        try {
            std::string notice;
            try {
                notice = write();
            } catch (const std::runtime_error& error) {
                log_once(notice = error.what());
            }
            busy.reset();
            with_views([=](ViewSet& views) { views.announce(notice); });
        } catch (const std::exception& error) {
            log_once(error.what());
        }
    });
}

}  // namespace

std::filesystem::path save_live_settings() {
    static std::mutex one_at_a_time;
    const std::lock_guard lock(one_at_a_time);
    const auto [values, sources] = settings_to_save();
    return save_settings(values, sources);
}

std::string settings_to_keep() {
    const auto [values, sources] = settings_to_save();
    const ResolvedSettings stored = stored_settings(sources);
    const std::string file = printable(stored.main_file.string());
    const std::string lines = differences_as_toml(values, stored.values);
    if (lines.empty()) return "# Nothing is left to save.\n";
    return "# To keep these, set them at the top of " + file + "\n" + lines;
}

PairPixels await_snapshot(std::future<PairPixels> pixels) try {
    if (pixels.wait_for(Seconds(3.5)) == std::future_status::ready) return pixels.get();
    throw std::runtime_error("the program's driver does not answer");
} catch (const std::future_error&) {
    throw std::runtime_error("the program is closing its window");
}

// These ignore their key while they are busy, so that writes cannot pile up on a slow disk.

void save_settings_in_background() {
    if (!is_saving_settings)
        write_in_background(is_saving_settings,
                            [] { return "saved " + save_live_settings().string(); });
}

void save_snapshot_in_background(View& view) {
    if (is_saving_snapshot) return;
    const auto pixels = std::make_shared<std::future<PairPixels>>(view.feed().snapshot());
    write_in_background(is_saving_snapshot, [pixels] {
        const std::filesystem::path path = next_free_path(".png");
        await_snapshot(std::move(*pixels)).save(path, *live_host_settings()->current());
        return "saved " + path.string();
    });
}

void start_movie_in_background(View& view) {
    if (is_saving_snapshot) return;
    const auto pixels = std::make_shared<std::future<PairPixels>>(view.feed().snapshot());
    write_in_background(is_saving_snapshot, [pixels] {
        Settings settings = *live_host_settings()->current();
        settings.record = next_free_path(".mp4");
        Recording::of_host().start(settings, "", await_snapshot(std::move(*pixels)));
        return "recording " + settings.record.string();
    });
}

void await_background_writes() {
    const Instant deadline = after(Clock::now(), Seconds(5));
    while ((is_saving_settings || is_saving_snapshot) && Clock::now() < deadline)
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
}

}  // namespace stereoshim::control
