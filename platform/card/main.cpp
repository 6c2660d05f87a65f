// The windows of `stereoshim calibrate` and `stereoshim doctor`.

#include <filesystem>
#include <fstream>
#include <iostream>

#include "platform/card/card.hpp"
#include "platform/card/self_test.hpp"
#include "shim/control/request.hpp"
#include "shim/host/process.hpp"
#include "shim/host/progress.hpp"

namespace stereoshim::card {
namespace {

/// The settings live in the library, which we reach as `stereoshim ctl` does.
void ask_library(const control::Words& request) try {
    const auto connection = channel::connect(process::id());
    if (!connection) throw std::runtime_error("the card cannot reach its settings");
    std::cout << control::ask(*connection, request);
} catch (const std::runtime_error& error) {
    std::cerr << "stereoshim: " << error.what() << '\n';
}

void press(int key) {
    switch (key) {
        case 's': return ask_library({"raise", "swap-eyes"});
        case arrow_left: return ask_library({"lower", "crosstalk"});
        case arrow_right: return ask_library({"raise", "crosstalk"});
        case arrow_down: return ask_library({"lower", "gap"});
        case arrow_up: return ask_library({"raise", "gap"});
        case 'e': return ask_library({"lower", "emitter-delay"});
        case 'l': return ask_library({"raise", "emitter-delay"});
        default: return;
    }
}

void calibrate() {
    const auto window = open_window("stereoshim calibrate", {2 * card_width, 2 * card_height});
    while (const std::optional<int> key = window->await_event()) {
        press(*key);
        draw_card(window->size());
        window->swap();
    }
    ask_library({"keep"});
}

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

}  // namespace
}  // namespace stereoshim::card

int main() try {
    using namespace stereoshim;
    const std::string verdict_file = process::variable(progress::verdict_variable);
    verdict_file.empty() ? card::calibrate() : card::assist_doctor(verdict_file);
} catch (const std::exception& error) {
    std::cerr << "stereoshim: " << error.what() << '\n';
    return 1;
}
