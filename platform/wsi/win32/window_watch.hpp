#pragma once

#include <memory>
#include <vector>

#include "platform/os/win32/system.hpp"

/// Learns of changes to the program's windows from its messages, which stay as they were.
namespace stereoshim::win32 {

/// Counts for all watched windows together.
struct WindowNews {
    unsigned changes = 0;
    unsigned exposures = 0;
};
WindowNews window_news();

/// For a window of our own.
void report_exposure();

/// The pointer's shape belongs to the window's thread, so this takes effect at its next move.
void hide_pointer_over(HWND window, bool hidden);

/// Is set whenever there is news.
HANDLE news_event();

/// Watches the threads of a window and its ancestors for as long as it is kept. Make it on the
/// window's own thread where possible: Wine is slow to tell a thread of another's hook.
using Watch = std::vector<std::shared_ptr<std::remove_pointer_t<HHOOK>>>;
Watch watch(HWND window);

}  // namespace stereoshim::win32
