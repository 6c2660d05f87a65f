#include "platform/cli/doctor.hpp"

#include <cctype>
#include <fstream>
#include <iostream>

#include "platform/cli/ctl.hpp"
#include "platform/cli/watch.hpp"
#include "shim/host/process.hpp"
#include "shim/host/progress.hpp"
#include "shim/support/text.hpp"

namespace stereoshim::cli {
namespace {

struct Findings {
    std::string verdict;  ///< On the known pair; empty if no window opened.
    std::string machine;
    std::vector<std::string> messages;  ///< The log, up to the verdict.
};

std::vector<std::string> lines_of(const std::filesystem::path& path) {
    std::vector<std::string> lines;
    std::ifstream file(path);
    for (std::string line; std::getline(file, line) && !file.eof();) lines.push_back(line);
    return lines;
}

/// The diagnosis says why not.
bool can_flip_pages(int process) try {
    ask_program(process, {"set", "output=page-flip"});
    return true;
} catch (const Failure&) {
    return false;
}

Findings examine_machine(Command card) {
    const ScratchFolder folder;
    for (const Setting& setting : setting_table())
        card.variables[setting.variable()] = setting.syntax.print({});
    card.variables["STEREOSHIM_OUTPUT"] = "side-by-side";
    card.variables["STEREOSHIM_LOG"] = (folder / "log").string();
    card.variables[progress::verdict_variable] = (folder / "verdict").string();
    Watch watch(std::move(card));
    const auto watch_for = [&](Seconds span, const auto& is_done) {
        const Instant deadline = after(Clock::now(), span);
        while (!watch.status && Clock::now() < deadline && !is_done()) watch.step();
    };

    watch_for(Seconds(20), [&] { return !lines_of(folder / "verdict").empty(); });
    Findings found{joined(lines_of(folder / "verdict"), ""), "", lines_of(folder / "log")};
    if (found.verdict.empty()) return found;
    if (watch.frames == 0) return found;
    try {
        if (can_flip_pages(watch.process))
            watch_for(Seconds(1.5), [] { return false; });  // The field clock must lock.
        found.machine = ask_program(watch.process, {"diagnose"});
    } catch (const std::runtime_error& error) {
        found.machine = labelled("machine", std::string("unknown: ") + error.what());
    }
    return found;
}

/// Only where it is no part of a longer word.
void replace_word(std::string& text, const std::string& word, const std::string& replacement) {
    const auto is_in_word = [&](std::size_t at) {
        return at < text.size() && std::isalnum(static_cast<unsigned char>(text[at]));
    };
    for (std::size_t at = 0; word.size() > 1 && (at = text.find(word, at)) != std::string::npos;) {
        const bool is_whole =
            !(is_in_word(at - 1) && is_in_word(at)) && !is_in_word(at + word.size());
        if (is_whole) text.replace(at, word.size(), replacement);
        at += is_whole ? replacement.size() : 1;
    }
}

std::string without_user(std::string text) {
    const std::filesystem::path home = (process::home_folder() / "").parent_path();
    replace_word(text, home.string(), "~");
    replace_word(text, home.filename().string(), "USER");
    for (const char* variable : {"USER", "LOGNAME", "USERNAME"})
        replace_word(text, process::variable(variable), "USER");
    return text;
}

std::string describe_installation(const ResolvedSettings& settings) {
    std::string text = labelled("stereoshim", STEREOSHIM_VERSION) +
                       labelled("system", printable(describe_system()));
    for (const char* name :
         {"XDG_CURRENT_DESKTOP", "XDG_SESSION_TYPE", "GALLIUM_DRIVER",
          "MESA_LOADER_DRIVER_OVERRIDE", "LIBGL_ALWAYS_SOFTWARE", "LD_PRELOAD"}) {
        if (const std::string value = process::variable(name); !value.empty())
            text += labelled("variable", name + ("=" + printable(value)));
    }
    for (const auto& [setting, origin] : settings.origins) {
        text += labelled(
            "setting", printable(with_value(setting->name, settings.values) + ", from " + origin));
    }
    for (const std::string& problem : settings.problems)
        text += labelled("problem", printable(problem));
    return text;
}

}  // namespace

int run_doctor(Command card, const CommandLine& line) {
    const Findings found = examine_machine(std::move(card));
    const bool is_wrong = found.verdict.empty() || found.verdict.starts_with("wrong");

    std::string text = line.report ? describe_installation(resolve_settings(line.sources)) : "";
    text += labelled("test picture", found.verdict.empty() ? "never shown" : found.verdict);
    if (is_wrong || line.report) {
        for (const std::string& message : found.messages) text += labelled("message", message);
    }
    text += found.machine;
    std::cout << (line.report ? without_user(text) : text) << std::flush;
    if (!found.verdict.empty()) return is_wrong ? failed : 0;
    throw Failure(failed,
                  "no stereo window opens here. On a machine with no display, try:  stereoshim run "
                  "--offscreen --snapshot pair.png -- PROGRAM");
}

}  // namespace stereoshim::cli
