#include "shim/present/movie.hpp"

#include <cmath>
#include <thread>

#include "shim/host/host_settings.hpp"
#include "shim/host/process.hpp"
#include "shim/layout/memory_composer.hpp"
#include "shim/support/text.hpp"

namespace stereoshim {
namespace {

helper::Started start_recorder(const MovieOrder& order, Size eye) {
    return helper::start(recorder_program,
                         {{"PATH", host_start().search_path},
                          {helper::library_path_variable, host_start().library_path},
                          {"HOME", host_start().home_folder.string()}},
                         MovieLink::bytes_for(eye), [&](std::uint8_t* memory) {
                             MovieLink::prepare(memory, order, eye, process::id());
                         });
}

}  // namespace

Movie::Movie(const MovieOrder& order, const PairPixels& first)
    : Movie(order, first.true_size(order.settings.source_aspect)) {
    if (!order_.progress_file.empty()) {
        process::append(order_.progress_file,
                        std::string(progress::recorder) + to_text(recorder_.process) + "\n");
    }
    add(first);
}

Movie::Movie(MovieOrder order, Size eye)
    : order_(std::move(order)),
      eye_(eye),
      recorder_(start_recorder(order_, eye)),
      link_(recorder_.memory) {}

Instant Movie::next_frame(Instant now) const {
    const Seconds period(1 / order_.settings.record_rate);
    return after(link_.start(), (std::floor((now - link_.start()) / period) + 1) * period);
}

void Movie::add(const PairPixels& pair) {
    const std::lock_guard lock(writing_);
    if (has_ended() || (order_.keeps_every_frame && !await_room())) return;
    const std::array<Pixels, 2> slot = link_.pairs().begin();
    const Size proportions = pair.true_size(order_.settings.source_aspect);
    for (const Eye eye : {left_eye, right_eye}) {
        const ConstPixels picture = pair.eyes()[eye];
        if (picture.size == eye_ && proportions == eye_) {
            copy_rows(picture, slot[eye]);
        } else {
            compose(plain_layout(eye_, proportions), {picture, picture}, slot[eye]);
        }
    }
    link_.pairs().publish();
}

bool Movie::await_room() {
    const Instant deadline = after(Clock::now(), Seconds(15));
    while (link_.pairs().has_untaken_pair()) {
        is_given_up_ = Clock::now() > deadline;
        if (is_given_up_) link_.end();
        if (has_ended() || outcome()) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    return true;
}

void Movie::end() { link_.end(); }

std::optional<Movie::Outcome> Movie::outcome() const {
    const std::string file = order_.settings.record.string();
    const bool is_running = process::is_running(recorder_.process);  // Before its last word.
    const auto cut_short = [&](const char* cause) {
        return Outcome{false, "the movie " + file + " is cut short, because " + cause};
    };
    if (is_given_up_) return cut_short("ffmpeg took no more frames");
    switch (link_.state()) {
        case MovieLink::State::finished: return Outcome{true, "saved " + file};
        case MovieLink::State::failed: return Outcome{false, link_.cause_of_failure()};
        default:
            return is_running ? std::nullopt : std::optional(cut_short("its recorder was ended"));
    }
}

std::optional<Movie::Outcome> Movie::await_outcome(Seconds longest) const {
    for (const Instant deadline = after(Clock::now(), longest);
         !outcome() && Clock::now() < deadline;)
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    return outcome();
}

}  // namespace stereoshim
