#pragma once

#include <memory>
#include <mutex>

#include "shim/present/movie.hpp"
#include "shim/present/pair_feed.hpp"

namespace stereoshim {

/// Whether this process records, and which window. Any thread may use it.
class Recording {
public:
    /// A forked child has its own.
    static Recording& of_host();

    /// To `settings.record`, in place of a movie that has this stamp. With no window, it follows
    /// the largest. Throws with the cause.
    void start(Settings settings, const std::string& stamp, const PairPixels& first,
               const std::shared_ptr<PairFeed>& only_window = nullptr);
    /// Returns the movie, which its recorder has yet to finish; null if there is none.
    std::shared_ptr<Movie> stop();
    /// Gives the recorder a moment, so that the movie is whole when the process has ended.
    void finish_at_exit();
    /// Empty unless a movie is being recorded.
    [[nodiscard]] std::filesystem::path file() const;

    /// For each frame of each window, on the program's thread.
    void take(const std::shared_ptr<PairFeed>& window, const Frame& frame) noexcept;
    void forget(const std::shared_ptr<PairFeed>& window);

    /// For a presenter. Has the last pair sent if that is due, and returns when to call again.
    Deadline follow_clock();
    /// What the user has yet to be told; empty if nothing.
    std::string take_notice();

private:
    /// Returns the movie that is to have the window's frames, if any.
    std::shared_ptr<Movie> choose(const std::shared_ptr<PairFeed>& window, const Frame& frame);
    void start_as_set(const Frame& frame);
    void start_again(Movie& movie, const Frame& frame);
    /// It needs the lock.
    void tell(const Movie::Outcome& outcome);

    std::mutex starting_;
    std::atomic<std::int64_t> stereo_frames_ = 0;
    std::atomic<bool> may_start_again_ =
        false;  ///< The settings have started the movie, and not the user.
    std::atomic<bool> follows_small_window_ = false;

    mutable std::mutex mutex_;  ///< It guards the rest.
    std::shared_ptr<Movie> movie_;
    std::weak_ptr<PairFeed> window_;
    std::size_t window_area_ = 0;
    bool stays_with_window_ = false;
    std::uint64_t serial_sent_ = 0;
    Instant next_pair_;
    Instant next_look_at_recorder_;
    std::shared_ptr<PairPixels> pixels_;  ///< The reader has a copy while it uses them.
    std::string notice_;
};

/// Hands one window's frames to the host's recording.
class MovieSink : public PairSink {
public:
    explicit MovieSink(std::shared_ptr<PairFeed> window) : window_(std::move(window)) {}

    void take(const Frame& frame) override { Recording::of_host().take(window_, frame); }
    void close() override { Recording::of_host().forget(window_); }

private:
    const std::shared_ptr<PairFeed> window_;
};

}  // namespace stereoshim
