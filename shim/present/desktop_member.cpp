#include "shim/present/desktop_member.hpp"

#include <utility>

#include "shim/host/log.hpp"
#include "shim/settings/whole_desktop.hpp"

namespace stereoshim {

bool DesktopMember::update(Desktop& display, LiveSettings& live) try {
    if (link_) exchange_settings(live);
    if (link_ && link_->is_closed()) leave(live);

    const auto settings = live.current();
    const bool is_asked_for = whole_desktop::is_asked_for(*settings);
    if (!std::exchange(was_asked_for_, is_asked_for) && is_asked_for) tries_left_ = 2;
    if (!link_ && tries_left_ > 0) {
        link_ = display.link_to_whole_desktop(is_asked_for ? settings.get() : nullptr);
        tries_left_ = link_ ? tries_left_ - 1 : 0;
    }
    return agreed_ && whole_desktop::splits_monitor(settings->output);
} catch (const std::runtime_error& error) {
    log_once(std::string("only the program's window is laid out, because ") + error.what());
    tries_left_ = 0;
    leave(live);
    return false;
}

void DesktopMember::exchange_settings(LiveSettings& live) {
    if (agreed_ && agreed_ != live.current()) {
        const auto before = std::exchange(agreed_, live.current());
        const std::string changes = whole_desktop::changes_to_shared_settings(*before, *agreed_);
        if (!changes.empty()) link_->send(changes);
    }
    while (const std::optional<std::string> lines = link_->receive()) {
        if (!agreed_) before_joining_ = live.current();
        Settings settings = *live.current();
        whole_desktop::apply(*lines, settings);
        live.replace(std::move(settings));
        agreed_ = live.current();
    }
}

void DesktopMember::leave(LiveSettings& live) {
    link_.reset();
    if (!std::exchange(agreed_, nullptr)) return;
    Settings settings = *live.current();
    // Where the desktop ended by itself, a program that never asked for it is as it was before.
    if (settings.desktop && !before_joining_->desktop)
        whole_desktop::apply(whole_desktop::shared_settings(*before_joining_), settings);
    settings.desktop = false;
    live.replace(std::move(settings));
    tries_left_ = 0;
}

}  // namespace stereoshim
