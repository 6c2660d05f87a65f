#include "platform/recorder/encoder.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <stdexcept>
#include <system_error>

#include "shim/capture/codecs.hpp"
#include "shim/settings/movie_container.hpp"
#include "shim/support/text.hpp"

namespace stereoshim::recorder {
namespace {

using Words = std::vector<std::string>;

/// Otherwise a dash would start an option, and a colon name a protocol.
std::string as_argument(const std::filesystem::path& file) { return "file:" + file.string(); }

/// `options` have no spaces of their own, so they can be written as on a command line.
void append(Words& words, std::string_view options) {
    std::ranges::copy(split(options, ' '), std::back_inserter(words));
}

std::unique_ptr<tool::Subprocess> start_ffmpeg(const Settings& settings,
                                               const Words& arguments) try {
    Words words{settings.ffmpeg.string()};
    append(words, "-nostdin -loglevel error -y");
    words.insert(words.end(), arguments.begin(), arguments.end());
    return tool::start(words);
} catch (const std::system_error& error) {
    throw std::runtime_error("cannot run " + settings.ffmpeg.string() + ": " +
                             error.code().message());
}

std::string little_endian(std::uint32_t value, int bytes = 4) {
    std::string text = big_endian(value, bytes);
    std::ranges::reverse(text);
    return text;
}

/// IVF is the simplest container that gives each frame a time.
std::string ivf_header(Size size, double rate) {
    return "DKIF" + little_endian(0, 2) + little_endian(32, 2) + "RGBA" +
           little_endian(size.width, 2) + little_endian(size.height, 2) +
           little_endian(std::lround(1000 * rate)) + little_endian(1000) + std::string(8, '\0');
}

/// Left to itself, an older ffmpeg fills an .mp4's skipped frames with copies, and falls further
/// behind. The option against that has had two names.
std::string option_to_keep_times(const Settings& settings) {
    Words trial;
    append(trial, "-fps_mode passthrough -version");
    return start_ffmpeg(settings, trial)->finish().has_succeeded ? "-fps_mode passthrough"
                                                                 : "-vsync passthrough";
}

void append_codec(Words& words, const Settings& settings, const MovieFrame& frame) {
    // Colour at half the resolution would mix woven eyes, but it is all that some players know.
    append(words, frame.is_woven() ? "-pix_fmt yuv444p" : "-pix_fmt yuv420p");
    append(words,
           "-vf "
           "scale=out_color_matrix=bt709:out_range=tv,setparams=color_primaries=bt709:color_trc="
           "iec61966-2-1 -color_range tv -colorspace bt709 "
           "-color_primaries bt709 -color_trc iec61966-2-1");
    if (container_of(settings.record) == MovieContainer::webm) {
        append(words,
               "-c:v libvpx-vp9 -crf 24 -b:v 0 -deadline realtime -cpu-used 7 -row-mt 1 "
               "-lag-in-frames 0");
        return;
    }
    append(words, "-c:v libx264 -crf 17 -preset superfast -bf 0");
    if (!settings.save_as) append(words, "-x264-params frame-packing=3");
}

/// Each is written in pieces of half a second.
void append_container(Words& words, const Settings& settings) {
    const std::optional<MovieContainer> container = container_of(settings.record);
    append(words, "-flush_packets 1");
    if (container == MovieContainer::mp4) {
        append(words, option_to_keep_times(settings));
        return append(words, "-f mp4 -movflags empty_moov+default_base_moof -frag_duration 500000");
    }
    append(words, container == MovieContainer::webm ? "-f webm" : "-f matroska");
    append(words, "-cluster_time_limit 500");
    if (!settings.save_as) append(words, "-metadata:s:v stereo_mode=left_right");
}

}  // namespace

Encoder::Encoder(const Settings& settings, const MovieFrame& frame) {
    Words words;
    append(words, "-f ivf -probesize 32 -fpsprobesize 0 -c:v rawvideo -i pipe:0");
    append_codec(words, settings, frame);
    append_container(words, settings);
    words.push_back(as_argument(settings.record));
    ffmpeg_ = start_ffmpeg(settings, words);
    ffmpeg_->write(ivf_header(frame.picture().size, settings.record_rate));
}

void Encoder::add(const ConstPixels& picture, std::int64_t number) {
    const std::string_view bytes(reinterpret_cast<const char*>(picture.top_row),
                                 picture.size.area() * sizeof(Pixel));
    if (ffmpeg_->write(little_endian(bytes.size()) + little_endian(number) +
                       little_endian(number >> 32)) &&
        ffmpeg_->write(bytes))
        return;
    finish();
    throw std::runtime_error("ffmpeg has ended early");
}

void Encoder::finish() {
    const auto [has_succeeded, errors] = ffmpeg_->finish();
    if (has_succeeded) return;
    const std::string complaint = split(trimmed(errors), '\n').front();
    throw std::runtime_error(complaint.empty() ? "ffmpeg has failed" : "ffmpeg says: " + complaint);
}

void put_index_first(const Settings& settings) {
    if (container_of(settings.record) != MovieContainer::mp4) return;
    const std::filesystem::path movie = canonical(settings.record);
    const auto draft = movie.parent_path() / (".stereoshim-" + to_text(std::random_device()()));
    Words words{"-i", as_argument(movie)};
    append(words, "-c copy -f mp4 -movflags faststart");
    words.push_back(as_argument(draft));
    const auto [has_succeeded, errors] = start_ffmpeg(settings, words)->finish();
    std::error_code stays_as_it_is;
    if (has_succeeded && errors.empty()) {
        permissions(draft, status(movie).permissions(), stays_as_it_is);
        rename(draft, movie, stays_as_it_is);
    }
    remove(draft, stays_as_it_is);
}

}  // namespace stereoshim::recorder
