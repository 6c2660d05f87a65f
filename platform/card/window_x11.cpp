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

class XGlWindow : public GlWindow {
public:
    XGlWindow(const std::string& title, Size size, Eyes eyes)
        : display_(XOpenDisplay(nullptr)), usual_size_(size) {
        if (!display_) throw std::runtime_error("cannot open the display");
        std::array wanted{
            GLX_RGBA, GLX_DOUBLEBUFFER, GLX_RED_SIZE, 8, eyes == Eyes::two ? GLX_STEREO : 0, 0};
        const std::unique_ptr<XVisualInfo, decltype(&XFree)> visual(
            glXChooseVisual(display_, DefaultScreen(display_), wanted.data()), XFree);
        if (!visual) throw std::runtime_error("the driver has no stereo visual");

        const Window root = DefaultRootWindow(display_);
        XSetWindowAttributes attributes{};
        attributes.colormap = XCreateColormap(display_, root, visual->visual, AllocNone);
        attributes.event_mask = ExposureMask | KeyPressMask | ButtonPressMask | ButtonReleaseMask |
                                PointerMotionMask | StructureNotifyMask;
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

    std::optional<Event> await_event() override {
        for (XEvent event;;) {
            XNextEvent(display_, &event);
            const bool is_escape =
                event.type == KeyPress && XLookupKeysym(&event.xkey, 0) == XK_Escape;
            if (is_escape || event.type == ClientMessage) return std::nullopt;
            if (note(event)) return last_;
        }
    }

    Size size() override {
        XWindowAttributes attributes{};
        XGetWindowAttributes(display_, window_, &attributes);
        return {attributes.width, attributes.height};
    }

    void set_title(const std::string& title) override {
        XStoreName(display_, window_, title.c_str());
        XChangeProperty(display_, window_, XInternAtom(display_, "_NET_WM_NAME", False),
                        XInternAtom(display_, "UTF8_STRING", False), 8, PropModeReplace,
                        reinterpret_cast<const unsigned char*>(title.data()),
                        static_cast<int>(title.size()));
    }

    void fill_monitor(bool fills) override {
        const Window root = DefaultRootWindow(display_);
        XWindowAttributes screen{};
        XGetWindowAttributes(display_, root, &screen);
        if (!(screen.all_event_masks & SubstructureRedirectMask)) {  // There is no window manager.
            const Size size = fills ? Size{screen.width, screen.height} : usual_size_;
            XMoveResizeWindow(display_, window_, 0, 0, size.width, size.height);
            return;
        }
        XEvent request{};
        request.xclient.type = ClientMessage;
        request.xclient.window = window_;
        request.xclient.message_type = XInternAtom(display_, "_NET_WM_STATE", False);
        request.xclient.format = 32;
        request.xclient.data.l[0] = fills;
        request.xclient.data.l[1] =
            static_cast<long>(XInternAtom(display_, "_NET_WM_STATE_FULLSCREEN", False));
        XSendEvent(display_, root, False, SubstructureRedirectMask | SubstructureNotifyMask,
                   &request);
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
    /// Returns whether the window must be drawn for it.
    bool note(XEvent& event) {
        last_.key = event.type == KeyPress ? key_of(XLookupKeysym(&event.xkey, 0)) : no_key;
        last_.is_only_motion = event.type == MotionNotify;
        switch (event.type) {
            case Expose: is_mapped_ = true; return event.xexpose.count == 0;
            case ConfigureNotify: return is_mapped_;
            case MotionNotify:
                last_.pointer = {event.xmotion.x, event.xmotion.y};
                return XPending(display_) == 0;
            case ButtonPress:
            case ButtonRelease:
                last_.pointer = {event.xbutton.x, event.xbutton.y};
                if (event.xbutton.button == Button1)
                    last_.button_is_down = event.type == ButtonPress;
                return true;
            default: return event.type == KeyPress;
        }
    }

    Display* display_;
    Size usual_size_;
    Window window_ = None;
    Event last_;
    bool is_mapped_ = false;
};

}  // namespace

std::unique_ptr<GlWindow> open_window(const std::string& title, Size size, Eyes eyes) {
    return std::make_unique<XGlWindow>(title, size, eyes);
}

}  // namespace stereoshim::card
