#include "shim/outputs/rig.hpp"

#include <algorithm>
#include <stdexcept>

#include "shim/host/log.hpp"

namespace stereoshim {

namespace {

using Need = PointerFollower::Need;

Settings left_eye_alone() {
    Settings settings;
    settings.stereo = false;
    return settings;
}

}  // namespace

void Rig::arrange(const Settings& wanted, const std::optional<Placement>& placement, bool leads,
                  const Dressing& dressing) {
    settings_ = wanted;
    main_ = &own_;
    canvases_ = {&own_};
    pointer_need_ = Need::none;
    std::vector<Monitor> screens;
    if (placement && (!wanted.screens.empty() || wanted.output == Output::two_screens)) {
        screens = choose_screens(wanted, window_.monitors(), *placement);
    }
    if (!placement) {
        own_.follow({});
        cover_.reset();
        screens_.clear();
        strips_.clear();
        return list_canvases(false);
    }

    resolve_output(screens);
    // With one monitor for two-screens, the window is the other.
    const bool in_window =
        screens.empty() || (settings_.output == Output::two_screens && screens.size() == 1);
    Dressing of_window = dressing;
    if (!screens.empty()) of_window.pointer.reset();
    main_placement_ = *placement;
    arrange_window(*placement, in_window, of_window, leads && screens.empty());
    arrange_screens(leads ? screens : std::vector<Monitor>(), dressing);
    arrange_strips(leads && screens.empty(), dressing.code_age);
    if (leads) warn_of_mismatches(settings_, main_placement_);
    list_canvases(leads && drives_emitter(settings_));

    for (const Extra& screen : screens_) {
        const bool covers_window = !intersection(screen.area, placement->on_desktop()).empty();
        pointer_need_ =
            std::max(pointer_need_, covers_window ? Need::drawn_and_hidden : Need::drawn);
    }
}

void Rig::catch_up() {
    for (Canvas* canvas : canvases_) {
        if (canvas != &own_ && canvas->surface().take_change() == Surface::Change::exposed)
            canvas->note_exposed();
        canvas->read_refreshes();
    }
}

void Rig::resolve_output(const std::vector<Monitor>& screens) {
    const auto fall_back = [&](const std::string& cause) {
        log_once("showing an anaglyph, because " + cause);
        settings_.output = Output::anaglyph;
    };
    if (settings_.prefers_native()) {
        const bool is_there = driver_has_stereo(!screens.empty());
        if (!is_there && settings_.output == Output::native) {
            return fall_back(
                "output native needs quad buffers, and this driver has no stereo "
                "format. For shutter glasses, try --output page-flip");
        }
        settings_.output = is_there ? Output::native : Output::anaglyph;
    } else if (settings_.output == Output::page_flip) {
        if (!can_keep_time_) can_keep_time_ = own_.keep_time(true);
        if (!*can_keep_time_)
            fall_back(
                "output page-flip needs the display to report its refreshes, and this one does "
                "not");
    } else if (settings_.output == Output::two_screens && screens.empty()) {
        fall_back("output two-screens needs a second monitor");
    }
}

bool Rig::driver_has_stereo(bool on_screens) {
    if (window_.is_stereo()) return true;
    std::optional<bool>& known = on_screens ? can_overlay_in_stereo_ : can_cover_;
    if (!known)
        known = (on_screens ? window_.open_overlay({0, 0, 1, 1}, true)
                            : window_.open_stereo_cover()) != nullptr;
    return *known;
}

void Rig::fit_overlays(std::list<Extra>& overlays, const std::vector<Rect>& areas) {
    const bool stereo = settings_.output == Output::native;
    const auto fits = [&](const Extra& overlay, const Rect& area) {
        return overlay.area == area && overlay.surface->is_stereo() == stereo;
    };
    if (std::ranges::equal(overlays, areas, fits)) return;
    overlays.clear();
    for (const Rect& area : areas) {
        auto surface = window_.open_overlay(area, stereo);
        if (!surface) throw std::runtime_error("the system gave us no window of our own");
        overlays.emplace_back(std::move(surface), held_, area);
    }
}

Plan Rig::plan_for(const Placement& placement, Eye turn, const Dressing& dressing) {
    const auto compare = [&] { return own_.painter().eyes_differ(held_.pair().left->size()); };
    if (settings_.output != Output::anaglyph || held_.eyes_differ(compare)) {
        return plan_output(settings_, placement, turn, dressing);
    }
    return plan_output(left_eye_alone(), placement, turn, dressing);  // In its true colours.
}

void Rig::arrange_window(const Placement& placement, bool shows_output, const Dressing& dressing,
                         bool with_code) {
    if (!shows_output || settings_.output != Output::native || window_.is_stereo()) {
        cover_.reset();
    } else if (!cover_) {
        auto surface = window_.open_stereo_cover();
        if (!surface) throw SurfaceGone();
        cover_.emplace(std::move(surface), held_);
    }
    if (!shows_output)
        return own_.follow(plan_output(left_eye_alone(), placement, left_eye, dressing));

    Plan plan = plan_for(placement, left_eye, dressing);
    if (plan.layouts.front().panes.size() > 1) pointer_need_ = Need::drawn_and_hidden;
    if (with_code) add_code(plan, placement.window, settings_, placement, dressing.code_age);
    if (cover_) {
        cover_->surface->placement();  // It takes the window's size.
        main_ = &cover_->canvas;
        own_.follow({});
    }
    main_->follow(std::move(plan));
}

void Rig::arrange_screens(const std::vector<Monitor>& screens, const Dressing& dressing) {
    std::vector<Rect> areas(screens.size());
    std::ranges::transform(screens, areas.begin(), &Monitor::area);
    fit_overlays(screens_, areas);

    auto monitor = screens.begin();
    for (Extra& screen : screens_) {
        const Placement placement = place_on({*monitor}, screen.area);
        Plan plan =
            plan_for(placement, ++monitor == screens.end() ? right_eye : left_eye, dressing);
        add_code(plan, placement.window, settings_, placement, dressing.code_age);
        screen.canvas.follow(std::move(plan));
        if (&screen != &screens_.front()) continue;
        main_ = &screen.canvas;
        main_placement_ = placement;
    }
}

void Rig::arrange_strips(bool with_code, Seconds age) {
    const Rect& monitor = main_placement_.monitor;
    std::vector<Rect> areas;
    for (const Rect& area : code_areas(settings_, main_placement_, age)) {
        if (with_code && !main_placement_.window.contains(area))
            areas.push_back(area.moved(monitor.x, monitor.y));
    }
    fit_overlays(strips_, areas);
    for (Extra& strip : strips_) {
        Plan plan{Plan::Kind::still, {Layout()}};
        plan.layouts.front().size = strip.area.size();
        add_code(plan, strip.area.moved(-monitor.x, -monitor.y), settings_, main_placement_, age);
        strip.canvas.follow(std::move(plan));
    }
}

void Rig::list_canvases(bool main_keeps_time) {
    if (cover_) canvases_.push_back(&cover_->canvas);
    for (std::list<Extra>* overlays : {&screens_, &strips_}) {
        for (Extra& overlay : *overlays) canvases_.push_back(&overlay.canvas);
    }
    main_keeps_time |= std::ranges::any_of(canvases_, &Canvas::alternates);
    for (Canvas* canvas : canvases_) {
        canvas->keep_time(canvas->alternates() || (canvas == main_ && main_keeps_time));
    }
}

}  // namespace stereoshim
