// A stereo program that does what its arguments say, in their order:
//   draw N     N frames, whose left eye is red and whose right eye is green. Blue counts them by 8.
//   noise N    N frames that no codec can shrink, at 50 a second
//   size WxH   resize the window
//   window WxH go on in a new window
//   sleep MS
//   run COMMAND, crash, and fork, whose child exits at once

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <functional>
#include <random>
#include <string>
#include <vector>

#include "tests/x11/probes/scene.hpp"

namespace {

std::vector<std::string> script;
Display* display = nullptr;
Window window = None;

void draw_frame(bool is_noisy) {
    static int count = 0;
    static std::minstd_rand random;
    for (const GLenum eye : {GL_BACK_LEFT, GL_BACK_RIGHT}) {
        glDrawBuffer(eye);
        glClearColor(eye == GL_BACK_LEFT ? 1 : 0, eye == GL_BACK_RIGHT ? 1 : 0, count * 8 / 255.F,
                     1);
        glClear(GL_COLOR_BUFFER_BIT);
        std::vector<std::uint32_t> noise(is_noisy ? 128 * 128 : 0);
        std::ranges::generate(noise, std::ref(random));
        if (is_noisy) glDrawPixels(128, 128, GL_RGBA, GL_UNSIGNED_BYTE, noise.data());
    }
    glXSwapBuffers(display, window);
    if (is_noisy) usleep(20'000);
    ++count;
}

void resize(const std::string& size) {
    const int width = std::stoi(size);
    const int height = std::stoi(size.substr(size.find('x') + 1));
    XResizeWindow(display, window, width, height);
    XSync(display, False);
    glViewport(0, 0, width, height);
}

void open_another_window() {
    XWindowAttributes first{};
    XGetWindowAttributes(display, window, &first);
    XSetWindowAttributes attributes{};
    attributes.colormap = first.colormap;
    window = XCreateWindow(display, first.root, 40, 0, 1, 1, 0, first.depth, InputOutput,
                           first.visual, CWColormap | CWBorderPixel, &attributes);
    XMapWindow(display, window);
    glXMakeCurrent(display, window, glXGetCurrentContext());
}

void follow_script(Display* its_display, Window its_window) {
    display = its_display;
    window = its_window;
    for (auto word = script.begin(); word != script.end();) {
        const std::string verb = *word++;
        if (verb == "draw" || verb == "noise") {
            for (int count = std::stoi(*word++); count > 0; --count) draw_frame(verb == "noise");
        }
        if (verb == "window") open_another_window();
        if (verb == "size" || verb == "window") resize(*word++);
        if (verb == "sleep") usleep(1000 * std::stoi(*word++));
        if (verb == "run" && std::system(word++->c_str()) != 0) std::exit(1);
        if (verb == "crash") raise(SIGKILL);
        if (verb == "fork" && fork() == 0) std::exit(0);
        if (verb == "fork") wait(nullptr);
    }
    std::exit(0);
}

}  // namespace

int main(int argc, char** argv) {
    script.assign(argv + 1, argv + argc);
    return probe::show_scene(
        [](const char* name) { return glXGetProcAddress(reinterpret_cast<const GLubyte*>(name)); },
        follow_script);
}
