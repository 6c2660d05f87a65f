#pragma once

#include <optional>
#include <set>
#include <string_view>
#include <utility>

#include "platform/x11/desktop/desktop.hpp"

namespace stereoshim::x11 {

/// A window that the presenter draws in through its own connection.
class WindowSurface : public virtual Surface, public XDesktop::Listener {
public:
    WindowSurface(XDesktop& desktop, Window window);
    ~WindowSurface() override { leave(); }

    Change take_change() override { return std::exchange(change_, Change::none); }
    std::optional<Placement> placement() override;
    bool is_stereo() override;
    void join(Anchor& anchor) override;
    void leave() final;
    bool make_current() override;
    void swap(std::optional<int> interval) override;
    bool dates_swaps() override { return driver_has("GLX_OML_sync_control"); }
    void swap_in(Field field) override;
    std::unique_ptr<PixelSink> open_sink() override;
    std::unique_ptr<RefreshSource> watch_refreshes() override;

    void note(const XEvent& event) override;

    [[nodiscard]] Display* display() const { return desktop.display(); }
    [[nodiscard]] Window id() const { return window_; }
    [[nodiscard]] int screen() const { return screen_; }
    [[nodiscard]] Window root() const { return RootWindow(display(), screen_); }
    /// The window itself, or its ancestor that is a child of the root.
    [[nodiscard]] Window top_level() const { return top_level_; }

private:
    void watch_lineage();
    GLXFBConfig config();
    [[nodiscard]] bool driver_has(std::string_view extension) const;
    void set_swap_interval(int interval);

    Window window_;
    Window top_level_ = None;
    std::set<Window> lineage_;  ///< The window and its ancestors, any of which can move it.
    Change change_ = Change::none;
    bool exists_ = true;
    int screen_ = 0;
    int depth_ = 0;
    Visual* visual_ = nullptr;
    GLXFBConfig config_ = nullptr;
    bool double_buffered_ = false;
    GLXContext context_ = nullptr;
    std::optional<int> swap_interval_;
    bool has_sink_ = false;
};

}  // namespace stereoshim::x11
