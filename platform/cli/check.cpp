#include "platform/cli/check.hpp"

#include <algorithm>
#include <iostream>
#include <map>

#include "platform/cli/launch.hpp"
#include "shim/capture/pair_loading.hpp"
#include "shim/host/process.hpp"
#include "shim/support/files.hpp"
#include "shim/support/text.hpp"
#include "shim/verdict/evidence.hpp"

namespace stereoshim::cli {
namespace {

enum class Outcome { good, faulty, unreadable };  // These are the exit statuses.

struct FileReport {
    std::string file;
    Outcome outcome = Outcome::good;
    std::string summary{};  ///< The parallax of a good pair, or why a file cannot be read.
    Size size{};
    std::optional<std::pair<int, int>> parallax{};
    std::vector<std::string> kinds{};  ///< Of each fault.
    std::vector<verdict::Finding> faults{};
    std::optional<verdict::Evidence> evidence{};
};

void judge(verdict::Inspection& inspection, const verdict::ParallaxRange& range,
           FileReport& report) {
    const auto note = [&](const char* kind, const verdict::Finding& finding) {
        if (finding.holds) return;
        report.outcome = Outcome::faulty;
        report.kinds.emplace_back(kind);
        report.faults.push_back(finding);
    };
    report.size = inspection.size();
    note("equal-eyes", inspection.eyes_differ());
    note("different-scenes", inspection.shows_one_scene());
    const optics::Disparity& found = inspection.disparity();
    const verdict::Finding parallax = inspection.has_parallax_within(range);
    if (found.matches.empty()) {
        if (report.faults.empty()) note("nothing-to-measure", parallax);
        return;
    }
    report.parallax = {found.nearest, found.farthest};
    report.summary = parallax.words;
    note("vertical-parallax", inspection.has_no_vertical_parallax());
    note("too-much-parallax", parallax);
}

/// In the folder that the matchers use. Files of one name from several folders are numbered.
std::filesystem::path evidence_name(const std::filesystem::path& file,
                                    std::map<std::string, int>& uses) {
    const std::string chosen = process::variable("STEREOSHIM_FAILURES");
    const std::filesystem::path folder = to_path(chosen.empty() ? "stereoshim-failures" : chosen);
    std::error_code told_by_saving;
    create_directories(folder, told_by_saving);
    const std::string stem = file.stem().string();
    const int use = ++uses[lower_case(stem)];
    return folder / to_path(use == 1 ? stem : stem + "-" + to_text(use));
}

FileReport check_file(const std::string& file, const verdict::ParallaxRange& range,
                      std::map<std::string, int>& names_in_use) {
    FileReport report{file};
    try {
        const StereoPicture picture = load_pair(to_path(file));
        verdict::Inspection inspection(picture.views());
        judge(inspection, range, report);
        if (report.outcome == Outcome::faulty)
            report.evidence = save_evidence(evidence_name(to_path(file), names_in_use), inspection,
                                            report.faults);
    } catch (const std::exception& error) {
        complain(error.what());
        // A fault stands even if its pictures cannot be saved.
        if (report.outcome == Outcome::good) report = {file, Outcome::unreadable, error.what()};
    }
    return report;
}

void print_in_words(const FileReport& report) {
    const std::string start = printable(report.file) + ": ";
    if (report.outcome == Outcome::good)
        std::cout << start << "good stereo; " << report.summary << '\n';
    for (const verdict::Finding& fault : report.faults) std::cout << start << fault.words << '\n';
    if (const auto& saved = report.evidence) {
        std::cout << start << "see " << printable(saved->marked.string()) << " and "
                  << printable(saved->parallax.string()) << '\n';
    }
    std::cout.flush();
}

std::string json_object(const std::vector<std::pair<std::string, std::string>>& members) {
    std::vector<std::string> parts;
    parts.reserve(members.size());
    for (const auto& [name, value] : members) parts.push_back(json_string(name) + ": " + value);
    return "{" + joined(parts, ", ") + "}";
}

std::string json_of(const std::string& kind, const verdict::Finding& fault) {
    const auto [x, y, width, height] = fault.place;
    const std::string place =
        json_object({{"eye", json_string(fault.eye == left_eye ? "left" : "right")},
                     {"x", to_text(x)},
                     {"y", to_text(y)},
                     {"width", to_text(width)},
                     {"height", to_text(height)}});
    return json_object({{"kind", json_string(kind)},
                        {"message", json_string(fault.words)},
                        {"place", fault.place.empty() ? "null" : place}});
}

std::string json_of(const FileReport& report) {
    const std::pair file("file", json_string(report.file));
    const std::pair status("status", to_text(static_cast<int>(report.outcome)));
    if (report.outcome == Outcome::unreadable)
        return json_object({file, status, {"error", json_string(report.summary)}});

    const auto percent = [&](int pixels) {
        return to_fixed(100.0 * pixels / report.size.width, 2);
    };
    std::vector<std::string> faults(report.faults.size());
    std::ranges::transform(
        report.kinds, report.faults, faults.begin(),
        [](const auto& kind, const auto& fault) { return json_of(kind, fault); });
    const auto& saved = report.evidence;
    return json_object(
        {file,
         status,
         {"width", to_text(report.size.width)},
         {"height", to_text(report.size.height)},
         {"parallax", report.parallax
                          ? json_object({{"nearest", percent(report.parallax->first)},
                                         {"farthest", percent(report.parallax->second)}})
                          : "null"},
         {"faults", "[" + joined(faults, ", ") + "]"},
         {"pictures", saved ? json_object({{"marked", json_string(saved->marked.string())},
                                           {"parallax", json_string(saved->parallax.string())}})
                            : "null"}});
}

}  // namespace

int check_files(const CheckOrder& order) {
    Outcome worst = Outcome::good;
    std::vector<std::string> json;
    std::map<std::string, int> names_in_use;
    for (const std::string& file : order.files) {
        const FileReport report = check_file(file, order.range, names_in_use);
        worst = std::max(worst, report.outcome);
        order.as_json ? json.push_back(json_of(report)) : print_in_words(report);
    }
    if (order.as_json) std::cout << "[" << joined(json, ",\n ") << "]\n";
    return static_cast<int>(worst);
}

}  // namespace stereoshim::cli
