#pragma once

#include <vector>

namespace stereoshim::x11 {

enum class Wish { no, yes, either };

/// A list of attributes, taken apart. The program's own may be in read-only memory.
struct Request {
    Wish stereo = Wish::no;
    std::vector<int> without_stereo;  ///< What to ask the driver for. It ends with None.
};

/// For glXChooseVisual, where the Boolean attributes have no value.
Request read_visual_request(const int* attributes);

/// For glXChooseFBConfig, where all have one, and no list at all matches every config.
Request read_config_request(const int* attributes);

}  // namespace stereoshim::x11
