#include "window.h"

#include <GL/glx.h>
#include <X11/keysym.h>
#include <stdio.h>
#include <stdlib.h>

static Display* display;
static Window window;
static int double_buffered;

static void give_up(const char* title, const char* reason) {
    fprintf(stderr, "%s: %s\n", title, reason);
    exit(EXIT_FAILURE);
}

static XVisualInfo* choose_visual(int flags) {
    int wanted[8] = {GLX_RGBA, GLX_RED_SIZE, 8, GLX_DEPTH_SIZE, 16};
    int* next = wanted + 5;
    if (flags & WINDOW_STEREO) *next++ = GLX_STEREO;
    if (double_buffered) *next++ = GLX_DOUBLEBUFFER;
    *next = None;
    return glXChooseVisual(display, DefaultScreen(display), wanted);
}

void window_open(const char* title, int width, int height, int flags) {
    display = XOpenDisplay(NULL);
    if (!display) give_up(title, "cannot open the display");
    double_buffered = !(flags & WINDOW_SINGLE_BUFFERED);
    XVisualInfo* visual = choose_visual(flags);
    if (!visual) give_up(title, "the driver has no such visual");

    const Window root = DefaultRootWindow(display);
    XSetWindowAttributes attributes = {
        .colormap = XCreateColormap(display, root, visual->visual, AllocNone),
        .event_mask = ExposureMask | KeyPressMask | ButtonPressMask | Button1MotionMask};
    window = XCreateWindow(display, root, 0, 0, width, height, 0, visual->depth, InputOutput,
                           visual->visual, CWColormap | CWBorderPixel | CWEventMask, &attributes);
    Atom close_button = XInternAtom(display, "WM_DELETE_WINDOW", False);
    XSetWMProtocols(display, window, &close_button, 1);
    XStoreName(display, window, title);

    GLXContext context = glXCreateContext(display, visual, NULL, True);
    XFree(visual);
    if (!context || !glXMakeCurrent(display, window, context)) give_up(title, "no OpenGL context");
}

static int key_of(XKeyEvent* event) {
    const KeySym symbol = XLookupKeysym(event, 0);
    switch (symbol) {
        case XK_Left: return ARROW_LEFT;
        case XK_Right: return ARROW_RIGHT;
        case XK_Up: return ARROW_UP;
        case XK_Down: return ARROW_DOWN;
        default: return (int)symbol;
    }
}

static void redraw(const WindowHandlers* handlers) {
    XWindowAttributes size;
    XGetWindowAttributes(display, window, &size);
    handlers->draw(size.width, size.height);
    if (double_buffered) {
        glXSwapBuffers(display, window);
    } else {
        glFlush();
    }
}

void window_run(WindowHandlers handlers) {
    XButtonEvent pointer = {0};
    XMapWindow(display, window);
    for (XEvent event;;) {
        XNextEvent(display, &event);
        switch (event.type) {
            case ClientMessage: return;
            case KeyPress:
                if (key_of(&event.xkey) == XK_Escape) return;
                if (handlers.key) handlers.key(key_of(&event.xkey));
                break;
            case ButtonPress: pointer = event.xbutton; break;
            case MotionNotify:
                if (!handlers.drag) break;
                handlers.drag(event.xmotion.x - pointer.x, event.xmotion.y - pointer.y);
                pointer.x = event.xmotion.x;
                pointer.y = event.xmotion.y;
                break;
        }
        if (!XPending(display)) redraw(&handlers);
    }
}
