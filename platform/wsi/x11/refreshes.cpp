#include "platform/wsi/x11/refreshes.hpp"

#include <utility>

namespace stereoshim::x11 {
namespace {

class PresentRefreshes : public RefreshSource, XDesktop::Listener {
public:
    PresentRefreshes(XDesktop& desktop, xcb_window_t window)
        : Listener(desktop), window_(window), id_(desktop.connection().new_id()) {
        select(XCB_PRESENT_EVENT_MASK_COMPLETE_NOTIFY);
        ask_for_next();
    }
    ~PresentRefreshes() override { select(XCB_PRESENT_EVENT_MASK_NO_EVENT); }

    [[nodiscard]] const char* name() const override { return "Present"; }
    std::vector<Refresh> take() override { return std::exchange(refreshes_, {}); }

private:
    void note(const xcb_generic_event_t& event) override {
        if (type_of(event) != XCB_GE_GENERIC) return;  // Of those, we ask only for this one.
        const auto& done = as<xcb_present_complete_notify_event_t>(event);
        if (done.kind != XCB_PRESENT_COMPLETE_KIND_NOTIFY_MSC || done.serial != id_) return;
        const Instant stamp{std::chrono::microseconds(done.ust)};
        // A server on another machine has another clock.
        const bool is_our_clock = abs(Clock::now() - stamp) < std::chrono::minutes(1);
        refreshes_.push_back({is_our_clock ? stamp : Clock::now(), static_cast<Field>(done.msc)});
        ask_for_next();
    }

    void select(std::uint32_t events) {
        xcb::present_select_input(desktop.connection().get(), id_, window_, events);
    }

    void ask_for_next() {
        xcb_connection_t* server = desktop.connection().get();
        xcb::present_notify_msc(server, window_, id_, 0, 1, 0);
        xcb::flush(server);
    }

    const xcb_window_t window_;
    const xcb_present_event_t id_;
    std::vector<Refresh> refreshes_;
};

class VideoSyncRefreshes : public RefreshSource {
public:
    VideoSyncRefreshes(XDesktop& desktop, GlOutput& output) : desktop_(desktop), output_(output) {}

    [[nodiscard]] const char* name() const override { return "GLX_SGI_video_sync"; }

    std::vector<Refresh> take() override {
        unsigned count = 0;
        if (!output_.make_current() || glx::GetVideoSyncSGI(&count) != Success) return {};
        if (!desktop_.awaited_blank) {  // One wait serves all surfaces.
            const Instant now = Clock::now();
            const bool is_new = std::exchange(last_count_, count) != count;
            // A swap that blocks has waited for the blank already, and another wait would skip a
            // field.
            if (is_new && now - desktop_.last_swap < Seconds(1e-3)) {
                desktop_.awaited_blank = desktop_.last_swap;
            } else if (is_new && now - last_report_ < Seconds(0.25)) {
                desktop_.wake();
                return {};  // We are late, and the clock can do without this one.
            } else {
                glx::WaitVideoSyncSGI(2, static_cast<int>((count + 1) % 2), &count);
                if (count == last_count_) return {};  // The monitor is off.
                desktop_.awaited_blank = Clock::now();
            }
            desktop_.wake();
        }
        last_count_ = count;
        last_report_ = *desktop_.awaited_blank;
        return {{last_report_, count}};
    }

private:
    XDesktop& desktop_;
    GlOutput& output_;
    unsigned last_count_ = 0;
    Instant last_report_;
};

}  // namespace

std::unique_ptr<RefreshSource> watch_by_present(XDesktop& desktop, xcb_window_t window) {
    if (!desktop.connection().extension("xcb_present_id")) return nullptr;
    return std::make_unique<PresentRefreshes>(desktop, window);
}

std::unique_ptr<RefreshSource> watch_by_video_sync(XDesktop& desktop, GlOutput& output) {
    desktop.wake();
    return std::make_unique<VideoSyncRefreshes>(desktop, output);
}

}  // namespace stereoshim::x11
