#include "platform/wsi/win32/refreshes.hpp"

#include <atomic>
#include <cmath>
#include <mutex>
#include <utility>

#include "platform/wsi/win32/monitors.hpp"
#include "platform/wsi/win32/window_watch.hpp"
#include "shim/host/log.hpp"
#include "shim/support/detached_thread.hpp"
#include "shim/support/lazy_function.hpp"
#include "shim/timing/port.hpp"

namespace stereoshim::win32 {
namespace {

FoundFunction in_gdi32(const char* name) { return {find_in_system_library(L"gdi32.dll", name)}; }

/// One monitor in the kernel's display interface, whose header comes only with the driver kit.
class VideoSource {
public:
    explicit VideoSource(HMONITOR monitor) {
        static constinit LazyFunction<LONG(Opened*), in_gdi32> open("D3DKMTOpenAdapterFromHdc");
        opened_.dc = CreateDCW(nullptr, info_of(monitor).szDevice, nullptr, nullptr);
        open(&opened_);
        DeleteDC(opened_.dc);
    }
    VideoSource(const VideoSource&) = delete;
    VideoSource& operator=(const VideoSource&) = delete;
    ~VideoSource() {
        static constinit LazyFunction<LONG(const UINT*), in_gdi32> close("D3DKMTCloseAdapter");
        if (opened_.adapter) close(&opened_.adapter);
    }

    [[nodiscard]] bool wait_for_blank() const {
        struct Request {
            UINT adapter, device, source;
        };
        static auto* const wait = reinterpret_cast<LONG(APIENTRY*)(const Request*)>(
            in_gdi32("D3DKMTWaitForVerticalBlankEvent").address);
        const Request request{opened_.adapter, 0, opened_.source};
        return wait && opened_.adapter && wait(&request) == 0;
    }

private:
    struct Opened {
        HDC dc;
        UINT adapter;
        LUID unique_id;
        UINT source;
    } opened_{};
};

/// What the thread and its owner share.
struct Blanks {
    std::atomic<HMONITOR> monitor = nullptr;  ///< Null ends the thread.
    std::atomic<double> nominal_rate = 60;
    std::atomic<bool> are_real = true;
    std::mutex mutex;
    std::vector<Refresh> refreshes;

    Refresh await_next(const VideoSource& source) {
        const Instant before = Clock::now();
        // While the monitor sleeps, the wait returns at once.
        are_real = source.wait_for_blank() &&
                   (Clock::now() - before > Seconds(50e-6) || source.wait_for_blank());
        if (are_real && Clock::now() - before > Seconds(100e-6))
            return {Clock::now(), std::nullopt};

        if (!are_real)
            log_once(
                "the system does not report the monitor's refreshes, so a timer stands in, and the "
                "eyes may trade places");
        const Seconds period(1 / nominal_rate);
        const auto field = static_cast<Field>(std::floor(before.time_since_epoch() / period)) + 1;
        const Instant start = after(Instant(), field * period);
        system_devices().sleep_until(start);
        return {start, are_real ? std::nullopt : std::optional(field)};
    }

    void watch() noexcept try {
        SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_TIME_CRITICAL);
        while (HMONITOR watched = monitor) {
            for (const VideoSource source(watched); monitor == watched; SetEvent(news_event())) {
                const Refresh refresh = await_next(source);
                const std::lock_guard lock(mutex);
                refreshes.push_back(refresh);
            }
        }
    } catch (const std::exception& error) {
        log_once(error.what());
    }
};

class MonitorRefreshes : public RefreshSource {
public:
    explicit MonitorRefreshes(HWND window) : window_(window) {
        follow_window();
        start_detached([blanks = blanks_] { blanks->watch(); });
    }
    MonitorRefreshes(const MonitorRefreshes&) = delete;
    MonitorRefreshes& operator=(const MonitorRefreshes&) = delete;
    ~MonitorRefreshes() override { blanks_->monitor = nullptr; }

    [[nodiscard]] const char* name() const override {
        return blanks_->are_real ? "the vertical blank" : "a timer, for want of the vertical blank";
    }

    std::vector<Refresh> take() override {
        follow_window();
        const std::lock_guard lock(blanks_->mutex);
        return std::exchange(blanks_->refreshes, {});
    }

private:
    void follow_window() {
        HMONITOR monitor = MonitorFromWindow(window_, MONITOR_DEFAULTTOPRIMARY);
        if (blanks_->monitor.exchange(monitor) == monitor) return;
        const DWORD rate = settings_of(info_of(monitor)).dmDisplayFrequency;
        blanks_->nominal_rate = rate > 1 ? rate : 60;  // 0 and 1 stand for the hardware's default.
    }

    HWND window_;
    std::shared_ptr<Blanks> blanks_ = std::make_shared<Blanks>();
};

}  // namespace

std::unique_ptr<RefreshSource> watch_monitor_of(HWND window) {
    return std::make_unique<MonitorRefreshes>(window);
}

}  // namespace stereoshim::win32
