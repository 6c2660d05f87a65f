#include "shim/settings/mistakes.hpp"

#include "shim/settings/table.hpp"
#include "shim/settings/toml.hpp"
#include "shim/support/text.hpp"

namespace stereoshim {
namespace {

/// Less a comment, and any quotes, straight or as a word processor curls them.
std::string_view bare_value(std::string_view text) {
    text = trimmed(text.substr(0, text.find(" #")));
    for (const std::string_view mark :
         {";", ",", "\"", "'", "\u201c", "\u201d", "\u2018", "\u2019"}) {
        if (text.starts_with(mark)) text.remove_prefix(mark.size());
        if (text.ends_with(mark)) text.remove_suffix(mark.size());
    }
    return text;
}

}  // namespace

std::string explain_line(std::string_view line) {
    line = trimmed(line.starts_with("\xef\xbb\xbf") ? line.substr(3) : line);
    if (valid_utf8_length(line) < line.size() || line.find('\0') != std::string_view::npos)
        return "the file must be saved as UTF-8";
    const std::string cannot = "cannot understand " + in_quotes(line) + "; ";
    if (line.starts_with('['))
        return cannot + "write a heading as [program.pymol], and only once for each program";

    const std::string_view entry = line.substr(line.starts_with("--") ? 2 : 0);
    const std::size_t key_end = std::min(entry.find_first_of("=: \t"), entry.size());
    const Setting* setting = find_setting(entry.substr(0, key_end));
    if (!setting) return cannot + "a line is a setting such as output = \"rows\", or starts with #";

    const std::size_t value_start =
        std::min(entry.find_first_not_of("=: \t", key_end), entry.size());
    std::string_view value = bare_value(entry.substr(value_start));
    if (value.empty() && setting->is_switch()) value = "on";
    Settings meant;
    if (!setting->syntax.parse(meant, value)) return setting->complaint_about(value);
    return cannot + "write it as: " + setting->name + " = " + toml_value(*setting, meant);
}

}  // namespace stereoshim
