#pragma once

#include <string>
#include <string_view>
#include <vector>

/// Reads what panorama_file writes into XMP. These take any bytes.
namespace stereoshim::panorama {

bool is_equirectangular(std::string_view xmp);
/// Whether the left eye lies over the right.
bool is_stacked(std::string_view xmp);
/// The file that Cardboard Camera's form keeps the right eye in. Empty if there is none.
std::string right_eye_in(const std::vector<std::string_view>& extended_xmp);

}  // namespace stereoshim::panorama
