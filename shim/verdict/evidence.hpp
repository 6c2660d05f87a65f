#pragma once

#include <filesystem>
#include <span>

#include "shim/verdict/inspection.hpp"

namespace stereoshim::verdict {

/// The two pictures that show what is wrong with a pair.
struct Evidence {
    std::filesystem::path marked;    ///< Both eyes, with a frame around the place of each finding.
    std::filesystem::path parallax;  ///< The left eye's edges, coloured by their depth.
};

/// As NAME-marked.png and NAME-parallax.png. Throws a std::runtime_error if it cannot.
Evidence save_evidence(const std::filesystem::path& name, Inspection& inspection,
                       std::span<const Finding> findings);

}  // namespace stereoshim::verdict
