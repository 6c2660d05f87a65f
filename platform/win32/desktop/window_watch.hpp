#pragma once

#include <memory>
#include <vector>

#include "platform/win32/system.hpp"

/// Learns of changes to the program's windows from its messages, which stay as they were.
namespace stereoshim::win32 {

/// Counts for all watched windows together.
struct WindowNews {
    unsigned changes = 0;
    unsigned exposures = 0;
};
WindowNews window_news();

/// Is set whenever there is news.
HANDLE news_event();

/// Watches the threads of a window and its ancestors for as long as it is kept. Make it on the
/// window's own thread where possible: Wine is slow to tell a thread of another's hook.
using Watch = std::vector<std::shared_ptr<std::remove_pointer_t<HHOOK>>>;
Watch watch(HWND window);

}  // namespace stereoshim::win32
