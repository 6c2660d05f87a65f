#pragma once

#include <vector>

namespace stereoshim {

/// Of the attributes that a context was created with, the pairs that must agree throughout its
/// share group, and then a 0. Empty if there are none. GLX and WGL number them alike.
inline std::vector<int> sharing_attributes(const int* attributes) {
    constexpr int reset_notification_strategy = 0x8256;
    constexpr int no_error = 0x31B3;
    std::vector<int> kept;
    for (const int* pair = attributes; pair && pair[0] != 0; pair += 2) {
        if (pair[0] == reset_notification_strategy || pair[0] == no_error) {
            kept.insert(kept.end(), pair, pair + 2);
        }
    }
    if (!kept.empty()) kept.push_back(0);
    return kept;
}

}  // namespace stereoshim
