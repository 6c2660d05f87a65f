#pragma once

#include <string>
#include <vector>

#include "tests/support/test_window.hpp"

/// What a user does at the desktop, by real input events. Each platform defines it.
namespace stereoshim::test {

Picture capture_screen(const Rect& area);

/// From now on the window has the keyboard, and notes its input.
void focus(const TestWindow& window);

/// Ctrl, Shift and this function key, or Enter for 0.
void press_hotkey(int number);
void press_letter(char letter);
void move_pointer(Point place);
void click();

/// All that has reached the window: "key a" for letters, "key" for function keys, "click 3 4",
/// "paint".
std::vector<std::string> input_of(const TestWindow& window);

}  // namespace stereoshim::test
