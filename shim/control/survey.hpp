#pragma once

#include <string>
#include <vector>

#include "shim/outputs/view.hpp"

namespace stereoshim::control {

/// What the machine offers, as a window that is flipping pages finds it.
struct Survey {
    ViewStatus view;
    bool has_native_stereo = false;
    bool is_composited = false;
    std::vector<Monitor> monitors;
};

/// On the presenter's thread.
Survey survey_from(View& view);

/// The report of `stereoshim doctor`. It looks for emitters, which takes time.
std::string diagnose(const Survey& survey, const Devices& devices);

}  // namespace stereoshim::control
