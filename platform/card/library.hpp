#pragma once

#include <string>

#include "shim/control/request.hpp"

namespace stereoshim::card {

/// The settings live in the library inside this process, which we reach as `stereoshim ctl` does.
class Library {
public:
    /// Returns the reply. A refusal is kept as the complaint, and the reply is then empty.
    std::string ask(const control::Words& request);
    /// All or none, and with no notice in the window. False if they were refused.
    bool adjust(control::Words assignments);
    /// Call after a frame, because hotkeys and `ctl` change the settings too.
    void refresh();

    /// With `auto` resolved for the output and the gap.
    [[nodiscard]] const Settings& settings() const { return settings_; }
    /// Of the last request; empty if it succeeded.
    [[nodiscard]] const std::string& complaint() const { return complaint_; }

private:
    Settings settings_;
    std::string complaint_;
};

}  // namespace stereoshim::card
