#include "shim/present/recording.hpp"

#include <stdexcept>
#include <utility>

#include "shim/capture/movie_file.hpp"
#include "shim/host/host_settings.hpp"
#include "shim/host/log.hpp"
#include "shim/host/process.hpp"
#include "shim/support/text.hpp"

namespace stereoshim {

Recording& Recording::of_host() {
    struct OfProcess {
        const int process = process::id();
        Recording recording;
    };
    static std::atomic<OfProcess*> instance = new OfProcess;
    if (instance.load()->process != process::id()) instance = new OfProcess;
    return instance.load()->recording;
}

void Recording::start(Settings settings, const std::string& stamp, const PairPixels& first,
                      const std::shared_ptr<PairFeed>& only_window) {
    const std::lock_guard one_at_a_time(starting_);
    if (const std::filesystem::path busy = file(); !busy.empty())
        throw std::runtime_error("the program is recording " + busy.string() + " already");
    check_movie_path(settings.record);
    settings.ffmpeg = find_ffmpeg(settings, host_start().search_path);
    const progress::Order& launchers = host_start().order;
    auto movie = std::make_shared<Movie>(
        MovieOrder{settings, stamp, launchers.keeps_every_frame, launchers.file}, first);

    const std::lock_guard lock(mutex_);
    movie_ = std::move(movie);
    pixels_ = std::make_shared<PairPixels>();
    serial_sent_ = 0;
    may_start_again_ = follows_small_window_ = false;
    stays_with_window_ = only_window != nullptr;
    if (only_window) window_ = only_window;
}

std::shared_ptr<Movie> Recording::stop() {
    const std::lock_guard lock(mutex_);
    if (movie_) movie_->end();
    return movie_;
}

void Recording::finish_at_exit() {
    const std::shared_ptr<Movie> movie = stop();
    if (!movie && stereo_frames_ == 0 && !host_settings().record.empty() &&
        host_start().order.file.empty())
        log_once("no movie was recorded, because no stereo frame came");
    if (!movie) return;
    const std::optional<Movie::Outcome> outcome = movie->await_outcome(Seconds(3));
    const std::lock_guard lock(mutex_);
    if (std::exchange(movie_, nullptr) && outcome) tell(*outcome);
}

std::filesystem::path Recording::file() const {
    const std::lock_guard lock(mutex_);
    return movie_ && !movie_->has_ended() ? movie_->order().settings.record : "";
}

void Recording::take(const std::shared_ptr<PairFeed>& window, const Frame& frame) noexcept try {
    const std::shared_ptr<Movie> movie = choose(window, frame);
    const int last_frame = host_start().order.frames;
    const std::int64_t number = frame.pair.drawn_apart ? ++stereo_frames_ : 0;
    if (number == 1) start_as_set(frame);
    const bool starts_again = movie && number > 0 && follows_small_window_.exchange(false);
    if (starts_again) start_again(*movie, frame);
    // A launcher that counts frames counts only those in stereo.
    if (movie && !starts_again && movie->order().keeps_every_frame &&
        (number > 0 || last_frame == 0))
        movie->add(PairPixels::of(frame.pair));
    if (number > 0 && number == last_frame) stop();
} catch (const std::exception& error) {
    stop();
    const std::lock_guard lock(mutex_);
    tell({false, std::string("no movie is recorded: ") + error.what()});
}

std::shared_ptr<Movie> Recording::choose(const std::shared_ptr<PairFeed>& window,
                                         const Frame& frame) {
    const std::size_t area = frame.pair.left->size().area();
    const std::lock_guard lock(mutex_);
    const bool may_change = !(movie_ && stays_with_window_);
    if (window != window_.lock()) {
        if (!may_change || area <= window_area_) return nullptr;
        window_ = window;
        serial_sent_ = 0;
        follows_small_window_ = movie_ && may_start_again_ && area > 4 * movie_->eye().area();
    }
    window_area_ = area;
    return movie_;
}

void Recording::forget(const std::shared_ptr<PairFeed>& window) {
    const std::lock_guard lock(mutex_);
    if (window != window_.lock()) return;
    window_.reset();
    window_area_ = 0;
    if (movie_ && stays_with_window_) movie_->end();
}

void Recording::start_as_set(const Frame& frame) {
    Settings settings = *live_host_settings()->current();
    if (settings.record.empty()) return;
    if (!file().empty()) return log_once("record has no effect, because a movie is under way");
    const std::optional<std::string>& stamp = host_start().order.movie_stamp;
    const auto file = stamp ? std::optional(settings.record) : free_movie_name(settings.record);
    if (!file || is_being_recorded(*file) || stamp_of(*file) != stamp.value_or(""))
        return log_once("another process has taken the movie " + settings.record.string());
    settings.record = *file;
    start(settings, stamp.value_or(""), PairPixels::of(frame.pair));
    may_start_again_ = true;
}

/// What came first was a splash screen or a preview, whose size would spoil the movie.
void Recording::start_again(Movie& movie, const Frame& frame) {
    if (movie.has_ended()) return;
    movie.end();
    MovieOrder order = movie.order();
    order.earlier_recorder = movie.recorder();
    auto again = std::make_shared<Movie>(order, PairPixels::of(frame.pair));
    const std::lock_guard lock(mutex_);
    movie_ = std::move(again);
}

Deadline Recording::follow_clock() {
    const std::lock_guard lock(mutex_);
    if (!movie_) return std::nullopt;
    const Instant now = Clock::now();
    if (now >= next_look_at_recorder_) {
        next_look_at_recorder_ = after(now, Seconds(0.2));
        if (const std::optional<Movie::Outcome> outcome = movie_->outcome()) {
            tell(*outcome);
            movie_ = nullptr;
            pixels_ = nullptr;
            return std::nullopt;
        }
    }
    const std::shared_ptr<PairFeed> window = window_.lock();
    const bool is_reading = pixels_.use_count() > 1;  // The reader wakes us when it has done.
    if (!window || movie_->has_ended() || movie_->order().keeps_every_frame || is_reading ||
        window->state().serial == serial_sent_)
        return next_look_at_recorder_;
    if (now < next_pair_) return std::min(next_pair_, next_look_at_recorder_);
    next_pair_ = movie_->next_frame(now);
    serial_sent_ =
        window->read_for(pixels_, [movie = movie_](const PairPixels& pair) { movie->add(pair); });
    return next_look_at_recorder_;
}

std::string Recording::take_notice() {
    const std::lock_guard lock(mutex_);
    return std::exchange(notice_, "");
}

void Recording::tell(const Movie::Outcome& outcome) {
    notice_ = outcome.message;
    if (outcome.has_succeeded) return;
    const std::filesystem::path& launcher = host_start().order.file;
    const std::string report = std::string(progress::no_movie) + printable(notice_) + "\n";
    if (launcher.empty() || !process::append(launcher, report)) log_once(notice_);
}

}  // namespace stereoshim
