#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "shim/settings/settings.hpp"

namespace stereoshim {

/// How the text of one setting maps to its member of Settings.
struct Syntax {
    std::string placeholder;  ///< Stands for the value in --help. Empty for a switch.
    std::string values;       ///< The valid values, in words.
    std::function<bool(Settings&, std::string_view)> parse;  ///< False, and no change, if invalid.
    std::function<std::string(const Settings&)> print;
    bool names_a_file =
        false;  ///< Or a port. A privileged program must not take those from its user.
};

/// One row of the table behind flags, variables, keys, --help and the reference page.
struct Setting {
    enum Changes { live, at_start };

    std::string name;
    Syntax syntax;
    std::string meaning;
    Changes changes = live;

    [[nodiscard]] bool is_switch() const { return syntax.placeholder.empty(); }
    [[nodiscard]] std::string flag() const { return "--" + name; }
    [[nodiscard]] std::string variable() const;
    [[nodiscard]] std::string complaint_about(std::string_view bad_value) const;
};

const std::vector<Setting>& setting_table();

/// Ignores letter case. Null if there is no such setting.
const Setting* find_setting(std::string_view name);

/// As in "output rows". The setting must exist.
std::string with_value(std::string_view name, const Settings& settings);

/// The names of all settings, for an error message.
std::string setting_names();

}  // namespace stereoshim
