#include "tests/support/user.hpp"

#include "tests/support/win32.hpp"

namespace stereoshim::test {
namespace {

std::vector<std::string> noted_input;

LRESULT CALLBACK note_input(HWND window, UINT message, WPARAM key, LPARAM place) {
    if (message == WM_KEYDOWN && key >= 'A' && key <= 'Z')
        noted_input.push_back(std::string("key ") + static_cast<char>(key - 'A' + 'a'));
    if (message == WM_KEYDOWN && key >= VK_F1 && key <= VK_F12) noted_input.emplace_back("key");
    if (message == WM_PAINT) noted_input.emplace_back("paint");
    if (message == WM_LBUTTONDOWN)
        noted_input.push_back("click " + std::to_string(LOWORD(place)) + " " +
                              std::to_string(HIWORD(place)));
    return DefWindowProcW(window, message, key, place);
}

void press_together(const std::vector<int>& keys) {
    for (const DWORD motion : {0, KEYEVENTF_KEYUP}) {
        for (const int key : keys) keybd_event(key, 0, motion, 0);
    }
    handle_messages();
}

}  // namespace

void focus(const TestWindow& window) {
    SetForegroundWindow(window.native().window);
    handle_messages();
    SetWindowLongPtrW(window.native().window, GWLP_WNDPROC, reinterpret_cast<LONG_PTR>(note_input));
}

void press_hotkey(int number) {
    press_together({VK_CONTROL, VK_SHIFT, number ? VK_F1 + number - 1 : VK_RETURN});
}

void press_letter(char letter) { press_together({letter - 'a' + 'A'}); }

void move_pointer(Point place) {
    SetCursorPos(place.x, place.y);
    handle_messages();
}

void click() {
    for (const DWORD motion : {MOUSEEVENTF_LEFTDOWN, MOUSEEVENTF_LEFTUP})
        mouse_event(motion, 0, 0, 0, 0);
}

std::vector<std::string> input_of(const TestWindow& /*window*/) {
    handle_messages();
    return noted_input;
}

}  // namespace stereoshim::test
