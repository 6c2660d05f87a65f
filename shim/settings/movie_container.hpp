#pragma once

#include <filesystem>
#include <optional>

#include "shim/support/text.hpp"

namespace stereoshim {

enum class MovieContainer { mp4, matroska, webm };

/// By the name's ending, in any letter case.
inline std::optional<MovieContainer> container_of(const std::filesystem::path& movie) {
    const std::string ending = lower_case(movie.extension().string());
    if (ending == ".mp4") return MovieContainer::mp4;
    if (ending == ".mkv") return MovieContainer::matroska;
    if (ending == ".webm") return MovieContainer::webm;
    return std::nullopt;
}

}  // namespace stereoshim
