#include "shim/control/status.hpp"

#include <algorithm>

#include "shim/settings/table.hpp"
#include "shim/support/text.hpp"

namespace stereoshim::control {
namespace {

struct Entry {
    std::string name;
    std::string text;
    std::string json;
};

std::string json_of(Size size) {
    return "[" + to_text(size.width) + ", " + to_text(size.height) + "]";
}

Entry word(const std::string& name, const std::string& value) {
    return {name, printable(value), json_string(value)};
}

Entry figure(const std::string& name, const std::string& value, const char* unit = "") {
    return {name, value + unit, value};
}

Entry absent(const std::string& name, const char* reason) { return {name, reason, "null"}; }

std::vector<Entry> entries_of(const Status& status) {
    const ViewStatus& view = status.view;
    Settings shown = status.settings;
    shown.output = view.output;
    shown.composer = view.composer;
    const auto setting = [&](const char* name) {
        return word(name, find_setting(name)->syntax.print(shown));
    };

    std::vector<Entry> entries{figure("pid", to_text(status.process)),
                               word("program", status.program),
                               setting("source"),
                               setting("output"),
                               setting("composer"),
                               {"size", to_text(view.size), json_of(view.size)},
                               figure("frames", to_text(view.frames)),
                               figure("frame rate", to_fixed(view.frame_rate, 1), " Hz"),
                               view.clock.is_running()
                                   ? figure("field rate", to_fixed(view.clock.rate(), 2), " Hz")
                                   : absent("field rate", "not timed"),
                               figure("missed fields", to_text(view.missed_fields)),
                               absent("parallax", "nothing to measure")};
    if (const auto& range = status.parallax) {
        const std::string nearest = to_fixed(range->nearest, 2);
        const std::string farthest = to_fixed(range->farthest, 2);
        entries.back() = {"parallax", nearest + " to " + farthest + " % of the width",
                          R"({"nearest": )" + nearest + R"(, "farthest": )" + farthest + "}"};
    }
    if (view.report) {
        entries.push_back(figure("separation", to_fixed(view.report->separation, 2), " %"));
        entries.push_back(
            figure("convergence", to_text(static_cast<float>(view.report->convergence))));
    }
    if (!status.movie.empty()) entries.push_back(word("recording", status.movie.string()));
    std::vector<std::string> in_words;
    std::vector<std::string> in_json;
    for (const Size size : status.windows) {
        in_words.push_back(to_text(in_words.size() + 1) + ": " + to_text(size));
        in_json.push_back(json_of(size));
    }
    entries.push_back({"windows", joined(in_words, ", "), "[" + joined(in_json, ", ") + "]"});
    return entries;
}

}  // namespace

std::string as_text(const Status& status) {
    std::string text;
    for (const Entry& entry : entries_of(status)) text += labelled(entry.name, entry.text);
    return text;
}

std::string as_json(const Status& status) {
    std::vector<std::string> members;
    for (Entry& entry : entries_of(status)) {
        std::ranges::replace(entry.name, ' ', '_');
        members.push_back(json_string(entry.name) + ": " + entry.json);
    }
    std::vector<std::string> settings;
    for (const Setting& setting : setting_table()) {
        settings.push_back(json_string(setting.name) + ": " +
                           json_string(setting.syntax.print(status.settings)));
    }
    return "{" + joined(members, ", ") + R"(, "settings": {)" + joined(settings, ", ") + "}}\n";
}

}  // namespace stereoshim::control
