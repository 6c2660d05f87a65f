#include "shim/present/view_set.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "shim/host/advice.hpp"
#include "shim/host/host_settings.hpp"
#include "shim/host/log.hpp"
#include "shim/layout/sync_codes.hpp"
#include "shim/present/recording.hpp"
#include "shim/settings/table.hpp"
#include "shim/settings/whole_desktop.hpp"
#include "shim/support/text.hpp"

namespace stereoshim {
namespace {

/// False while it cannot tell.
bool check_rate(const FieldClock& clock, const std::optional<VideoMode>& mode) {
    // A monitor that is asleep gives one field a second.
    if (!clock.is_settled() || clock.rate() < 20) return false;
    if (mode && std::abs(clock.rate() / mode->refresh_rate - 1) > 0.05) {
        log_once("pages flip at " + to_text(std::lround(clock.rate())) +
                 " Hz, but the monitor runs at " + to_text(std::lround(mode->refresh_rate)) +
                 " Hz, so the driver follows another. With NVIDIA's, "
                 "name this monitor with --screen or in the variable __GL_SYNC_DISPLAY_DEVICE");
    } else if (clock.rate() < lowest_rate_for_glasses) {
        log_once("the monitor's refresh rate is " + to_text(std::lround(clock.rate())) +
                 " Hz, which flickers in shutter glasses; choose a video mode of 100 Hz or more");
    }
    return true;
}

std::string greeting_for(const Settings& settings) {
    std::string text = "stereo " + with_value("output", settings);
    if (settings.output == Output::anaglyph) text += ", " + with_value("glasses", settings);
    const auto& leave = settings.hotkeys[Action::leave_desktop];
    if (leave && whole_desktop::is_asked_for(settings))
        text += "\n" + label_of(*leave) + " gives the desktop back";
    const auto& help = settings.hotkeys[Action::help];
    return help ? text + "\n" + label_of(*help) + " shows the keys" : text;
}

}  // namespace

void ViewSet::close(const View& view) {
    if (common_.lead == &view) common_.lead = nullptr;
    views_.remove_if([&](const View& each) { return &each == &view; });
}

void ViewSet::begin_round() {
    const Instant now = Clock::now();
    deadline_.reset();
    common_.desktop_is_laid_out = member_.update(desktop_, *settings_);
    const auto settings = settings_->current();
    if (!common_.settings || common_.settings->hotkeys != settings->hotkeys) {
        Hotkeys of_program = settings->hotkeys;
        of_program[Action::leave_desktop].reset();
        desktop_.set_hotkeys(of_program);
    }
    common_.lead = find_lead();
    age_sync_code(*settings, now);
    common_.settings = settings;
    if (now >= notice_ends_) common_.notice.clear();
}

Deadline ViewSet::end_round() {
    drive_emitter();
    if (common_.lead && common_.settings->output == Output::page_flip && !rate_is_checked_) {
        rate_is_checked_ = check_rate(common_.lead->clock(), common_.lead->placement().mode);
    }
    deadline_ = earlier(deadline_, advice::give_hint_if_due());
    deadline_ = earlier(deadline_, Recording::of_host().follow_clock());
    if (take_up_notice() || common_.lead != find_lead() || common_.settings != settings_->current())
        return Clock::now();
    return common_.notice.empty() ? deadline_ : earlier(deadline_, notice_ends_);
}

View& ViewSet::lead() {
    if (View* view = find_lead(); view && view->feed().state().serial > 0) return *view;
    throw std::runtime_error("the program has not shown a frame yet");
}

std::vector<View*> ViewSet::shown() {
    std::vector<View*> shown;
    for (View& view : views_) {
        if (view.feed().state().serial > 0) shown.push_back(&view);
    }
    return shown;
}

void ViewSet::announce(std::string text, Seconds span) {
    common_.notice = std::move(text);
    notice_ends_ = after(Clock::now(), span);
}

bool ViewSet::take_up_notice() {
    if (!common_.lead) return false;
    if (std::string news = Recording::of_host().take_notice(); !news.empty()) {
        announce(std::move(news), Seconds(3));
        return true;
    }
    if (std::string hint = advice::take_hint_for_window(); !hint.empty()) {
        announce(std::move(hint), Seconds(10));
        return true;
    }
    if (!advice::has_had_stereo() || std::exchange(has_greeted_, true)) return false;
    Settings shown = *common_.settings;
    shown.output = common_.lead->status().output;
    if (host_start().greets) {
        announce(greeting_for(shown), Seconds(4));
    } else if (notice_ends_ > after(Clock::now(), Seconds(2))) {
        common_.notice.clear();  // A hint, which is no longer true.
    }
    return true;
}

View* ViewSet::find_lead() {
    const auto heaviest = std::ranges::max_element(views_, {}, &View::weight);
    return heaviest != views_.end() && heaviest->weight() > 0 ? &*heaviest : nullptr;
}

/// In whole steps of the one code that changes with time, so that the views change only with those.
void ViewSet::age_sync_code(const Settings& settings, Instant now) {
    const auto choice = [](const Settings& of) {
        return std::tuple(of.sync, of.output, of.stereo);
    };
    if (!code_chosen_ || choice(settings) != choice(*common_.settings)) code_chosen_ = now;
    const double steps = std::min(std::floor((now - *code_chosen_) / edimensional_hold), 2.0);
    const bool counts = common_.lead && settings.sync == SyncCode::edimensional;
    common_.code_age = counts ? steps * edimensional_hold : Seconds(0);
    if (counts && steps < 2) deadline_ = after(*code_chosen_, (steps + 1) * edimensional_hold);
    if (!counts) code_chosen_.reset();
}

void ViewSet::drive_emitter() try {
    const Settings& settings = *common_.settings;
    const bool wanted = common_.lead && common_.lead->drives_emitter();
    if (emitter_ && !emitter_->serves(settings)) emitter_.reset();
    if (wanted && !emitter_) emitter_.emplace(system_devices(), settings);
    if (!emitter_) return;
    const FieldClock clock = wanted ? common_.lead->clock() : FieldClock();
    const Seconds latency =
        wanted ? common_.lead->fields_of_latency() * clock.period() : Seconds(0);
    emitter_->follow(clock, latency + std::chrono::microseconds(settings.emitter_delay),
                     {settings.shutter_delay, settings.shutter_time});
} catch (const std::system_error& error) {
    log_once(std::string("the emitter has no thread: ") + error.what());
}

}  // namespace stereoshim
