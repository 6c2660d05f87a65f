#pragma once

#include <optional>
#include <span>
#include <vector>

#include "shim/images/image_pool.hpp"
#include "shim/sources/eye_source.hpp"

namespace stereoshim {

enum class Packed { above_below, side_by_side };

/// In GL's window coordinates.
struct EyeAreas {
    Rect left;
    Rect right;

    bool operator==(const EyeAreas&) const = default;
};

/// The largest two of these areas that lie as two eyes would. The others are panels and overlays.
std::optional<EyeAreas> find_eye_areas(Packed packed, std::span<const Rect> areas, Size window);

/// For programs that draw each eye into a viewport of its own.
class PackedSource : public EyeSource {
public:
    explicit PackedSource(Packed packed) : packed_(packed) {}

    void draw(BoundTarget& bound, const Draw& draw) override;
    EyePair complete(ImageOps& ops, EyeTarget& target,
                     const std::function<EyePair()>& show_front) override;

private:
    void note_area(const Rect& area);
    EyeAreas choose_areas(Size window);

    Packed packed_;
    Size window_;
    std::vector<Rect> drawn_;  ///< Where the program has drawn since it last drew a pair.
    std::optional<EyeAreas> found_;
    ImagePool pool_;
};

}  // namespace stereoshim
