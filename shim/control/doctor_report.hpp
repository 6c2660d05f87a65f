#pragma once

#include <string>
#include <vector>

#include "shim/present/view.hpp"

namespace stereoshim::control {

/// What the machine offers, as a window that is flipping pages finds it.
struct DoctorReport {
    ViewStatus view;
    bool has_native_stereo = false;
    DesktopKind desktop;
    std::vector<Monitor> monitors;
};

/// On the presenter's thread.
DoctorReport examine(View& view);

/// The report of `stereoshim doctor`. It looks for emitters, which takes time.
std::string diagnose(const DoctorReport& found, const Devices& devices);

}  // namespace stereoshim::control
