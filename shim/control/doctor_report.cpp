#include "shim/control/doctor_report.hpp"

#include <stdexcept>

#include "shim/present/output_plan.hpp"
#include "shim/present/usb_port.hpp"
#include "shim/support/text.hpp"

namespace stereoshim::control {
namespace {

std::string timings_in_words(const std::optional<VideoMode>& mode) {
    if (!mode) return "no timings";
    return to_fixed(mode->refresh_rate, 2) + " Hz, " + to_text(mode->visible_rows) + " of " +
           to_text(mode->total_rows) + " rows visible";
}

std::string vblank_in_words(const ViewStatus& view) {
    if (view.refresh_source.empty()) return "none, so page-flip cannot work";
    if (!view.clock.is_locked()) return view.refresh_source + ", too slow or unsteady to follow";
    return view.refresh_source + ", " + to_fixed(view.clock.rate(), 2) + " Hz, jitter " +
           to_fixed(view.clock.jitter().count() * 1e3, 3) + " ms";
}

std::string desktop_in_words(const DesktopKind& desktop) {
    if (desktop.is_wayland) {
        return "Wayland; only X11 programs get stereo, page-flip cannot work, and rows, columns "
               "and checkerboard need a scale of 100%";
    }
    if (!desktop.is_remote) return "local";
    return "remote; each picture crosses the network, which is too unsteady for page-flip, and "
           "compression may spoil rows, columns and checkerboard";
}

std::string advise(const DoctorReport& found, bool has_emitter) {
    const auto advice = [](const std::string& equipment, const std::string& flags) {
        return "\nWith " + equipment + ", try:\n  stereoshim " + flags + "-- PROGRAM\n";
    };
    if (found.has_native_stereo) return advice("the driver's own stereo", "--output native ");
    const FieldClock clock = found.desktop.is_remote ? FieldClock() : found.view.clock;
    if (has_emitter && clock.is_locked()) {
        return advice("3D Vision glasses",
                      "--output page-flip --emitter 3d-vision --emitter-firmware nvstusb.fw ");
    }
    if (clock.is_locked() && clock.rate() >= lowest_rate_for_glasses)
        return advice("shutter glasses", "--output page-flip ");
    return advice("red and cyan glasses", "--output anaglyph ");
}

}  // namespace

DoctorReport examine(View& view) {
    ProgramWindow& window = view.window();
    return {view.status(), view.traits().driver_has_quad_buffers, window.desktop_kind(),
            window.monitors()};
}

std::string diagnose(const DoctorReport& found, const Devices& devices) {
    std::string report = labelled("driver", printable(found.view.driver)) +
                         labelled("native stereo", found.has_native_stereo ? "yes" : "no");
    const std::vector<std::string> monitors = describe(found.monitors);
    for (std::size_t index = 0; index < monitors.size(); ++index) {
        report += labelled("monitor", printable(monitors[index]) + ", " +
                                          timings_in_words(found.monitors[index].mode));
    }
    report += labelled("desktop", desktop_in_words(found.desktop));
    report += labelled("compositor", found.desktop.is_composited || found.desktop.is_wayland
                                         ? "running; it may delay or drop the fields of page-flip"
                                         : "none");
    report += labelled("whole desktop",
                       obstacle_to_desktop(found.desktop).empty()
                           ? "yes; with a 3D TV, a projector or a sync doubler, add --desktop"
                           : "no; with a 3D TV, a projector or a sync doubler, use --screen");
    report += labelled("vblank", vblank_in_words(found.view));

    bool has_emitter = false;
    try {
        has_emitter = has_3d_vision(devices);
        report += labelled("USB emitter", has_emitter ? "3d-vision" : "none");
    } catch (const std::runtime_error& error) {
        report += labelled("USB emitter", std::string("unknown: ") + error.what());
    }
    const std::vector<std::string> ports = devices.serial_ports();
    return report +
           labelled("serial ports", ports.empty() ? "none" : printable(joined(ports, ", "))) +
           advise(found, has_emitter);
}

}  // namespace stereoshim::control
