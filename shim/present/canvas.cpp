#include "shim/present/canvas.hpp"

#include <algorithm>

#include "shim/present/gl_canvas.hpp"
#include "shim/present/memory_canvas.hpp"

namespace stereoshim {

std::unique_ptr<Canvas> Canvas::open(Surface& surface, ComposerChoice preferred) {
    const auto in_memory = [&]() -> std::unique_ptr<Canvas> {
        auto output = surface.open_pixel_output();
        return output ? std::make_unique<MemoryCanvas>(surface, std::move(output)) : nullptr;
    };
    if (auto canvas = preferred == ComposerChoice::memory ? in_memory() : nullptr) return canvas;
    if (auto output = surface.open_gl_output())
        return std::make_unique<GlCanvas>(surface, std::move(output));
    return preferred == ComposerChoice::memory ? nullptr : in_memory();
}

void Canvas::follow(const Plan& plan) {
    if (plan == plan_) return;
    plan_ = plan;
    painted_.reset();
}

bool Canvas::shows(std::uint64_t serial) const {
    return plan_.layouts.empty() || (painted_ && (painted_ == serial || !plan_.shows_pair()));
}

Deadline Canvas::paint(const PairPixels& pixels, std::optional<int> swap_interval) {
    // Fields that were queued before have drawn over what we painted since.
    if (queue_ends_ && Clock::now() >= *queue_ends_) {
        queue_ends_.reset();
        painted_.reset();
    }
    if (shows(pixels.serial) || (pixels.is_empty() && plan_.shows_pair())) return queue_ends_;

    if (plan_.for_equal_eyes && !pixels.eyes_differ()) {
        show(pixels, {Plan::Kind::still, {*plan_.for_equal_eyes}}, swap_interval);
    } else if (plan_.kind == Plan::Kind::buffers) {
        show(pixels, plan_, swap_interval);
    } else {
        show(pixels, {Plan::Kind::still, {plan_.layouts.front()}}, swap_interval);
    }
    painted_ = pixels.serial;
    return queue_ends_;
}

bool Canvas::can_lend() const {
    // A lens takes its rows from all over the picture.
    return shares_memory() && plan_.kind == Plan::Kind::still && plan_.shows_pair() &&
           !plan_.layouts.front().panes.front().lens && !queue_ends_;
}

LentPicture Canvas::lend() {
    const Pixels pixels = pixel_output()->begin(plan_.layouts.front().size);
    return {plan_, pixels, pixel_output()->memory()};
}

void Canvas::take_back(const LentPicture& picture) {
    painted_.reset();
    if (!can_lend() || picture.memory != pixel_output()->memory() ||
        picture.pixels.size != plan_.layouts.front().size)
        return;
    // Even by an older plan, or a moving pointer would keep every picture from the screen.
    if (picture.is_drawn) pixel_output()->show();
    if (picture.plan == plan_) painted_ = picture.serial;
}

bool Canvas::keep_time(bool wanted) {
    if (wanted != (refreshes_ != nullptr)) {
        refreshes_ = wanted ? surface_.watch_refreshes(gl_output()) : nullptr;
        clock_ = {};
    }
    return refreshes_ != nullptr;
}

void Canvas::read_refreshes() {
    if (!refreshes_) return;
    for (const Refresh& refresh : refreshes_->take()) clock_.observe(refresh);
}

void Canvas::prepare(const PairPixels& pixels, Field field) {
    const Layout& layout = plan_.layouts.at(field % std::ssize(plan_.layouts));
    const bool is_plain = plan_.for_equal_eyes && !pixels.eyes_differ();
    prepare_slot(pixels, is_plain ? *plan_.for_equal_eyes : layout,
                 std::ranges::find(plan_.layouts, layout) - plan_.layouts.begin());
}

void Canvas::submit(Field field, const FieldClock& lead_clock) {
    if (!clock_.is_running()) return;
    submit_prepared(clock_.field_at(after(lead_clock.start_of(field), lead_clock.period() / 2)));
    queue_ends_ = lead_clock.start_of(field + 3);
    painted_.reset();
}

bool Canvas::Stored::becomes(const PairPixels& pixels, const Layout& wanted) {
    const bool same_pair = serial == pixels.serial || wanted.panes.empty();
    if (same_pair && layout == wanted) return false;
    *this = {pixels.serial, wanted};
    return true;
}

}  // namespace stereoshim
