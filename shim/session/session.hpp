#pragma once

#include <atomic>
#include <memory>
#include <optional>

#include "shim/present/pair_sink.hpp"
#include "shim/settings/live_settings.hpp"
#include "shim/sources/eye_source.hpp"
#include "shim/targets/stand_in.hpp"

namespace stereoshim {

/// The stereo of one drawable: its source makes pairs in its stand-in, and its sinks take them.
class Session {
public:
    /// A call of the program's that completes a frame.
    struct FrameEnd {
        Completion completion = Completion::swap;
        /// Null unless one of the program's contexts is current on the drawable.
        Context* context = nullptr;
        Command swap{};              ///< The driver's own, if the call is a swap.
        std::optional<Rect> area{};  ///< If only a part of the back buffers goes to the front.
    };

    /// With no settings it has no source.
    Session(const PixelFormat& format, std::shared_ptr<Drawable> drawable,
            const std::shared_ptr<const LiveSettings>& settings, PairSinks sinks);

    [[nodiscard]] const std::shared_ptr<StandIn>& stand_in() const { return stand_in_; }
    /// Null where the program draws both eyes itself. Hold the stand-in's lock while using it.
    [[nodiscard]] EyeSource* source() const {
        return stand_in_->has_given_up() || source_is_done_ ? nullptr : source_.get();
    }
    [[nodiscard]] std::int64_t swaps() const { return swaps_; }

    /// False while the driver draws and swaps by itself, as it does again after a failure.
    bool is_in_use();
    /// Makes the pair and hands it to the sinks. False if the driver must show its own window.
    bool end_frame(const FrameEnd& end);
    /// Only makes the pair.
    EyePair make_pair(ImageOps& ops, const FrameEnd& end);

    void wait_until_shown() const;
    void set_swap_interval(int interval) const;

private:
    [[nodiscard]] int top_row() const;
    /// Leaves the window to the driver, with no picture of ours over it, and frees our memory.
    void step_down();
    void show_left_eye(const Image& left, const FrameEnd& end) const noexcept;

    std::unique_ptr<EyeSource> source_;
    const std::shared_ptr<StandIn> stand_in_;
    const PairSinks sinks_;
    std::atomic<std::int64_t> swaps_ = 0;
    std::atomic<bool> source_is_done_ = false;
    std::atomic<bool> has_stepped_down_ = false;
};

}  // namespace stereoshim
