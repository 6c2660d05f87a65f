#pragma once

#include <GL/glx.h>

#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

namespace stereoshim::benchmarks {

inline constexpr int full_width = 1920;
inline constexpr int full_height = 1080;

/// With a context of its own. Both last as long as the process.
class PlainWindow {
public:
    PlainWindow(const std::string& mode, int width, int height, int swap_interval = 0)
        : mode_(mode) {
        Display* const display = connection();
        std::vector wanted{
            GLX_RGBA, GLX_DOUBLEBUFFER, GLX_RED_SIZE, 8, GLX_DEPTH_SIZE, 24, GLX_STENCIL_SIZE, 8};
        if (mode == "quad") wanted.push_back(GLX_STEREO);
        wanted.push_back(None);
        XVisualInfo* visual =
            display ? glXChooseVisual(display, DefaultScreen(display), wanted.data()) : nullptr;
        if (!visual) throw std::runtime_error("no display, or no such visual");

        const Window root = DefaultRootWindow(display);
        XSetWindowAttributes attributes{};
        attributes.colormap = XCreateColormap(display, root, visual->visual, AllocNone);
        attributes.override_redirect = True;
        window_ = XCreateWindow(display, root, 0, 0, width, height, 0, visual->depth, InputOutput,
                                visual->visual, CWColormap | CWBorderPixel | CWOverrideRedirect,
                                &attributes);
        XMapWindow(display, window_);
        glXMakeCurrent(display, window_, glXCreateContext(display, visual, nullptr, True));
        XFree(visual);
        const std::string extensions = glXQueryExtensionsString(display, DefaultScreen(display));
        if (extensions.find("GLX_EXT_swap_control") != std::string::npos) {
            const auto* name = reinterpret_cast<const GLubyte*>("glXSwapIntervalEXT");
            reinterpret_cast<PFNGLXSWAPINTERVALEXTPROC>(glXGetProcAddress(name))(display, window_,
                                                                                 swap_interval);
        }
    }

    void draw_frame(const std::function<void()>& scene) const {
        draw_eyes(scene, GL_BACK_LEFT);
        swap();
    }

    void swap() const { glXSwapBuffers(connection(), window_); }

    /// `left` is the left buffer of the front or the back.
    void draw_eyes(const std::function<void()>& scene, GLenum left) const {
        if (mode_ != "quad" && left == GL_FRONT_LEFT) glDrawBuffer(GL_FRONT);
        const std::vector<double> eyes =
            mode_ == "mono" ? std::vector{0.0} : std::vector{-0.2, 0.2};
        for (const double eye : eyes) {
            if (mode_ == "quad") glDrawBuffer(eye < 0 ? left : left + 1);
            glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
            glMatrixMode(GL_PROJECTION);
            glLoadIdentity();
            glFrustum(-1 - eye / 10, 1 - eye / 10, -0.5625, 0.5625, 1, 30);
            glMatrixMode(GL_MODELVIEW);
            glLoadIdentity();
            glTranslated(-eye, 0, -10);
            scene();
            // Or the driver might drop the first eye at the second clear.
            if (mode_ == "floor" && eye < 0) glFlush();
        }
    }

private:
    static Display* connection() {
        static Display* const display = XOpenDisplay(nullptr);
        return display;
    }

    std::string mode_;
    Window window_ = None;
};

}  // namespace stereoshim::benchmarks
