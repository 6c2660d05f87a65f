#include "shim/capture/movie_file.hpp"

#include <stdexcept>

#include "shim/settings/movie_container.hpp"
#include "shim/support/files.hpp"
#include "shim/support/text.hpp"

namespace stereoshim {
namespace {

#ifdef _WIN32
constexpr char path_separator = ';';
constexpr const char* ffmpeg_name = "ffmpeg.exe";
constexpr const char* how_to_get_ffmpeg = "winget install ffmpeg";
#else
constexpr char path_separator = ':';
constexpr const char* ffmpeg_name = "ffmpeg";
constexpr const char* how_to_get_ffmpeg = "sudo apt install ffmpeg";
#endif

}  // namespace

std::string stamp_of(const std::filesystem::path& movie) {
    std::error_code missing;
    const std::uintmax_t bytes = file_size(movie, missing);
    if (missing || bytes == 0) return "";
    return to_text(bytes) + " " + to_text(last_write_time(movie).time_since_epoch().count());
}

bool is_being_recorded(const std::filesystem::path& movie) try {
    return is_regular_file(movie) && !FileClaim(movie);
} catch (const std::runtime_error&) {
    return false;  // Nobody can be writing a file that may not be written.
}

std::optional<std::filesystem::path> free_movie_name(const std::filesystem::path& movie) {
    std::filesystem::path name = movie;
    for (int number = 2; !is_being_recorded(name); ++number) {
        if (stamp_of(name).empty()) return name;
        name.replace_filename(movie.stem())
            .concat("-" + to_text(number))
            .concat(movie.extension().native());
    }
    return std::nullopt;
}

void check_movie_path(const std::filesystem::path& movie) {
    const std::string cannot = "cannot write '" + printable(movie.string()) + "': ";
    if (!container_of(movie))
        throw std::runtime_error(cannot + "the name must end in .mp4, .mkv or .webm");
    check_writable(movie);
    if (is_being_recorded(movie)) throw std::runtime_error(cannot + "it is being recorded");
}

std::filesystem::path find_ffmpeg(const Settings& settings, const std::string& search_path) {
    std::error_code missing;
    if (is_regular_file(settings.ffmpeg, missing)) return settings.ffmpeg;
    if (!settings.ffmpeg.empty())
        throw std::runtime_error("there is no ffmpeg at " + in_quotes(settings.ffmpeg.string()));
    for (const std::string& name : split(search_path, path_separator)) {
        const std::filesystem::path folder = to_path(name);
        if (!folder.empty() && is_regular_file(folder / ffmpeg_name, missing))
            return absolute(folder / ffmpeg_name);
    }
    throw std::runtime_error(
        std::string("movies need the free program ffmpeg, which is not on the PATH. Install it, as "
                    "with `") +
        how_to_get_ffmpeg + "`, or name its file with --ffmpeg");
}

}  // namespace stereoshim
