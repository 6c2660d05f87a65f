#pragma once

#include <cstdint>
#include <memory>

#include "platform/recorder/movie_frame.hpp"
#include "shim/host/tool.hpp"

namespace stereoshim::recorder {

/// The user's ffmpeg, writing `settings.record`. The file plays wherever it is cut off. The
/// functions throw a std::runtime_error with ffmpeg's complaint.
class Encoder {
public:
    Encoder(const Settings& settings, const MovieFrame& frame);

    /// The numbers count frames at the movie's rate. They rise, and may skip.
    void add(const ConstPixels& picture, std::int64_t number);
    void finish();

private:
    std::unique_ptr<tool::Subprocess> ffmpeg_;
};

/// Rewrites a finished .mp4 with its index in front, which slide shows and phones need for seeking.
/// If that fails, the movie stays as it is.
void put_index_first(const Settings& settings);

}  // namespace stereoshim::recorder
