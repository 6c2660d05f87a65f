// stereoshim-desktop --for-programs|--until-ended SETTINGS
// Lays out a whole monitor. Its standard input is the socket that programs connect to. The X server
// undoes all that it has done when it ends, however that happens.

#include <csignal>
#include <iostream>

#include "platform/desktop/laid_out_monitor.hpp"
#include "platform/desktop/raw_input.hpp"
#include "platform/os/posix/helpers.hpp"
#include "platform/wsi/x11/neighbours.hpp"
#include "shim/host/process.hpp"
#include "shim/present/output_plan.hpp"
#include "shim/settings/whole_desktop.hpp"

stereoshim::FoundFunction stereoshim::gl::find_in_driver(const char* /*name*/) { return {}; }

namespace stereoshim::desktop {
namespace {

/// The grab keeps the key from programs. Raw input tells of it even while a menu has the keyboard.
class LeaveKey : x11::XDesktop::Listener {
public:
    LeaveKey(x11::XDesktop& display, const Hotkeys& all)
        : Listener(display), chord_(all[Action::leave_desktop]) {
        Hotkeys own;
        own[Action::leave_desktop] = chord_;
        display.set_hotkeys(own);
        display.key_grabs().add(display.connection().default_root());
    }

    bool was_pressed() { return was_held_ || !desktop.take_actions().empty(); }

private:
    void note(const xcb_generic_event_t& event) override {
        was_held_ |= chord_ && is_raw_input(desktop.connection(), event, XCB_INPUT_RAW_KEY_PRESS) &&
                     desktop.key_grabs().is_pressed(
                         *chord_, x11::as<xcb_input_raw_key_press_event_t>(event).detail);
    }

    const std::optional<Chord> chord_;
    bool was_held_ = false;
};

Monitor chosen_monitor(x11::XDesktop& display, const Settings& settings) {
    const std::vector<Monitor>& monitors = display.monitors(display.connection().default_screen());
    const Monitor* monitor =
        find_monitor(monitors, settings.screens.empty() ? "0" : settings.screens.front());
    if (!monitor) throw std::runtime_error(missing_monitor(settings.screens.at(0), monitors));
    return *monitor;
}

void require_readable(x11::XDesktop& display, const Settings& settings) {
    const Connection& connection = display.connection();
    const std::string obstacle = obstacle_to_desktop(display.kind(connection.default_screen()));
    if (!obstacle.empty()) throw std::runtime_error(obstacle);
    chosen_monitor(display, settings);
    if (x11::property_of(connection, connection.default_root(),
                         x11::atom_named(connection, "_MUTTER_SENTINEL")) ||
        x11::property_of(connection, connection.default_root(),
                         x11::atom_named(connection, "_GTK_WORKAREAS_D0")))
        std::cerr << "stereoshim: GNOME draws its panels and overview by itself, so they will be "
                     "missing from the desktop\n";
}

void serve(x11::XDesktop& display, Programs& programs, bool until_ended) {
    listen_to_raw_input(display.connection());
    LeaveKey leave_key(display, programs.settings().hotkeys);
    std::optional<LaidOutMonitor> shown;
    int shown_version = 0;
    for (;;) {
        display.dispatch_changes();
        programs.serve();
        const Settings& settings = programs.settings();
        if (!settings.desktop || leave_key.was_pressed()) return;
        if (!until_ended && !programs.any_is_left()) return;

        const Monitor monitor = chosen_monitor(display, settings);
        const bool splits = whole_desktop::splits_monitor(settings.output);
        if (!splits || (shown && shown->area() != monitor.area)) shown.reset();
        const int before = std::exchange(shown_version, programs.settings_version());
        if (splits && !shown) {
            shown.emplace(display, monitor, programs).follow(settings);
        } else if (shown && before != shown_version) {
            shown->follow(settings);
        }
        display.wait(shown ? shown->update() : after(Clock::now(), Seconds(0.25)));
    }
}

int run(bool until_ended, std::string_view lines) {
    if (!until_ended) posix::let_go_of_starter();
    std::signal(SIGTSTP, [](int) { _exit(0); });  // Stopped, it would leave a frozen picture.
    Settings settings;
    whole_desktop::apply(lines, settings);
    posix::Descriptor listener(STDIN_FILENO);
    x11::XDesktop display(process::variable("DISPLAY"));
    try {
        display.connect();
        require_readable(display, settings);
    } catch (const std::runtime_error& error) {
        Programs::refuse(listener, error.what());
        if (until_ended) std::cerr << "stereoshim: " << error.what() << '\n';
        return 2;
    }
    if (const auto& key = settings.hotkeys[Action::leave_desktop]; key && until_ended)
        std::cout << "Start your stereo programs now. " << label_of(*key)
                  << " gives the ordinary desktop back." << std::endl;
    Programs programs(display, std::move(listener), settings);
    serve(display, programs, until_ended);
    return 0;
}

}  // namespace
}  // namespace stereoshim::desktop

int main(int argc, char** argv) try {
    if (argc != 3) throw std::runtime_error("start it with: stereoshim desktop");
    return stereoshim::desktop::run(argv[1] == std::string_view("--until-ended"), argv[2]);
} catch (const std::exception& error) {
    std::cerr << "stereoshim: the whole desktop has ended: " << error.what() << '\n';
    return 1;
}
