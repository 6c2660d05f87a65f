#include "platform/frontend/x11/presenters.hpp"
#include "platform/frontend/x11/virtualgl.hpp"

#include <map>
#include <mutex>

#include "platform/frontend/x11/process_exit.hpp"
#include "platform/frontend/x11/this_process.hpp"
#include "platform/os/posix/blocked_signals.hpp"
#include "platform/wsi/x11/desktop.hpp"
#include "platform/wsi/x11/gl_output.hpp"
#include "platform/wsi/x11/visuals.hpp"
#include "shim/control/controller.hpp"

namespace stereoshim::x11 {

std::string server_name(Display* display) {
    const std::string name = DisplayString(display);
    return name.substr(0, name.find('.', name.rfind(':')));
}

std::shared_ptr<Presenter> presenter_of(const std::string& server_name) {
    struct Started {
        std::mutex mutex;
        std::map<std::string, std::weak_ptr<Presenter>> by_server;
    };
    Started& started = of_this_process<Started>();
    const std::lock_guard lock(started.mutex);
    auto presenter = started.by_server[server_name].lock();
    if (presenter) return presenter;

    const posix::BlockedSignals blocked;
    halt_presenters_at_exit();
    presenter = control::start_presenter(std::make_unique<XDesktop>(server_name));
    started.by_server[server_name] = presenter;
    return presenter;
}

WindowTraits traits_of_screen(Display* display, int screen) {
    return {.driver_has_quad_buffers = !virtualgl::hides_its_stereo() &&
                                       choose_visual_for_gl(display, screen, true).has_value(),
            .driver_times_swaps = swap_timing(display, screen).any(),
            .needs_programs_swap = virtualgl::is_loaded()};
}

}  // namespace stereoshim::x11
