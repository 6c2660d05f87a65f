#include "tests/support/user.hpp"

#include "tests/support/x11.hpp"

#include <X11/extensions/XTest.h>
#include <X11/keysym.h>

namespace stereoshim::test {
namespace {

void press_together(const std::vector<KeySym>& keys) {
    for (const bool down : {true, false}) {
        for (const KeySym key : keys)
            XTestFakeKeyEvent(display(), XKeysymToKeycode(display(), key), down, 0);
    }
    XSync(display(), False);
}

}  // namespace

Picture capture_screen(const Rect& area) { return capture(DefaultRootWindow(display()), area); }

void focus(const TestWindow& window) {
    XSelectInput(display(), window.native().window, KeyPressMask | ButtonPressMask | ExposureMask);
    XSetInputFocus(display(), window.native().window, RevertToNone, CurrentTime);
    XSync(display(), False);
}

void press_hotkey(int number) {
    press_together(
        {XK_Control_L, XK_Shift_L, static_cast<KeySym>(number ? XK_F1 + number - 1 : XK_Return)});
}

void press_letter(char letter) { press_together({static_cast<KeySym>(letter)}); }

void move_pointer(Point place) {
    XTestFakeMotionEvent(display(), 0, place.x, place.y, 0);
    XSync(display(), False);
}

void click() {
    for (const bool down : {true, false}) XTestFakeButtonEvent(display(), Button1, down, 0);
    XSync(display(), False);
}

std::vector<std::string> input_of(const TestWindow& window) {
    static std::vector<std::string> input;
    for (XEvent event; XCheckWindowEvent(display(), window.native().window, ~0L, &event);) {
        const KeySym key = event.type == KeyPress ? XLookupKeysym(&event.xkey, 0) : NoSymbol;
        if (key >= XK_a && key <= XK_z)
            input.push_back(std::string("key ") + static_cast<char>(key));
        if (IsFunctionKey(key)) input.emplace_back("key");
        if (event.type == Expose) input.emplace_back("paint");
        if (event.type == ButtonPress)
            input.push_back("click " + std::to_string(event.xbutton.x) + " " +
                            std::to_string(event.xbutton.y));
    }
    return input;
}

}  // namespace stereoshim::test
