#pragma once

#include <string_view>

#include <glm/vec2.hpp>

#include "shim/layout/layout.hpp"

/// What we draw over the pair, in every pane of a layout and squeezed as the pane is.
namespace stereoshim {

/// Lines of text that both eyes see in the plane of the screen.
void add_notice(Layout& layout, std::string_view text);

/// An arrow whose tip is at this place, from 0 to 1 across and down the picture.
void add_pointer(Layout& layout, glm::dvec2 place);

}  // namespace stereoshim
