#pragma once

#include <optional>
#include <vector>

#include "shim/images/image_pool.hpp"
#include "shim/optics/eye_areas.hpp"
#include "shim/sources/eye_source.hpp"

namespace stereoshim {

/// For programs that draw each eye into a viewport of its own, while their stereo is on.
class PackedSource : public EyeSource {
public:
    explicit PackedSource(Packed packed) : packed_(packed) {}

    void draw(BoundTarget& bound, const Draw& draw) override;
    void prepare_to_clear(BoundTarget& bound, const Clearing& clearing) override;
    EyePair complete(ImageOps& ops, EyeTarget& target,
                     const std::function<EyePair()>& show_front) override;

private:
    void note_area(const Rect& area);
    void choose_areas(Size window);
    [[nodiscard]] bool is_one_picture() const;

    Packed packed_;
    Size window_;
    std::vector<Rect> drawn_;        ///< Where the program has drawn since it last drew a pair.
    std::optional<EyeAreas> found_;  ///< Empty while it draws one picture.
    bool starts_afresh_ =
        false;  ///< The drawing is a new picture, and not an addition to the last.
    ImagePool pool_;
};

}  // namespace stereoshim
