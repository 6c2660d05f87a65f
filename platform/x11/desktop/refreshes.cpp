#include "platform/x11/desktop/refreshes.hpp"

#include <utility>

namespace stereoshim::x11 {
namespace {

class PresentRefreshes : public RefreshSource, XDesktop::Listener {
public:
    PresentRefreshes(XDesktop& desktop, Window window, xcb_extension_t* present)
        : Listener(desktop),
          connection_(desktop.connection()),
          window_(window),
          id_(xcb::generate_id(connection_)),
          events_(xcb::register_for_special_xge(connection_, present, id_, nullptr)) {
        xcb::present_select_input(connection_, id_, window_,
                                  XCB_PRESENT_EVENT_MASK_COMPLETE_NOTIFY);
        ask_for_next();
    }
    ~PresentRefreshes() override {
        xcb::present_select_input(connection_, id_, window_, XCB_PRESENT_EVENT_MASK_NO_EVENT);
        xlib::Sync(desktop.display(), False);
        xcb::unregister_for_special_event(connection_, events_);
    }

    [[nodiscard]] const char* name() const override { return "Present"; }

    std::vector<Refresh> take() override {
        collect();
        return std::exchange(refreshes_, {});
    }

private:
    bool collect() override {
        const std::size_t before = refreshes_.size();
        while (const Allocated<xcb_generic_event_t> event{
            xcb::poll_for_special_event(connection_, events_)}) {
            const auto& done = *reinterpret_cast<xcb_present_complete_notify_event_t*>(event.get());
            if (done.kind != XCB_PRESENT_COMPLETE_KIND_NOTIFY_MSC || done.serial != id_) continue;
            const Instant stamp{std::chrono::microseconds(done.ust)};
            // A server on another machine has another clock.
            const bool is_our_clock = abs(Clock::now() - stamp) < std::chrono::minutes(1);
            refreshes_.push_back(
                {is_our_clock ? stamp : Clock::now(), static_cast<Field>(done.msc)});
            ask_for_next();
        }
        return refreshes_.size() > before;
    }

    void ask_for_next() {
        xcb::present_notify_msc(connection_, window_, id_, 0, 1, 0);
        xcb::flush(connection_);
    }

    xcb_connection_t* connection_;
    Window window_;
    xcb_present_event_t id_;
    xcb_special_event_t* events_;
    std::vector<Refresh> refreshes_;
};

class VideoSyncRefreshes : public RefreshSource {
public:
    VideoSyncRefreshes(XDesktop& desktop, Surface& surface)
        : desktop_(desktop), surface_(surface) {}

    [[nodiscard]] const char* name() const override { return "GLX_SGI_video_sync"; }

    std::vector<Refresh> take() override {
        unsigned count = 0;
        if (!surface_.make_current() || glx::GetVideoSyncSGI(&count) != Success) return {};
        // One wait serves all surfaces.
        if (!desktop_.awaited_blank) {
            const unsigned before = count;
            glx::WaitVideoSyncSGI(2, static_cast<int>((count + 1) % 2), &count);
            if (count == before) return {};  // The monitor is off.
            desktop_.awaited_blank = Clock::now();
            desktop_.wake();
        }
        return {{*desktop_.awaited_blank, count}};
    }

private:
    XDesktop& desktop_;
    Surface& surface_;
};

}  // namespace

std::unique_ptr<RefreshSource> watch_by_present(XDesktop& desktop, Window window) {
    xcb_extension_t* present = find_extension(desktop.connection(), "xcb_present_id");
    return present ? std::make_unique<PresentRefreshes>(desktop, window, present) : nullptr;
}

std::unique_ptr<RefreshSource> watch_by_video_sync(XDesktop& desktop, Surface& surface) {
    desktop.wake();
    return std::make_unique<VideoSyncRefreshes>(desktop, surface);
}

}  // namespace stereoshim::x11
