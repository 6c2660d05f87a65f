#include <algorithm>
#include <locale>

#include "shim/support/text.hpp"

namespace stereoshim {

std::string to_fixed(double number, int decimals) {
    std::array<char, 400> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number,
                                       std::chars_format::fixed, decimals)
                             .ptr};
}

std::optional<bool> to_switch(std::string_view text) {
    const std::string word = lower_case(text);
    if (word == "on" || word == "true" || word == "yes" || word == "1") return true;
    if (word == "off" || word == "false" || word == "no" || word == "0") return false;
    return std::nullopt;
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lower;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view space = " \t\r\n";
    const auto first = text.find_first_not_of(space);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(space) - first + 1);
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
    std::string whole;
    for (const std::string& part : parts) {
        if (&part != parts.data()) whole += separator;
        whole += part;
    }
    return whole;
}

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> parts;
    for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
        end = text.find(separator);
        parts.emplace_back(trimmed(text.substr(0, end)));
    }
    return parts;
}

std::size_t valid_utf8_length(std::string_view text) {
    using Decoder = std::codecvt<char32_t, char8_t, std::mbstate_t>;
    const auto* start = reinterpret_cast<const char8_t*>(text.data());
    std::mbstate_t state{};
    return std::use_facet<Decoder>(std::locale::classic())
        .length(state, start, start + text.size(), text.size());
}

std::string printable(std::string_view text) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string safe;
    for (std::size_t at = 0, valid_until = 0; at < text.size(); ++at) {
        if (at >= valid_until) valid_until = at + valid_utf8_length(text.substr(at));
        const char letter = text[at];
        const auto code = static_cast<unsigned char>(letter);
        if (at < valid_until && code >= ' ' && code != 0x7f) {
            safe += letter;
        } else {
            safe += {'\\', 'x', digits[code / 16], digits[code % 16]};
        }
    }
    return safe;
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t longest = 200;
    return "'" + std::string(text.substr(0, longest)) + (text.size() > longest ? "...'" : "'");
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector table(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            table[i][j] = i == 0 || j == 0
                              ? i + j
                              : std::min({table[i - 1][j] + 1, table[i][j - 1] + 1,
                                          table[i - 1][j - 1] + (a[i - 1] != b[j - 1])});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                table[i][j] = std::min(table[i][j], table[i - 2][j - 2] + 1);
        }
    }
    return table.back().back();
}

std::string json_string(std::string_view text) {
    std::string json = "\"";
    for (const char letter : printable(text)) {
        if (letter == '"' || letter == '\\') json += '\\';
        json += letter;
    }
    return json + '"';
}

std::string labelled(const std::string& label, const std::string& value) {
    std::string line = label + ":";
    line.resize(std::max<std::size_t>(line.size() + 1, 16), ' ');
    return line + value + "\n";
}

}  // namespace stereoshim
