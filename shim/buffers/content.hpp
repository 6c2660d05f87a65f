#pragma once

namespace stereoshim {

/// What a command does, or all the commands in a segment of a display list.
enum class Content {
    unknown,          ///< A list that we did not see compiled, or did not sort.
    attributes,       ///< At most colours, normals and the like, which go with any other content.
    state,            ///< It draws nothing.
    raster_position,  ///< From a point in space.
    window_position,  ///< The raster position, from a pixel.
    geometry,
    rectangles,      ///< Geometry that has no z.
    pixels,          ///< Bitmaps and pixel rectangles.
    part_primitive,  ///< A glBegin without its glEnd, or the reverse.
};

}  // namespace stereoshim
