#pragma once

#include "platform/desktop/drawn_cursor.hpp"
#include "platform/desktop/pixmap_reader.hpp"
#include "platform/desktop/programs.hpp"
#include "platform/desktop/window_stack.hpp"

namespace stereoshim::desktop {

/// What each eye would see of one monitor: the wallpaper, every window, and the cursor.
class DesktopEyes : x11::XDesktop::Listener {
public:
    DesktopEyes(x11::XDesktop& display, const Rect& monitor, xcb_window_t overlay,
                Programs& programs);

    /// When update() has something to do.
    [[nodiscard]] Instant next_change() const;
    /// Returns what it has painted anew.
    Region update();

    [[nodiscard]] std::array<ConstPixels, 2> eyes() const {
        return {eyes_[left_eye].view(), eyes_[right_eye].view()};
    }
    [[nodiscard]] const WindowStack& stack() const { return stack_; }

private:
    void note(const xcb_generic_event_t& event) override;
    [[nodiscard]] Layer layer_of(Bitmap& bitmap) const {
        return {bitmap.pixels(), {monitor_.x, monitor_.y}};
    }
    void read_wallpaper();
    [[nodiscard]] Region flat_part(xcb_window_t top_level, Region part) const;
    void paint(const Region& changed);
    void paint(const TopLevel& window, const Region& part);
    void paint_flat(const Layer& layer, const Region& part);

    const Connection& connection_;
    const Rect monitor_;
    Programs& programs_;
    WindowStack stack_;
    DrawnCursor cursor_;
    PixmapReader reader_;
    Bitmap wallpaper_;
    std::array<Bitmap, 2> eyes_;
    const std::array<xcb_atom_t, 2> wallpaper_properties_;
    bool wallpaper_is_stale_ = true;
};

}  // namespace stereoshim::desktop
