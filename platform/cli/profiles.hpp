#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "platform/cli/launch.hpp"
#include "shim/settings/resolve.hpp"

namespace stereoshim::cli {

/// What a known program needs to start in stereo. profiles.toml explains the parts.
struct Profile {
    std::string name;
    std::vector<OtherDefault> settings{};
    std::map<std::string, std::string> variables{};
    std::vector<std::string> arguments{};
    std::vector<std::string> unless_given{};

    /// The user's own variables and arguments come first.
    void add_to(Command& command) const;
};

/// `choice` is the setting's value. Throws Failure if it names no profile, or the file is damaged.
std::optional<Profile> find_profile(const std::string& choice, const std::string& program);

/// As lines of comment, for `stereoshim settings`.
std::string describe(const Profile& profile);

}  // namespace stereoshim::cli
