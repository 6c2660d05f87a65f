#pragma once

#include <GL/glx.h>

#include <array>
#include <cstdio>

/// A small stereo program. `find(name)` gives it each function, by the route under test.
namespace probe {

#define FIND(name) const auto name = reinterpret_cast<decltype(&::name)>(find(#name))

/// Shows a red left eye and a green right eye, and prints the colour that reached the screen.
template <class Find>
int show_scene(Find find, void (*before_swap)(Display*, Window) = nullptr, bool stereo = true) {
    FIND(glXChooseVisual);
    FIND(glXCreateContext);
    FIND(glXMakeCurrent);
    FIND(glXSwapBuffers);
    FIND(glDrawBuffer);
    FIND(glClearColor);
    FIND(glClear);
    FIND(glFinish);

    Display* display = XOpenDisplay(nullptr);
    std::array<int, 6> wanted{GLX_RGBA, GLX_DOUBLEBUFFER,        GLX_DEPTH_SIZE,
                              1,        stereo ? GLX_STEREO : 0, None};
    XVisualInfo* visual = glXChooseVisual(display, 0, wanted.data());
    if (!visual) return std::puts("refused");
    XSetWindowAttributes attributes{};
    attributes.colormap =
        XCreateColormap(display, DefaultRootWindow(display), visual->visual, AllocNone);
    const Window window =
        XCreateWindow(display, DefaultRootWindow(display), 0, 0, 32, 32, 0, visual->depth,
                      InputOutput, visual->visual, CWColormap | CWBorderPixel, &attributes);
    XMapWindow(display, window);
    glXMakeCurrent(display, window, glXCreateContext(display, visual, nullptr, True));
    if (before_swap) before_swap(display, window);

    for (int frame = 0; frame < 2; ++frame) {
        for (const GLenum eye : {GL_BACK_LEFT, GL_BACK_RIGHT}) {
            if (stereo) glDrawBuffer(eye);
            glClearColor(eye == GL_BACK_LEFT ? 1 : 0, eye == GL_BACK_RIGHT ? 1 : 0, 0, 1);
            glClear(GL_COLOR_BUFFER_BIT);
        }
        glXSwapBuffers(display, window);
        glFinish();
        XImage* image = XGetImage(display, window, 5, 5, 1, 1, AllPlanes, ZPixmap);
        std::printf("%06lx\n", XGetPixel(image, 0, 0) & 0xffffff);
    }
    return 0;
}

}  // namespace probe
