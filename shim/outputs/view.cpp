#include "shim/outputs/view.hpp"

#include <stdexcept>

#include "shim/host/log.hpp"

namespace stereoshim {

View::~View() { leave_group(); }

bool View::update(std::optional<EyePair> pair, std::optional<int> swap_interval) {
    const Surface::Change change = surface_->take_change();
    if (change == Surface::Change::destroyed) return false;
    if (change == Surface::Change::none && !pair) return true;

    if (change == Surface::Change::exposed || pair) painted_.reset();
    if (pair) take(std::move(*pair));
    swap_interval_ = swap_interval;
    if (pair_) paint();
    return true;
}

void View::take(EyePair pair) {
    if (group_ != pair.left->group()) {
        leave_group();
        const auto anchor = pair.left->group()->anchor();
        if (!anchor) {
            throw std::runtime_error("the driver gave no context that shares with the program's");
        }
        surface_->join(*anchor);
        group_ = pair.left->group();
    } else if (compositor_ && surface_->make_current()) {
        gl::Finish();  // The program will draw to the old pair once we let go of it.
    }
    pair_ = std::move(pair);
    eyes_differ_.reset();
}

void View::paint() {
    const std::optional<Placement> placement = surface_->placement();
    if (!placement) return painted_.reset();
    const Layout layout = lay_out(settings_, *placement);
    if (painted_ == layout || !surface_->make_current()) return;

    if (layout.weave && placement->scaling_remedy) {
        log_once(std::string("the desktop scales this window, which mixes the rows and columns of "
                             "the two eyes. ") +
                 placement->scaling_remedy);
    }
    if (!compositor_) compositor_.emplace();
    if (pair_->drawn) pair_->drawn->wait();
    if (layout.anaglyph && !eyes_differ_) {
        eyes_differ_ = compositor_->eyes_differ(*pair_, layout.size);
    }
    const bool true_colors = layout.anaglyph && eyes_differ_ == false;
    compositor_->draw(*pair_, true_colors ? plain_layout(layout.size) : layout);
    surface_->swap(swap_interval_);
    painted_ = layout;
}

void View::leave_group() {
    pair_.reset();
    if (compositor_ && surface_->make_current()) {
        compositor_->delete_programs();
        gl::Finish();
    }
    compositor_.reset();
    group_ = nullptr;
}

}  // namespace stereoshim
