// stereoshim-recorder MEMORY
// Makes one movie of a pair stream. The library starts it, and it outlives a program that crashes.

#include <iostream>
#include <thread>

#include "platform/recorder/encoder.hpp"
#include "platform/recorder/frame_pump.hpp"
#include "shim/capture/movie_file.hpp"
#include "shim/host/helper.hpp"
#include "shim/host/process.hpp"
#include "shim/host/progress.hpp"
#include "shim/support/files.hpp"
#include "shim/support/text.hpp"

namespace stereoshim::recorder {
namespace {

/// Returns what went wrong; empty if nothing did.
std::string record(MovieLink& link, const MovieOrder& order) {
    const std::filesystem::path& file = order.settings.record;
    try {
        if (const FileClaim claim(file); claim && stamp_of(file) == order.replaces) {
            pump_frames(link, order);
        } else {
            return "another process has taken the movie " + file.string();
        }
        put_index_first(order.settings);
        return "";
    } catch (const std::exception& error) {
        const std::string stamp = stamp_of(file);
        if (std::error_code missing; stamp.empty()) remove(file, missing);
        const bool has_frames = !stamp.empty() && stamp != order.replaces;
        return "the movie " + file.string() +
               (has_frames ? " is cut short: " : " was not recorded: ") + error.what();
    }
}

int run(MovieLink link) {
    MovieOrder order = link.order();
    if (order.earlier_recorder) {
        while (process::is_running(order.earlier_recorder))
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        order.replaces = stamp_of(order.settings.record);
    }
    const std::string failure = record(link, order);
    link.conclude(failure);
    if (failure.empty()) return 0;
    if (!order.progress_file.empty()) {
        process::append(order.progress_file,
                        std::string(progress::no_movie) + printable(failure) + "\n");
    } else if (!process::is_running(link.program())) {
        process::write_to_stderr("stereoshim: " + printable(failure) + "\n");
    }
    return 1;
}

}  // namespace
}  // namespace stereoshim::recorder

int main(int argc, char** argv) try {
    using namespace stereoshim;
    if (argc != 2) throw std::runtime_error("start it with: stereoshim --record FILE PROGRAM");
    return recorder::run(MovieLink(helper::join_starter(argv[1])));
} catch (const std::exception& error) {
    std::cerr << "stereoshim: the recorder has ended: " << error.what() << '\n';
    return 1;
}
