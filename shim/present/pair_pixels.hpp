#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>

#include "shim/images/eye_pair.hpp"
#include "shim/images/image_ops.hpp"
#include "shim/layout/layout.hpp"
#include "shim/present/window_marks.hpp"

namespace stereoshim {

/// A pair in memory, as RGBA. It needs no context, and outlives the program's.
class PairPixels {
public:
    /// For a thread of the program's.
    static PairPixels of(const EyePair& pair);
    /// Waits until the pair has been drawn. The memory of an earlier pair is used again.
    void read(ImageOps& ops, const EyePair& pair);

    [[nodiscard]] bool is_empty() const { return size().area() == 0; }
    [[nodiscard]] Size size() const { return bottom_up_[left_eye].size(); }
    [[nodiscard]] std::array<ConstPixels, 2> eyes() const;
    /// Compares the pixels only where the pair itself did not tell.
    [[nodiscard]] bool eyes_differ() const;

    /// In both eyes, at the depth of the screen.
    void add(const WindowMarks& marks);
    /// Of each eye, in the proportions that a window shows.
    [[nodiscard]] Size true_size(SourceAspect aspect) const;
    /// At that size. Throws as save_snapshot does.
    void save(const std::filesystem::path& path, const Settings& settings) const;

    std::uint64_t serial = 0;  ///< Differs for each pair of a window.

private:
    std::array<Bitmap, 2> bottom_up_;
    std::optional<Size> unsqueezed_;
    bool is_one_image_ = false;
    mutable std::optional<bool> eyes_differ_;
};

}  // namespace stereoshim
