#include "shim/present/window_surfaces.hpp"

#include <algorithm>
#include <utility>

#include "shim/host/log.hpp"
#include "shim/present/stream_canvas.hpp"

namespace stereoshim {
namespace {

using Need = PointerFollower::Need;

Rect middle_of(const Rect& area) {
    return {area.x + area.width / 2, area.y + area.height / 2, 1, 1};
}

}  // namespace

void WindowSurfaces::arrange(const Settings& wanted, const std::optional<Placement>& placement,
                             bool leads, const FrameShape& shape, const Annotations& annotations) {
    settings_ = wanted;
    shape_ = shape;
    timekeeper_ = nullptr;
    pointer_need_ = Need::none;
    if (!placement || !wanted.desktop) stream_.reset();
    if (!placement) {
        window_plan_ = nullptr;
        if (window_.can_be_covered()) cover_.reset();
        if (in_window_) in_window_->follow({});
        screens_.clear();
        strips_.clear();
        return arrange_clocks(false);
    }

    placement_ = main_placement_ = *placement;
    if (wanted.desktop) return arrange_stream(annotations);
    std::vector<Monitor> screens;
    if (!wanted.screens.empty() || wanted.output == Output::two_screens)
        screens = choose_screens(wanted, window_.monitors(), placement_);
    resolve_output(screens);

    Annotations of_window = annotations;
    if (!screens.empty()) of_window.pointer.reset();
    // With one monitor for two-screens, the window is the other.
    const bool in_window =
        screens.empty() || (settings_.output == Output::two_screens && screens.size() == 1);
    Settings preview = settings_;
    preview.stereo = false;
    Plan plan = plan_output(in_window ? settings_ : preview, placement_, left_eye, of_window);
    // The program takes its picture to fill the window, so the real pointer would mislead.
    const std::vector<Pane>& panes = plan.layouts.front().panes;
    const bool has_bars = annotations.unsqueezed &&
                          settings_.source_aspect == SourceAspect::squeezed &&
                          panes.front().area != whole(placement_.window.size());
    if (panes.size() > 1 || has_bars) pointer_need_ = Need::drawn_and_hidden;
    const bool with_code = leads && screens.empty();
    if (with_code) add_code(plan, placement_.window, settings_, placement_, annotations.code_age);

    arrange_window(std::move(plan));
    arrange_screens(leads ? screens : std::vector<Monitor>(), annotations);
    arrange_strips(with_code, annotations.code_age);
    if (leads) warn_of_mismatches(settings_, main_placement_);
    // A compositor takes a picture in one field, and shows it in the next.
    fields_of_latency_ = settings_.output == Output::page_flip && passes_through_compositor();
    arrange_clocks(leads && drives_emitter(settings_));
}

void WindowSurfaces::catch_up() {
    const auto look_at = [](Own& own) {
        if (own.surface->take_change() == Surface::Change::exposed) own.canvas->forget_picture();
        own.canvas->read_refreshes();
    };
    if (in_window_) in_window_->read_refreshes();
    for (std::optional<Own>* own : {&cover_, &clock_window_}) {
        if (own->has_value()) look_at(**own);
    }
    std::ranges::for_each(screens_, look_at);
    std::ranges::for_each(strips_, look_at);
}

WindowRoute WindowSurfaces::route() const {
    using Writer = WindowRoute::Writer;
    return {presenter_draws_window_ ? Writer::presenter
            : cover_                ? Writer::program_once_uncovered
                                    : Writer::program,
            !screens_.empty() || stream_, window_plan_, shape_, placement_};
}

Canvas* WindowSurfaces::window_canvas() const {
    return cover_ ? cover_->canvas.get() : in_window_.get();
}

Canvas& WindowSurfaces::require_window_canvas() {
    // Pixels can fill neither a window of another depth nor both sides of a quad buffer.
    const bool needs_gl = window_plan_->kind == Plan::Kind::buffers;
    if (!window_canvas() && !(needs_gl && window_.can_be_covered()))
        in_window_ = Canvas::open(window_, ComposerChoice::memory);
    if (!window_canvas() || (needs_gl && window_.can_be_covered())) fit_cover(*window_plan_);
    window_canvas()->follow(*window_plan_);
    return *window_canvas();
}

void WindowSurfaces::close_window_canvas() {
    if (presenter_draws_window_) return;
    in_window_.reset();
    cover_.reset();
}

std::vector<Canvas*> WindowSurfaces::other_canvases() const {
    std::vector<Canvas*> canvases;
    if (stream_) canvases.push_back(stream_.get());
    for (const std::list<Own>* overlays : {&screens_, &strips_}) {
        for (const Own& overlay : *overlays) canvases.push_back(overlay.canvas.get());
    }
    return canvases;
}

std::vector<Canvas*> WindowSurfaces::alternating_canvases() const {
    std::vector<Canvas*> canvases = other_canvases();
    if (window_canvas()) canvases.insert(canvases.begin(), window_canvas());
    std::erase_if(canvases, [](const Canvas* canvas) { return !canvas->alternates(); });
    return canvases;
}

ComposerChoice WindowSurfaces::main_composer() const {
    if (!screens_.empty()) return screens_.front().canvas->composer();
    return presenter_draws_window_ && window_canvas() ? window_canvas()->composer()
                                                      : ComposerChoice::gl;
}

/// Where the driver cannot time its swaps, the display can still time our pictures.
bool WindowSurfaces::prefers_memory() const {
    if (!shape_.driver_is_thread_safe) return true;  // Not even on a connection of our own.
    return settings_.composer == ComposerChoice::automatic
               ? !traits_.driver_times_swaps
               : settings_.composer == ComposerChoice::memory;
}

WindowSurfaces::Own WindowSurfaces::open(Place place, const Rect& area, bool has_quad_buffers) {
    using Kind = OwnSurface::Kind;
    const auto open_as = [&](Kind kind) {
        return place == Place::window ? window_.open_cover(area.size(), kind)
                                      : window_.open_overlay(area, kind);
    };
    Own own{nullptr, nullptr, area, has_quad_buffers};
    if (!has_quad_buffers && prefers_memory()) own.surface = open_as(Kind::pixels);
    const ComposerChoice composer = own.surface ? ComposerChoice::memory : ComposerChoice::gl;
    if (!own.surface) own.surface = open_as(has_quad_buffers ? Kind::quad_buffers : Kind::gl);
    if (own.surface) own.canvas = Canvas::open(*own.surface, composer);
    if (!own.canvas) throw std::runtime_error("the system gave us no window of our own");
    return own;
}

void WindowSurfaces::fit_overlays(std::list<Own>& overlays, const std::vector<Rect>& areas) {
    const bool has_quad_buffers = settings_.output == Output::native;
    const auto fits = [&](const Own& overlay, const Rect& area) {
        return overlay.area == area && overlay.has_quad_buffers == has_quad_buffers;
    };
    if (std::ranges::equal(overlays, areas, fits)) return;
    overlays.clear();
    for (const Rect& area : areas)
        overlays.emplace_back(open(Place::desktop, area, has_quad_buffers)).surface->reveal();
}

void WindowSurfaces::fit_cover(const Plan& plan) {
    const Rect area = whole(plan.layouts.front().size);
    const bool has_quad_buffers = plan.kind == Plan::Kind::buffers;
    in_window_.reset();
    if (cover_ && cover_->has_quad_buffers != has_quad_buffers) cover_.reset();
    if (!cover_) {
        cover_.emplace(open(Place::window, area, has_quad_buffers)).surface->reveal();
    } else if (std::exchange(cover_->area, area) != area) {
        cover_->surface->resize(area.size());
        window_.request_repaint();  // The cover hides the exposure that would have told it.
    }
}

bool WindowSurfaces::has_quad_buffers(const std::vector<Monitor>& screens) const {
    return traits_.has_quad_buffers ||
           (traits_.driver_has_quad_buffers && (!screens.empty() || window_.can_be_covered()));
}

bool WindowSurfaces::passes_through_compositor() const {
    const DesktopKind desktop = window_.desktop_kind();
    const bool fills_monitor =
        main_placement_.window.contains(whole(main_placement_.monitor.size()));
    return desktop.is_composited &&
           (screens_.empty() ? !fills_monitor : desktop.composites_overlays);
}

std::string WindowSurfaces::obstacle_to_output(const Settings& settings,
                                               const std::vector<Monitor>& screens) {
    if (settings.output == Output::native && !has_quad_buffers(screens)) {
        return "output native needs quad buffers, and this driver has no stereo format. For "
               "shutter glasses, try --output page-flip";
    }
    if (settings.output == Output::two_screens && screens.empty())
        return "output two-screens needs a second monitor";
    if (settings.output != Output::page_flip) return "";
    if (window_.desktop_kind().is_wayland) {
        return "output page-flip needs the monitor's own count of refreshes, and a Wayland desktop "
               "hides it. Log in to an X11 session for shutter glasses";
    }
    if (!can_keep_time_)
        can_keep_time_ =
            open(Place::desktop, middle_of(placement_.monitor), false).canvas->keep_time(true);
    return *can_keep_time_ ? ""
                           : "output page-flip needs the display to report its refreshes, and this "
                             "one does not";
}

void WindowSurfaces::resolve_output(const std::vector<Monitor>& screens) {
    if (const std::string obstacle = obstacle_to_output(settings_, screens); !obstacle.empty()) {
        log_once("showing an anaglyph, because " + obstacle);
        settings_.output = Output::anaglyph;
    } else if (settings_.prefers_native()) {
        settings_.output = has_quad_buffers(screens) ? Output::native : Output::anaglyph;
    }
}

void WindowSurfaces::arrange_window(Plan plan) {
    const bool is_beyond_program = plan.kind == Plan::Kind::fields ||
                                   (plan.kind == Plan::Kind::buffers && !traits_.has_quad_buffers);
    const bool was_presenters = std::exchange(presenter_draws_window_, is_beyond_program);
    if ((is_beyond_program && window_.can_be_covered()) || (cover_ && !was_presenters)) {
        fit_cover(plan);
    } else {
        cover_.reset();
    }

    // A textured pass, and even a plain copy to the window, costs a software driver more.
    const bool may_skip_swap =
        !is_beyond_program && !traits_.has_quad_buffers && !traits_.needs_programs_swap &&
        prefers_memory() && window_.can_be_covered() && can_share_memory_ != false &&
        (shape_.driver_is_software || settings_.composer == ComposerChoice::memory);
    if ((may_skip_swap || is_beyond_program) && !window_canvas())
        in_window_ = Canvas::open(window_, ComposerChoice::memory);
    if (may_skip_swap) {
        can_share_memory_ = in_window_ && in_window_->shares_memory();
        presenter_draws_window_ =
            *can_share_memory_ || (in_window_ && settings_.composer == ComposerChoice::memory);
        if (presenter_draws_window_) can_share_memory_ = true;
    }
    if (presenter_draws_window_ && !window_canvas()) throw SurfaceGone();

    if (window_canvas()) window_canvas()->follow(plan);
    if (!window_plan_ || *window_plan_ != plan)
        window_plan_ = std::make_shared<Plan>(std::move(plan));
}

void WindowSurfaces::arrange_screens(const std::vector<Monitor>& screens,
                                     const Annotations& annotations) {
    std::vector<Rect> areas(screens.size());
    std::ranges::transform(screens, areas.begin(), &Monitor::area);
    fit_overlays(screens_, areas);

    auto monitor = screens.begin();
    for (Own& screen : screens_) {
        const Placement placement = place_on({*monitor}, screen.area);
        const Eye turn = ++monitor == screens.end() ? right_eye : left_eye;
        screen.canvas->follow(plan_screen(settings_, placement, turn, annotations));
        if (&screen == &screens_.front()) main_placement_ = placement;

        const bool covers_window = !intersection(screen.area, placement_.on_desktop()).empty();
        std::vector<Rect> dialogs = covers_window ? window_.areas_above() : std::vector<Rect>();
        for (Rect& area : dialogs) area = area.moved(-screen.area.x, -screen.area.y);
        screen.surface->leave_open(dialogs);
        pointer_need_ =
            std::max(pointer_need_, covers_window ? Need::drawn_and_hidden : Need::drawn);
    }
}

/// The whole desktop has the monitor, the sync code and the pointer.
void WindowSurfaces::arrange_stream(Annotations annotations) {
    screens_.clear();
    strips_.clear();
    main_placement_.window = whole(placement_.monitor.size());
    warn_of_mismatches(settings_, main_placement_);
    annotations.pointer.reset();

    Settings each_eye = settings_;
    each_eye.output = Output::native;
    each_eye.crosstalk = 0;
    if (auto stream = stream_ ? nullptr : window_.open_pair_stream())
        stream_ = std::make_unique<StreamCanvas>(window_, std::move(stream));
    if (stream_) stream_->follow(plan_output(each_eye, placement_, left_eye, annotations));
    each_eye.stereo = false;
    arrange_window(plan_output(each_eye, placement_, left_eye, annotations));
    arrange_clocks(false);
}

void WindowSurfaces::arrange_strips(bool with_code, Seconds age) {
    const Rect& monitor = main_placement_.monitor;
    std::vector<Rect> areas;
    for (const Rect& area : code_areas(settings_, main_placement_, age)) {
        if (with_code && !main_placement_.window.contains(area))
            areas.push_back(area.moved(monitor.x, monitor.y));
    }
    fit_overlays(strips_, areas);
    for (Own& strip : strips_) {
        strip.canvas->follow(
            plan_strip(strip.area.moved(-monitor.x, -monitor.y), settings_, main_placement_, age));
    }
}

void WindowSurfaces::arrange_clocks(bool emitter_needs_one) {
    if (window_canvas()) window_canvas()->keep_time(window_canvas()->alternates());
    for (Canvas* canvas : other_canvases()) canvas->keep_time(canvas->alternates());

    const std::vector<Canvas*> alternating = alternating_canvases();
    const Rect place = middle_of(main_placement_.monitor);
    if (!alternating.empty() || !emitter_needs_one) {
        clock_window_.reset();
        timekeeper_ = alternating.empty() ? nullptr : alternating.front();
        return;
    }
    if (clock_window_ && clock_window_->area != place) clock_window_.reset();
    if (!clock_window_) clock_window_.emplace(open(Place::desktop, place, false));
    timekeeper_ = clock_window_->canvas.get();
    timekeeper_->keep_time(true);
}

}  // namespace stereoshim
