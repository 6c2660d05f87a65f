#include "shim/outputs/frame_tally.hpp"

#include <atomic>
#include <fstream>

#include "shim/buffers/context.hpp"
#include "shim/capture/stereo_file.hpp"
#include "shim/host/host_settings.hpp"
#include "shim/host/process.hpp"
#include "shim/host/progress.hpp"
#include "shim/outputs/held_pair.hpp"
#include "shim/support/text.hpp"

namespace stereoshim {
namespace {

void report_progress(std::string_view event, const std::string& detail = "") {
    std::ofstream(host_start().order.file, std::ios::app)
        << std::string(event) + printable(detail) + "\n";
}

void save_if_asked(const EyePair& pair) {
    const std::filesystem::path& path = host_start().order.snapshot;
    if (path.empty()) return;
    std::array<Bitmap, 2> eyes;
    work_in(pair.left->group(), [&](Workbench& bench) { eyes = read_eyes(bench, pair); });
    save_pair(path, eyes[left_eye].view(), eyes[right_eye].view());
}

}  // namespace

void tally(const EyePair& pair) {
    if (host_start().order.file.empty() || !pair.drawn_apart) return;
    const int last = host_start().order.frames;
    static std::atomic<std::int64_t> frames = 0;
    const std::int64_t number = ++frames;
    if (number == 1 || number <= last) report_progress(progress::frame, to_text(process::id()));
    if (number != last) return;
    try {
        save_if_asked(pair);
        report_progress(progress::done);
    } catch (const std::exception& error) {
        report_progress(progress::failed, error.what());
    }
}

}  // namespace stereoshim
