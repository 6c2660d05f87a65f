#include <GL/glx.h>
#include <X11/keysym.h>

#include <array>
#include <stdexcept>

#include "platform/card/window.hpp"

namespace stereoshim::card {
namespace {

int key_of(KeySym symbol) {
    switch (symbol) {
        case XK_Left: return arrow_left;
        case XK_Right: return arrow_right;
        case XK_Up: return arrow_up;
        case XK_Down: return arrow_down;
        default: return symbol < arrow_left ? static_cast<int>(symbol) : no_key;
    }
}

class XStereoWindow : public StereoWindow {
public:
    XStereoWindow(const std::string& title, Size size) : display_(XOpenDisplay(nullptr)) {
        if (!display_) throw std::runtime_error("cannot open the display");
        std::array wanted{GLX_RGBA, GLX_DOUBLEBUFFER, GLX_STEREO, GLX_RED_SIZE, 8, 0};
        const std::unique_ptr<XVisualInfo, decltype(&XFree)> visual(
            glXChooseVisual(display_, DefaultScreen(display_), wanted.data()), XFree);
        if (!visual) throw std::runtime_error("the driver has no stereo visual");

        const Window root = DefaultRootWindow(display_);
        XSetWindowAttributes attributes{};
        attributes.colormap = XCreateColormap(display_, root, visual->visual, AllocNone);
        attributes.event_mask = ExposureMask | KeyPressMask;
        window_ = XCreateWindow(display_, root, 0, 0, size.width, size.height, 0, visual->depth,
                                InputOutput, visual->visual,
                                CWColormap | CWBorderPixel | CWEventMask, &attributes);
        Atom close_button = XInternAtom(display_, "WM_DELETE_WINDOW", False);
        XSetWMProtocols(display_, window_, &close_button, 1);
        XStoreName(display_, window_, title.c_str());

        GLXContext context = glXCreateContext(display_, visual.get(), nullptr, True);
        if (!context || !glXMakeCurrent(display_, window_, context))
            throw std::runtime_error("the driver gave no OpenGL context");
        XMapWindow(display_, window_);
    }

    std::optional<int> await_event() override {
        for (XEvent event;;) {
            XNextEvent(display_, &event);
            if (event.type == ClientMessage) return std::nullopt;
            if (event.type == Expose && event.xexpose.count == 0) return no_key;
            if (event.type != KeyPress) continue;
            const KeySym symbol = XLookupKeysym(&event.xkey, 0);
            return symbol == XK_Escape ? std::nullopt : std::optional(key_of(symbol));
        }
    }

    Size size() override {
        XWindowAttributes attributes{};
        XGetWindowAttributes(display_, window_, &attributes);
        return {attributes.width, attributes.height};
    }

    void swap() override { glXSwapBuffers(display_, window_); }

    std::optional<unsigned> read_screen(Point in_window) override {
        // It is an error to read what lies off the screen.
        const XErrorHandler handler = XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
        XImage* image =
            XGetImage(display_, window_, in_window.x, in_window.y, 1, 1, AllPlanes, ZPixmap);
        XSetErrorHandler(handler);
        if (!image) return std::nullopt;
        const unsigned long pixel = XGetPixel(image, 0, 0);
        const auto channel = [&](unsigned long mask) {
            return static_cast<unsigned>(255.0 * (pixel & mask) / mask);
        };
        const unsigned color = channel(image->red_mask) << 16 | channel(image->green_mask) << 8 |
                               channel(image->blue_mask);
        XDestroyImage(image);
        return color;
    }

private:
    Display* display_;
    Window window_ = None;
};

}  // namespace

std::unique_ptr<StereoWindow> open_window(const std::string& title, Size size) {
    return std::make_unique<XStereoWindow>(title, size);
}

}  // namespace stereoshim::card
