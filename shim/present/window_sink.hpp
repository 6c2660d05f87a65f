#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "shim/images/gl_composer.hpp"
#include "shim/present/pair_sink.hpp"
#include "shim/present/presenter_link.hpp"
#include "shim/settings/live_settings.hpp"

namespace stereoshim {

/// Gets a window's pairs onto the screen. It composes each in the program's own context and shows
/// it by the program's own swap, unless the presenter has to. The presenter then gets it too.
class WindowSink : public PairSink {
public:
    WindowSink(std::shared_ptr<PresenterLink> link, std::shared_ptr<Mailbox> mailbox,
               std::shared_ptr<const LiveSettings> settings)
        : link_(std::move(link)), mailbox_(std::move(mailbox)), settings_(std::move(settings)) {}

    void take(const Frame& frame) override;
    [[nodiscard]] bool would_skip(Completion completion) const override;
    void wait_until_shown() override;
    std::optional<int> top_row() override;
    void set_swap_interval(int interval) override;
    void close() override;

    /// Stays the same while the window's size does, and asks the display nothing. Empty while the
    /// presenter is not watching the window.
    std::optional<std::uint64_t> count_changes();
    [[nodiscard]] const std::shared_ptr<PairFeed>& feed() const { return mailbox_->feed; }
    [[nodiscard]] bool window_is_destroyed() const { return mailbox_->is_destroyed; }

    /// The last frame, for a program that draws over it without GL.
    struct Underlay {
        std::int64_t frame = 0;
        Size window;
        bool is_in_place = false;  ///< The window shows it where the program has drawn it.
    };
    /// Empty if there is none, or if the presenter could not show marks on it.
    std::optional<Underlay> underlay();

private:
    /// Null if the presenter cannot be reached.
    std::shared_ptr<const WindowRoute> current_route(PresenterLink::Lock& lock, bool has_new_shape);
    std::shared_ptr<void> give_reader_a_turn();
    [[nodiscard]] bool presenter_answers() const;
    std::shared_ptr<const Plan> plan_for(const Frame& frame, const WindowRoute* route);
    void compose_and_swap(const Frame& frame, const Plan& plan);
    bool await_presenter(const Frame& frame);

    const std::shared_ptr<PresenterLink> link_;
    const std::shared_ptr<Mailbox> mailbox_;
    const std::shared_ptr<const LiveSettings> settings_;
    std::atomic<std::uint64_t> last_serial_ = 0;  ///< Of the last pair that was the presenter's.
    std::atomic<bool> is_closed_ = false;
    std::atomic<bool> driver_is_thread_safe_ = true;
    std::atomic<Instant> next_flush_{};

    std::mutex frame_mutex_;  ///< It guards the rest, and comes before the link's lock.
    std::optional<GlComposer> composer_;
    Size composed_size_;
    Placement last_placement_;
};

}  // namespace stereoshim
