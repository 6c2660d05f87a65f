#pragma once

#include <vector>

#include "shim/settings/settings.hpp"
#include "shim/sources/picture.hpp"

/// Gives a picture another parallax without the program, from the left eye and its depths.
namespace stereoshim::mono {

DepthSettings wanted_for(const Settings& settings, Size target, const Rect& viewport);

/// For a picture that lies in an image of this size.
bool can_rewarp(const Picture& picture, Size image);

/// Makes the picture's part of `right` again. `bare` is `left` without its overlays.
void rewarp(ImageOps& ops, const Picture& picture, const Image& bare, const Image& left,
            const Image& right);

/// Insets must be made again after what they lie on.
void sort_largest_first(std::vector<Picture>& pictures);

/// For a twin that the program shows again without having drawn it again, as toolkits do. Makes its
/// right eye again if the settings have changed, or its parallax has turned out to be far off.
void bring_up_to_date(ImageOps& ops, Twin& twin, const Settings& settings);

}  // namespace stereoshim::mono
