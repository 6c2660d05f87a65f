#pragma once

#include <filesystem>
#include <string_view>

/// How a launcher that waits for frames and the library inside the program understand each other.
namespace stereoshim::progress {

/// A file, to which the library adds a line for each event below.
inline constexpr const char* file_variable = "STEREOSHIM_PROGRESS";
/// After how many stereo frames it has done.
inline constexpr const char* frames_variable = "STEREOSHIM_FRAMES";
/// Where it then saves that frame, if anywhere.
inline constexpr const char* snapshot_variable = "STEREOSHIM_SNAPSHOT";

/// What those three hold.
struct Order {
    std::filesystem::path file;  ///< Empty if no launcher waits.
    int frames = 0;
    std::filesystem::path snapshot;
};

/// Set by the short form, whose windows name their output and the key for help.
inline constexpr const char* greeting_variable = "STEREOSHIM_GREETING";
/// A file that the library makes at the first frame of any kind.
inline constexpr const char* first_frame_variable = "STEREOSHIM_FIRST_FRAME";

/// Set for the test card, which needs the pair even from a driver that has stereo.
inline constexpr const char* card_variable = "STEREOSHIM_CARD";
/// The file in which the card tells the doctor whether a known pair reached the screen.
inline constexpr const char* verdict_variable = "STEREOSHIM_VERDICT";

inline constexpr std::string_view frame = "frame ";  ///< With the process's id.
inline constexpr std::string_view done = "done";
inline constexpr std::string_view failed = "failed ";  ///< With the cause.

}  // namespace stereoshim::progress
