#pragma once

#include <string>
#include <vector>

namespace stereoshim::card {

/// `stereoshim view`. `layout` is lines of NAME=VALUE, for the files that do not state their own. A
/// file that cannot be read is named and left out. Returns the status.
int view_pictures(std::vector<std::string> files, const std::string& layout);

}  // namespace stereoshim::card
