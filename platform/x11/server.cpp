#include "platform/x11/server.hpp"

#include <csignal>
#include <cstdlib>

#include "platform/x11/desktop/desktop.hpp"
#include "platform/x11/formats.hpp"
#include "platform/x11/hidden_context.hpp"
#include "platform/x11/process_exit.hpp"
#include "shim/control/controller.hpp"
#include "shim/host/advice.hpp"
#include "shim/host/host_settings.hpp"
#include "shim/host/log.hpp"

namespace stereoshim::x11 {
namespace {

std::shared_ptr<Presenter> start_presenter(const std::string& display_name) {
    // Our threads inherit this mask, and so never take a signal that is meant for the program.
    sigset_t all{};
    sigset_t before{};
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    gl::BorrowedState state;
    state.at_end([&] { pthread_sigmask(SIG_SETMASK, &before, nullptr); });

    halt_presenters_at_exit();
    return control::start_presenter(std::make_unique<XDesktop>(display_name));
}

}  // namespace

std::string Server::obstacle(Display* display, int screen) {
    const std::lock_guard lock(mutex_);
    if (screen < 0 || screen >= ScreenCount(display)) return "there is no such screen";
    const auto [entry, is_new] = obstacles_.try_emplace(screen);
    if (is_new) entry->second = find_obstacle(HiddenContext(display, screen, {}));
    return entry->second;
}

bool Server::forces_stereo(Display* display, int screen) {
    return host_settings().force_stereo && grants_stereo(display, screen);
}

bool Server::grants_stereo(Display* display, int screen) {
    const std::string why_not = obstacle(display, screen);
    if (!why_not.empty()) log_once("no stereo on this driver: " + why_not);
    return why_not.empty();
}

void Server::add_glx_window(Display* display, GLXWindow id, Window window, const Origin& origin) {
    const std::lock_guard lock(mutex_);
    created_[id] = {display, window, origin, nullptr};
}

void Server::add_pbuffer(Display* display, GLXPbuffer id, const Origin& origin) {
    std::shared_ptr<StandIn> stand_in;
    if (origin.stereo && origin.format) {
        const auto query = [&](int name) {
            unsigned value = 0;
            glx::QueryDrawable(display, id, name, &value);
            return static_cast<int>(value);
        };
        const Size size{query(GLX_WIDTH), query(GLX_HEIGHT)};
        PixelFormat format = *origin.format;
        format.stereo = true;
        stand_in = std::make_shared<StandIn>(format, std::make_shared<StereoPbuffer>(size));
    }
    const std::lock_guard lock(mutex_);
    created_[id] = {display, None, origin, stand_in};
}

void Server::remove(GLXDrawable id) {
    const std::lock_guard lock(mutex_);
    if (const auto created = created_.extract(id)) drop_window(created.mapped().window);
}

std::shared_ptr<StandIn> Server::find_stand_in(GLXDrawable id) {
    const std::lock_guard lock(mutex_);
    drop_destroyed_windows();
    if (const auto created = created_.find(id); created != created_.end()) {
        if (created->second.window == None) return created->second.pbuffer;
        id = created->second.window;
    }
    const auto shown = windows_.find(id);
    return shown == windows_.end() ? nullptr : shown->second.stand_in;
}

std::shared_ptr<StandIn> Server::stand_in_for(Display* display, GLXDrawable id,
                                              const Origin& context) {
    const std::lock_guard lock(mutex_);
    drop_destroyed_windows();
    Origin origin = context;
    if (const auto created = created_.find(id); created != created_.end()) {
        if (created->second.window == None) return created->second.pbuffer;
        id = created->second.window;
        origin.format = created->second.origin.format;
        origin.stereo |= created->second.origin.stereo;
    }
    if (const auto shown = windows_.find(id); shown != windows_.end()) {
        shown->second.window->use(display);
        return shown->second.stand_in;
    }
    const bool takes_mono =
        host_settings().takes_mono_windows() && grants_stereo(display, origin.screen);
    if (id == None || (origin.format && !origin.stereo && !takes_mono)) return nullptr;

    const std::optional<VisualID> visual = visual_of_window(display, id);
    if (!visual) return nullptr;
    GLXFBConfig config = config_of_visual(display, origin.screen, *visual);
    if (config && attribute_of(display, config, GLX_STEREO) && leaves_native_alone()) {
        advice::note_request_for_stereo();
        return nullptr;
    }
    if (origin.format) return show(display, id, *origin.format, origin.stereo);

    // With no config anywhere, the window's visual decides.
    const bool stereo =
        config && (visuals_[origin.screen].is_stereo(*visual) ||
                   is_always_stereo(display, config, forces_stereo(display, origin.screen)));
    if (!config || !(stereo || (takes_mono && can_be_stereo(display, config)))) return nullptr;
    return show(display, id, format_of(display, config), stereo);
}

bool Server::select_sgi_eye(Display* display, Window window, Eye eye) {
    const std::lock_guard lock(mutex_);
    drop_destroyed_windows();
    for (int screen = 0; screen < ScreenCount(display) && !windows_.contains(window); ++screen) {
        const std::optional<VisualID> visual = visual_of_window(display, window);
        GLXFBConfig config = visual ? config_of_visual(display, screen, *visual) : nullptr;
        if (config && can_be_stereo(display, config)) {
            show(display, window, format_of(display, config), false);
        }
    }
    if (!windows_.contains(window)) return false;
    Shown& shown = windows_[window];
    if (!shown.sgi) shown.sgi = std::make_shared<SgiWindow>(shown.stand_in->format(), shown.window);
    shown.stand_in = shown.sgi->select(eye);
    return true;
}

bool Server::is_window(Display* display, GLXDrawable id) {
    const std::lock_guard lock(mutex_);
    const auto created = created_.find(id);
    if (created != created_.end()) return created->second.window != None;
    return visual_of_window(display, id).has_value();
}

std::optional<Origin> Server::origin_of(GLXDrawable id) {
    const std::lock_guard lock(mutex_);
    const auto created = created_.find(id);
    return created == created_.end() ? std::nullopt : std::optional(created->second.origin);
}

void Server::set_swap_interval(GLXDrawable id, int interval) {
    const std::lock_guard lock(mutex_);
    if (const auto created = created_.find(id); created != created_.end()) {
        id = created->second.window;
    }
    if (windows_.contains(id)) return presenter_->set_swap_interval(id, interval);
    early_swap_interval_ = {id, interval};
}

void Server::forget(Display* display) {
    const std::lock_guard lock(mutex_);
    std::erase_if(created_, [&](const auto& entry) { return entry.second.display == display; });
    for (auto next = windows_.begin(); next != windows_.end();) {
        const auto& [window, shown] = *next++;
        if (shown.window->display() == display) drop_window(window);
    }
}

std::shared_ptr<Presenter> Server::presenter() {
    const std::lock_guard lock(mutex_);
    return presenter_;
}

std::shared_ptr<StandIn> Server::show(Display* display, Window window, PixelFormat format,
                                      bool stereo) {
    format.stereo = stereo;
    if (!presenter_) presenter_ = start_presenter(name_);
    presenter_->add(window);
    if (early_swap_interval_.first == window) {
        presenter_->set_swap_interval(window, early_swap_interval_.second);
    }
    auto drawable = std::make_shared<StereoWindow>(window, presenter_);
    drawable->use(display);
    auto stand_in = std::make_shared<StandIn>(format, drawable);
    windows_[window] = {drawable, stand_in};
    return stand_in;
}

void Server::drop_window(Window window) {
    const auto shown = windows_.extract(window);
    if (!shown) return;
    shown.mapped().window->use(nullptr);
    presenter_->remove(window);
}

void Server::drop_destroyed_windows() {
    if (!presenter_) return;
    for (const WindowId window : presenter_->take_destroyed()) drop_window(window);
}

}  // namespace stereoshim::x11
