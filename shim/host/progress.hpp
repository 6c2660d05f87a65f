#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

/// How a launcher that waits for frames and the library inside the program understand each other.
namespace stereoshim::progress {

/// A file, to which the library adds a line for each event below.
inline constexpr const char* file_variable = "STEREOSHIM_PROGRESS";
/// After how many stereo frames it has done.
inline constexpr const char* frames_variable = "STEREOSHIM_FRAMES";
/// Where it then saves that frame, if anywhere.
inline constexpr const char* snapshot_variable = "STEREOSHIM_SNAPSHOT";

/// Set if movies are to have every frame, and not to follow the clock.
inline constexpr const char* every_frame_variable = "STEREOSHIM_EVERY_FRAME";
/// With this the launcher has settled the file of `record`. After a colon comes the stamp that it
/// had then, so the first process that records changes it, and no other starts.
inline constexpr const char* movie_stamp_variable = "STEREOSHIM_MOVIE_STAMP";

/// What those hold.
struct Order {
    std::filesystem::path file;  ///< Empty if no launcher waits.
    int frames = 0;
    std::filesystem::path snapshot;
    bool keeps_every_frame = false;
    std::optional<std::string> movie_stamp{};
};

/// Set by the short form, whose windows name their output and the key for help.
inline constexpr const char* greeting_variable = "STEREOSHIM_GREETING";
/// A file that the library makes at the first frame of any kind.
inline constexpr const char* first_frame_variable = "STEREOSHIM_FIRST_FRAME";

/// Set for the test card, which needs the pair even from a driver that has stereo.
inline constexpr const char* card_variable = "STEREOSHIM_CARD";
/// The file in which the card tells the doctor whether a known pair reached the screen.
inline constexpr const char* verdict_variable = "STEREOSHIM_VERDICT";

inline constexpr std::string_view frame = "frame ";        ///< With the process's id.
inline constexpr std::string_view recorder = "recorder ";  ///< With its process's id.
inline constexpr std::string_view no_movie = "no movie ";  ///< With the cause.
inline constexpr std::string_view done = "done";
inline constexpr std::string_view failed = "failed ";  ///< With the cause.

}  // namespace stereoshim::progress
