#include "shim/outputs/frame_tally.hpp"

#include <atomic>
#include <climits>
#include <fstream>

#include "shim/buffers/context.hpp"
#include "shim/capture/stereo_file.hpp"
#include "shim/host/process.hpp"
#include "shim/host/progress.hpp"
#include "shim/outputs/held_pair.hpp"
#include "shim/support/text.hpp"

namespace stereoshim {
namespace {

void report_progress(std::string_view event, const std::string& detail = "") {
    std::ofstream(std::filesystem::path(process::variable(progress::file_variable)), std::ios::app)
        << std::string(event) + printable(detail) + "\n";
}

void save_if_asked(const EyePair& pair) {
    const std::filesystem::path path = process::variable(progress::snapshot_variable);
    if (path.empty()) return;
    std::array<Bitmap, 2> eyes;
    work_in(pair.left->group(), [&](Workbench& bench) { eyes = read_eyes(bench, pair); });
    save_pair(path, eyes[left_eye].view(), eyes[right_eye].view());
}

}  // namespace

void tally(const EyePair& pair) {
    static const bool is_awaited = !process::variable(progress::file_variable).empty();
    if (!is_awaited || !pair.drawn_apart) return;
    static const int last =
        to_number(process::variable(progress::frames_variable), 1, INT_MAX).value_or(0);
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
