#include "shim/sources/packed.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "shim/targets/fan_out.hpp"

namespace stereoshim {

void PackedSource::draw(BoundTarget& bound, const Draw& draw) {
    const Rect viewport = gl::rectangle(GL_VIEWPORT);
    note_area(viewport);
    // Viewports that slide the eyes apart overlap, and the scissor box keeps each to its half.
    if (gl::IsEnabled(GL_SCISSOR_TEST)) {
        note_area(intersection(viewport, gl::rectangle(GL_SCISSOR_BOX)));
    }
    starts_afresh_ |= std::ranges::any_of(bound.outputs(),
                                          [](BufferSet buffers) { return buffers & back_buffers; });
    draw_to_selection(bound, draw.content, draw.command);
}

void PackedSource::note_area(const Rect& area) {
    constexpr std::size_t most_areas = 32;
    if (std::find(drawn_.begin(), drawn_.end(), area) != drawn_.end()) return;
    drawn_.push_back(area);
    if (drawn_.size() > most_areas) {
        drawn_.erase(std::ranges::min_element(drawn_, {},
                                              [](const Rect& each) { return each.size().area(); }));
    }
}

void PackedSource::prepare_to_clear(BoundTarget& bound, const Clearing& clearing) {
    if (clearing.buffers & GL_COLOR_BUFFER_BIT &&
        clearing.area == whole(bound.target().atlas().window)) {
        drawn_.clear();
        starts_afresh_ = true;
    }
}

/// A frame that has no pair of its own may also have touched one eye only, or added an overlay.
bool PackedSource::is_one_picture() const {
    if (!found_) return true;
    const auto spans_eyes = [this](const Rect& area) {
        return std::ranges::all_of(std::array{found_->left, found_->right}, [&](const Rect& eye) {
            return 2 * intersection(area, eye).size().area() > eye.size().area();
        });
    };
    const auto is_eye = [this](const Rect& area) {
        const Rect seen = intersection(area, whole(window_));
        return seen == found_->left || seen == found_->right;
    };
    return starts_afresh_ && std::ranges::any_of(drawn_, spans_eyes) &&
           std::ranges::none_of(drawn_, is_eye);
}

void PackedSource::choose_areas(Size window) {
    if (std::exchange(window_, window) != window) found_.reset();
    if (const auto found = find_eye_areas(packed_, drawn_, window)) {
        found_ = found;
        drawn_.clear();
        starts_afresh_ = false;
    } else if (is_one_picture()) {
        found_.reset();
    }
}

EyePair PackedSource::complete(ImageOps& ops, EyeTarget& /*target*/,
                               const std::function<EyePair()>& show_front) {
    EyePair pair = show_front();
    const ImageRef picture = pair.left;
    choose_areas(picture->size());
    if (!found_) return pair;

    const EyeAreas& areas = *found_;
    const Size size{std::min(areas.left.width, areas.right.width),
                    std::min(areas.left.height, areas.right.height)};
    const auto cut_out = [&](Rect area) {
        // Scaling by a single pixel would only blur the eye.
        if (area.width == size.width + 1) --area.width;
        if (area.height == size.height + 1) --area.height;
        ImageRef eye = pool_.lease(ops, size, picture->format());
        ops.copy(*picture, area, *eye, whole(size));
        return eye;
    };
    pair.left = cut_out(areas.left);
    pair.right = cut_out(areas.right);
    pair.drawn_apart = true;
    pair.unsqueezed = picture->size();
    return pair;
}

}  // namespace stereoshim
