#include "platform/recorder/movie_frame.hpp"

#include "shim/layout/memory_composer.hpp"
#include "shim/layout/still.hpp"

namespace stereoshim::recorder {
namespace {

Size made_even(Size size) { return {size.width + size.width % 2, size.height + size.height % 2}; }

}  // namespace

MovieFrame::MovieFrame(const Settings& settings, Size eye) {
    if (settings.save_as) layout_ = still_layout(settings, eye);
    const Size even = made_even(layout_ ? layout_->size : eye);
    picture_ = Bitmap(layout_ ? even : Size{2 * even.width, even.height});
}

void MovieFrame::draw(const std::array<Pixels, 2>& eyes) {
    const std::array<ConstPixels, 2> pair{eyes[left_eye].view(), eyes[right_eye].view()};
    if (layout_) return compose(*layout_, pair, picture_.pixels().part(whole(layout_->size)));
    const Rect left = whole(pair[left_eye].size);
    copy_rows(pair[left_eye], picture_.pixels().part(left));
    copy_rows(pair[right_eye], picture_.pixels().part(left.moved(picture_.size().width / 2, 0)));
}

}  // namespace stereoshim::recorder
