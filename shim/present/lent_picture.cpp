#include "shim/present/lent_picture.hpp"

#include <algorithm>

#include "shim/images/image_rows.hpp"
#include "shim/layout/memory_composer.hpp"
#include "shim/support/scope_exit.hpp"

namespace stereoshim {
namespace {

bool eyes_differ(const ImageOps& ops, const EyePair& pair) {
    if (pair.left == pair.right) return false;
    ImageRows left(*pair.left, ops.capabilities());
    ImageRows right(*pair.right, ops.capabilities());
    const auto [width, height] = left.size();
    for (int y = 0; y < height; ++y) {
        const Pixel* row = left.row(y);
        if (!std::equal(row, row + width, right.row(y), have_same_color)) return true;
    }
    return false;
}

}  // namespace

void LentPicture::draw(const PairPixels& pair) {
    if (pair.is_empty()) return;
    const bool is_plain = plan.for_equal_eyes && !pair.eyes_differ();
    compose(is_plain ? *plan.for_equal_eyes : plan.layouts.front(), pair.eyes(), pixels,
            ChannelOrder::bgra);
    is_drawn = true;
}

SharedComposing::SharedComposing(LentPicture picture, EyePair pair)
    : picture_(std::move(picture)),
      pair_(std::move(pair)),
      must_compare_eyes_(picture_.plan.for_equal_eyes &&
                         (!pair_.drawn_apart || pair_.left == pair_.right)) {}

bool SharedComposing::wants_help(std::uint64_t serial) {
    const std::lock_guard lock(mutex_);
    return serial == picture_.serial && !must_compare_eyes_ && taken_ < bands;
}

void SharedComposing::help(const ImageOps& ops) {
    if (pair_.drawn) pair_.drawn->wait();
    compose_bands(ops, picture_.plan.layouts.front());
}

void SharedComposing::finish(const ImageOps& ops) {
    if (pair_.drawn) pair_.drawn->wait();
    const bool is_plain = must_compare_eyes_ && !eyes_differ(ops, pair_);
    const Layout& layout = is_plain ? *picture_.plan.for_equal_eyes : picture_.plan.layouts.front();
    compose_bands(ops, layout);
    std::unique_lock lock(mutex_);
    band_is_done_.wait_for(lock, std::chrono::seconds(1), [this] { return done_ == bands; });
    decorate(layout, picture_.pixels, ChannelOrder::bgra);
}

void SharedComposing::compose_bands(const ImageOps& ops, const Layout& layout) {
    ImageRows left(*pair_.left, ops.capabilities());
    ImageRows right(*pair_.right, ops.capabilities());
    const auto order =
        pair_.left->format().alpha_is_padding ? ChannelOrder::bgr : ChannelOrder::bgra;
    const int height = picture_.pixels.size.height;
    while (const std::optional<int> band = take_band()) {
        const ScopeExit done([this] {
            const std::lock_guard lock(mutex_);
            ++done_;
            band_is_done_.notify_all();
        });
        const int first = height * *band / bands;
        compose_panes(layout, {&left, &right}, picture_.pixels, order, first,
                      height * (*band + 1) / bands - first);
    }
}

std::optional<int> SharedComposing::take_band() {
    const std::lock_guard lock(mutex_);
    return taken_ < bands ? std::optional(taken_++) : std::nullopt;
}

}  // namespace stereoshim
