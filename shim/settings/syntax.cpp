#include "shim/settings/syntax.hpp"

#include <array>
#include <map>

#include "shim/settings/movie_container.hpp"
#include "shim/support/files.hpp"

namespace stereoshim::syntax {

Syntax on_or_off(bool Settings::*member) {
    return of(member, "", "off, on", to_switch, [](bool on) { return on ? "on" : "off"; });
}

Syntax path(std::filesystem::path Settings::*member, const char* placeholder,
            const std::vector<std::string>& words) {
    return of(
        member, placeholder, joined(words, ", ") + ", or the name of a " + lower_case(placeholder),
        [=](std::string_view text) -> std::optional<std::filesystem::path> {
            const std::string word = lower_case(text);
            if (std::ranges::count(words, word)) return word == words.front() ? "" : word;
            // Absolute, so that it means the same after the program changes its folder.
            std::error_code error;
            const auto absolute = std::filesystem::absolute(with_home_folder(text), error);
            return error ? std::nullopt : std::optional(absolute);
        },
        [=](const std::filesystem::path& value) {
            return value.empty() ? words.front() : value.string();
        });
}

Syntax still_output(const std::vector<std::string>& names) {
    std::map<std::string, std::optional<Output>> outputs{{"pair", std::nullopt}};
    std::string values = "pair";
    for (std::size_t index = 0; index < names.size(); ++index) {
        const auto output = static_cast<Output>(index);
        if (output == Output::automatic || !is_still(output)) continue;
        outputs[names[index]] = output;
        values += ", " + names[index];
    }
    return of(
        &Settings::save_as, "NAME", values,
        [=](std::string_view text) -> std::optional<std::optional<Output>> {
            const auto found = outputs.find(lower_case(text));
            if (found == outputs.end()) return std::nullopt;
            return std::make_optional(found->second);
        },
        [=](std::optional<Output> output) {
            return output ? names.at(static_cast<std::size_t>(*output)) : "pair";
        });
}

Syntax movie_file() {
    Syntax syntax = path(&Settings::record, "FILE", {"none"});
    syntax.values += " that ends in .mp4, .mkv or .webm";
    syntax.parse = [any_path = syntax.parse](Settings& settings, std::string_view text) {
        return (lower_case(text) == "none" || container_of(to_path(text))) &&
               any_path(settings, text);
    };
    return syntax;
}

Syntax profile() {
    return of(
        &Settings::profile, "PROFILE", "none, auto, or the name of a profile",
        [](std::string_view text) {
            const std::string name = lower_case(text);
            const bool is_name =
                !name.empty() && name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") ==
                                     std::string::npos;
            return is_name ? std::optional(name) : std::nullopt;
        },
        [](const std::string& name) { return name; });
}

Syntax emitter() {
    // In the order of the kinds. A colon is followed by a port.
    static constexpr std::array<std::string_view, 4> names{"none", "3d-vision",
                                                           "serial:", "open3doled:"};
    return of(
        &Settings::emitter, "NAME", "none, 3d-vision, serial:PORT, open3doled:PORT",
        [](std::string_view text) -> std::optional<EmitterChoice> {
            const std::size_t colon = text.find(':');
            const std::size_t length = colon == std::string_view::npos ? text.size() : colon + 1;
            const auto* name = std::ranges::find(names, lower_case(text.substr(0, length)));
            const std::string port(trimmed(text.substr(length)));
            if (name == names.end() || (name->ends_with(':') && port.empty())) return std::nullopt;
            return EmitterChoice{static_cast<EmitterChoice::Kind>(name - names.begin()), port};
        },
        [](const EmitterChoice& choice) {
            return std::string(names.at(static_cast<std::size_t>(choice.kind))) + choice.port;
        });
}

Syntax monitors() {
    using Names = std::vector<std::string>;
    return of(
        &Settings::screens, "MONITOR", "none, or one or two monitors such as HDMI-1 or 0,1",
        [](std::string_view text) -> std::optional<Names> {
            if (lower_case(text) == "none") return Names();
            const Names names = split(text, ',');
            if (names.size() > 2 || std::ranges::count(names, "")) return std::nullopt;
            return names;
        },
        [](const Names& names) { return names.empty() ? "none" : joined(names, ","); });
}

}  // namespace stereoshim::syntax
