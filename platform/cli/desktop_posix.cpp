#include "platform/cli/desktop.hpp"

#include <poll.h>

#include "platform/cli/launch.hpp"
#include "platform/cli/orphan_posix.hpp"
#include "platform/os/posix/desktop_socket.hpp"
#include "shim/host/process.hpp"
#include "shim/settings/whole_desktop.hpp"

namespace stereoshim::cli {
namespace {

std::string display_name() {
    std::string name = process::variable("DISPLAY");
    if (name.empty())
        throw Failure(bad_usage, "there is no X11 desktop, because DISPLAY is not set");
    return name;
}

std::filesystem::path desktop_file() { return libraries_folder() / posix::desktop_executable; }

}  // namespace

int run_desktop(const Settings& settings) {
    const posix::Descriptor listener = posix::listen_as_desktop(display_name());
    if (!listener) throw Failure(failed, "the whole desktop is laid out already");
    dup2(listener.get(), STDIN_FILENO);
    posix::execute({desktop_file(), "--until-ended",
                    whole_desktop::settings_to_start_with(settings) +
                        whole_desktop::settings_for_each_program(settings)});
    throw Failure(broken_installation, "cannot run " + desktop_file().string());
}

void hold_desktop(const Settings& settings) try {
    using Kind = posix::DesktopMessage::Kind;
    constexpr int milliseconds_for_greeting = 10'000;
    for (int attempt = 0; attempt < 2; ++attempt) {  // The one that we reach may be just ending.
        posix::DesktopSocket socket = posix::start_and_connect_to_desktop(
            desktop_file(), display_name(), whole_desktop::settings_to_start_with(settings));
        socket.send({Kind::stay});
        pollfd source{socket.descriptor().get(), POLLIN, 0};
        poll(&source, 1, milliseconds_for_greeting);
        const std::optional<posix::DesktopMessage> answer = socket.receive();
        if (answer && answer->kind == Kind::refusal) throw Failure(bad_usage, answer->text);
        if (answer) return;
    }
    throw Failure(broken_installation, desktop_file().string() + " does not answer");
} catch (const Failure&) {
    throw;
} catch (const std::runtime_error& error) {
    throw Failure(broken_installation, error.what());
}

}  // namespace stereoshim::cli
