#include "shim/outputs/canvas.hpp"

#include <algorithm>

namespace stereoshim {

Canvas::Canvas(Surface& surface, HeldPair& held)
    : surface_(surface), held_(held), painter_(make_painter(surface, held)) {}

void Canvas::follow(Plan plan) {
    if (plan == plan_) return;
    plan_ = std::move(plan);
    painted_.reset();
}

Deadline Canvas::paint(std::optional<int> swap_interval) {
    // Fields that were queued before have drawn over what we painted since.
    if (queue_ends_ && Clock::now() >= *queue_ends_) {
        queue_ends_.reset();
        painted_.reset();
    }
    if (plan_.layouts.empty()) return queue_ends_;
    if (!painted_ || (painted_ != held_.serial() && !plan_.layouts.front().panes.empty())) {
        const std::span<const Layout> layouts = plan_.layouts;
        painter_->show(alternates() ? layouts.first(1) : layouts, swap_interval);
        painted_ = held_.serial();
    }
    return queue_ends_;
}

bool Canvas::keep_time(bool wanted) {
    if (wanted != (refreshes_ != nullptr)) {
        refreshes_ = wanted ? surface_.watch_refreshes() : nullptr;
        clock_ = {};
    }
    return refreshes_ != nullptr;
}

void Canvas::read_refreshes() {
    if (!refreshes_) return;
    for (const Refresh& refresh : refreshes_->take()) clock_.observe(refresh);
}

void Canvas::prepare(Field field) {
    const Layout& layout = plan_.layouts.at(field % std::ssize(plan_.layouts));
    painter_->prepare(layout, std::ranges::find(plan_.layouts, layout) - plan_.layouts.begin());
}

void Canvas::submit(Field field, const FieldClock& lead_clock) {
    if (!clock_.is_running()) return;
    painter_->submit(clock_.field_at(after(lead_clock.start_of(field), lead_clock.period() / 2)));
    queue_ends_ = lead_clock.start_of(field + 3);
    painted_.reset();
}

}  // namespace stereoshim
