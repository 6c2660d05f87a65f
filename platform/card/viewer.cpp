#include "platform/card/viewer.hpp"

#include <iostream>

#include "platform/card/library.hpp"
#include "platform/card/picture_view.hpp"
#include "platform/card/trials.hpp"
#include "shim/settings/resolve.hpp"
#include "shim/support/files.hpp"
#include "shim/support/text.hpp"

namespace stereoshim::card {
namespace {

/// The files, and which of them is shown.
class Album {
public:
    Album(std::vector<std::string> files, const std::string& layout) : files_(std::move(files)) {
        for (const OtherDefault& each : parse_defaults(layout))
            each.setting->syntax.parse(layout_, each.value);
    }

    /// The next that can be read, forward or back. With 0, the present one is tried first.
    std::optional<StereoPicture> open(int step) {
        for (place_ += step; !files_.empty(); place_ -= step < 0) {
            place_ = (place_ + std::ssize(files_)) % std::ssize(files_);
            try {
                return load_pair(to_path(files_[place_]), &layout_);
            } catch (const std::exception& error) {
                std::cerr << "stereoshim: " << error.what() << '\n';
                files_.erase(files_.begin() + place_);
                has_failed_ = true;
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] std::string title() const {
        const std::string name = printable(to_path(files_[place_]).filename().string());
        return has_several()
                   ? name + " (" + to_text(place_ + 1) + " of " + to_text(files_.size()) + ")"
                   : name;
    }
    [[nodiscard]] bool has_several() const { return files_.size() > 1; }
    [[nodiscard]] bool has_failed() const { return has_failed_; }

private:
    std::vector<std::string> files_;
    Settings layout_;
    std::ptrdiff_t place_ = 0;
    bool has_failed_ = false;
};

Size window_for(const StereoPicture& picture) {
    constexpr Size largest{1280, 720};
    const Size eye = picture.eyes[left_eye].size();
    if (picture.is_panorama) return largest;
    return whole(largest).contains(whole(eye))
               ? eye
               : plain_layout(largest, eye).panes.front().area.size();
}

class ViewerWindow {
public:
    ViewerWindow(Album& album, StereoPicture first)
        : album_(album), window_(open_window("stereoshim view", window_for(first))) {
        show(std::move(first));
    }

    void run() {
        while (const std::optional<Event> event = window_->await_event()) {
            const Event before = std::exchange(last_, *event);
            const bool drags =
                before.button_is_down && last_.button_is_down && view_->is_panorama();
            if (last_.is_only_motion && !drags) continue;
            if (drags)
                view_->turn(
                    {last_.pointer.x - before.pointer.x, last_.pointer.y - before.pointer.y},
                    window_->size());
            press(last_.key);
            view_->draw(window_->size());
            window_->swap();
            if (!std::exchange(has_drawn_, true) && display_splits_monitor()) press('f');
        }
    }

private:
    static bool display_splits_monitor() {
        Library library;
        library.refresh();
        const Settings& settings = library.settings();
        return is_split_by_display(settings.output) && !settings.desktop &&
               settings.screens.empty();
    }

    void show(StereoPicture picture) {
        view_.emplace(std::move(picture));
        window_->set_title(album_.title());
    }

    void press(int key) {
        const Point arrow{(key == arrow_right) - (key == arrow_left),
                          (key == arrow_down) - (key == arrow_up)};
        int step = (key == ' ' || key == 'n') - (key == 'p');
        if (view_->is_panorama()) {
            const int stride = window_->size().height / 12;
            view_->turn({-stride * arrow.x, -stride * arrow.y}, window_->size());
        } else {
            step += arrow.x + arrow.y;
        }
        if (key == 'f') window_->fill_monitor(fills_monitor_ = !fills_monitor_);
        if (auto next = step != 0 && album_.has_several() ? album_.open(step) : std::nullopt)
            show(std::move(*next));
    }

    Album& album_;
    const std::unique_ptr<GlWindow> window_;
    std::optional<PictureView> view_;
    Event last_;
    bool has_drawn_ = false;
    bool fills_monitor_ = false;
};

}  // namespace

int view_pictures(std::vector<std::string> files, const std::string& layout) {
    Album album(std::move(files), layout);
    if (std::optional<StereoPicture> first = album.open(0))
        ViewerWindow(album, std::move(*first)).run();
    return album.has_failed() ? 1 : 0;
}

}  // namespace stereoshim::card
