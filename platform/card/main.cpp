// The windows of `stereoshim setup`, `calibrate`, `doctor` and `view`, and the launcher's dialog.

#include <filesystem>
#include <fstream>
#include <iostream>

#include "platform/card/gui.hpp"
#include "platform/card/self_test.hpp"
#include "platform/card/setup.hpp"
#include "platform/card/viewer.hpp"
#include "shim/host/process.hpp"
#include "shim/host/progress.hpp"
#include "shim/host/tool.hpp"
#include "shim/support/files.hpp"

namespace stereoshim::card {
namespace {

void assist_doctor(const std::filesystem::path& verdict_file) {
    const auto window = open_window("stereoshim doctor", {160, 40});
    if (!window->await_event()) return;
    const std::string verdict = try_known_pair(*window);
    std::ofstream(verdict_file) << verdict << '\n';
    do {  // It is black while the doctor flips its pages.
        glDrawBuffer(GL_BACK);
        glClear(GL_COLOR_BUFFER_BIT);
        window->swap();
    } while (window->await_event());
}

void show_message(const std::string& message) {
    constexpr Size page{760, 420};
    const auto window = open_window("stereoshim", page, Eyes::one);
    Gui gui(*window, page);
    bool is_done = false;
    for (std::optional<Event> event; !is_done && (event = window->await_event());) {
        gui.show(*event, [&] {
            gui.text("The program could not be started", {30, 24, 700, 0}, Font::heading,
                     Align::left);
            gui.text(message, {30, 80, 700, 0}, Font::text, Align::left);
            is_done |= gui.button("Close", {570, 356, 160, 44});
        });
    }
}

}  // namespace
}  // namespace stereoshim::card

int main(int argc, char** argv) try {
    using namespace stereoshim;
    const std::vector<std::string> words = tool::arguments(argc, argv);
    const std::string job = words.empty() ? "" : words.front();
    if (job == "--view" && words.size() > 2)
        return card::view_pictures({words.begin() + 2, words.end()}, words[1]);
    if (job == "--message" && words.size() > 1) {
        card::show_message(words[1]);
    } else if (const std::string file = process::variable(progress::verdict_variable);
               !file.empty()) {
        card::assist_doctor(to_path(file));
    } else {
        card::run_setup(job == "--setup" ? card::Start::with_questions : card::Start::with_trials);
    }
} catch (const std::exception& error) {
    std::cerr << "stereoshim: " << error.what() << '\n';
    return 1;
}
