#include "platform/recorder/frame_pump.hpp"

#include <algorithm>
#include <cmath>
#include <thread>

#include "platform/recorder/encoder.hpp"
#include "shim/host/process.hpp"

namespace stereoshim::recorder {
namespace {

class FramePump {
public:
    FramePump(MovieLink& link, const Settings& settings)
        : link_(link),
          period_(1 / settings.record_rate),
          frame_(settings, link.pairs().size()),
          encoder_(settings, frame_) {}

    void keep_every_frame() {
        for (bool has_ended = false;;) {
            if (link_.pairs().take()) {
                is_new_ = true;
                send();
            } else if (has_ended) {
                return encoder_.finish();
            } else if (!(has_ended = end().has_value())) {
                std::this_thread::sleep_for(std::chrono::milliseconds(1));
            }
        }
    }

    /// Each frame shows the newest pair. The program sends one as a frame's time begins, so it is
    /// taken in the middle of that time.
    void follow_clock() {
        const auto most_behind = static_cast<std::int64_t>(Seconds(0.5) / period_);
        for (Deadline ended; !ended;) {
            ended = end();
            is_new_ |= link_.pairs().take();
            const std::int64_t due =
                std::llround((ended.value_or(Clock::now()) - link_.start()) / period_);
            if (next_ == 0 && is_new_) send();
            if (next_ > 0 && ended) {
                next_ = std::max(next_, due - 1);
                if (is_new_ || next_ < due) send();
            } else if (next_ > 0 && next_ < due) {
                if (due - next_ > most_behind) next_ = due - 1;  // ffmpeg cannot keep up.
                send();
            } else {
                std::this_thread::sleep_for(std::chrono::milliseconds(4));
            }
        }
        encoder_.finish();
    }

private:
    [[nodiscard]] Deadline end() const {
        if (const Deadline ended = link_.ended()) return ended;
        return process::is_running(link_.program()) ? Deadline() : Clock::now();
    }

    void send() {
        if (std::exchange(is_new_, false)) frame_.draw(link_.pairs().taken());
        encoder_.add(frame_.picture(), next_++);
    }

    MovieLink& link_;
    const Seconds period_;
    MovieFrame frame_;
    Encoder encoder_;
    std::int64_t next_ = 0;  ///< The number of the next frame.
    bool is_new_ = false;    ///< The pair that has been taken is not in the frame yet.
};

}  // namespace

void pump_frames(MovieLink& link, const MovieOrder& order) {
    FramePump pump(link, order.settings);
    order.keeps_every_frame ? pump.keep_every_frame() : pump.follow_clock();
}

}  // namespace stereoshim::recorder
