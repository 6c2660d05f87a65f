// Linked to GL. Its constructors take the addresses, before anyone can look up its symbols.

#include <sys/wait.h>
#include <unistd.h>

#include <cinttypes>
#include <cstdlib>
#include <map>
#include <string>
#include <thread>

#include "tests/x11/probes/scene.hpp"

namespace {

#define LINKED(name) \
    { #name, reinterpret_cast < void*>(&(name)) }
const std::map<std::string, void*> functions{LINKED(glXChooseVisual), LINKED(glXCreateContext),
                                             LINKED(glXMakeCurrent),  LINKED(glXSwapBuffers),
                                             LINKED(glDrawBuffer),    LINKED(glClearColor),
                                             LINKED(glClear),         LINKED(glFinish)};

void* linked(const char* name) { return functions.at(name); }

}  // namespace

#ifdef PLUGIN
extern "C" {
[[gnu::visibility("default")]] void (*volatile glSamplerParameteri)() =
    nullptr;  // NOLINT: GL's name
}

extern "C" [[gnu::visibility("default"), gnu::weak]] const char* owner() { return "plug-in"; }

extern "C" [[gnu::visibility("default")]] int start() {
    glSamplerParameteri = glFinish;  // As some programs keep their extensions.
    std::puts(owner());
    return probe::show_scene(linked);
}
#else
namespace {

template <class Pointer>
Pointer extension(const char* name) {
    return reinterpret_cast<Pointer>(glXGetProcAddress(reinterpret_cast<const GLubyte*>(name)));
}

void pace(Display* display, Window window) {
    extension<PFNGLXSWAPINTERVALEXTPROC>("glXSwapIntervalEXT")(display, window, 2);
    const std::int64_t target =
        extension<PFNGLXSWAPBUFFERSMSCOMLPROC>("glXSwapBuffersMscOML")(display, window, 10, 0, 0);
    std::int64_t ignored = 0;
    std::int64_t swaps = 0;
    extension<PFNGLXWAITFORSBCOMLPROC>("glXWaitForSbcOML")(display, window, target, &ignored,
                                                           &ignored, &swaps);
    std::printf("%" PRId64 " of %" PRId64 " swaps done\n", swaps, target);
}

/// Leaves the presenter busy with its first frames.
void exit_at_once(Display* /*display*/, Window /*window*/) {
    for (const GLenum buffer : {GL_FRONT, GL_FRONT_RIGHT}) {
        glDrawBuffer(buffer);
        glClear(GL_COLOR_BUFFER_BIT);
        glFlush();
    }
    std::exit(3);
}

void exit_elsewhere(Display* display, Window window) {
    glXSwapBuffers(display, window);
    std::thread([] {
        usleep(50'000);
        std::exit(4);
    }).detach();
    for (;;) pause();
}

void animate(Display* display, Window window) {
    for (int frame = 0; frame < 40; ++frame) {
        glDrawBuffer(GL_BACK_LEFT);
        glClearColor(1, 0, 0, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        glXSwapBuffers(display, window);
    }
}

void copy_area(Display* display, Window /*window*/) {
    const Window root = DefaultRootWindow(display);
    XCopyArea(display, root, root, DefaultGC(display, 0), 100, 0, 1, 1, 101, 0);
}

void list_extensions(Display* display, Window /*window*/) {
    std::puts(glXQueryExtensionsString(display, 0));
}

void fork_and_exit(Display* /*display*/, Window /*window*/) {
    if (fork() == 0) std::exit(7);
    int status = 0;
    wait(&status);
    std::printf("child %d\n", WEXITSTATUS(status));
}

}  // namespace

int main(int argc, char** argv) {
    const std::map<std::string, void (*)(Display*, Window)> acts{
        {"pace", pace},       {"exit", exit_at_once},          {"exit-elsewhere", exit_elsewhere},
        {"animate", animate}, {"extensions", list_extensions}, {"fork", fork_and_exit},
        {"copy", copy_area}};
    if (argc > 1 && argv[1] == std::string("mono"))
        return probe::show_scene(linked, nullptr, false);
    return probe::show_scene(linked, argc > 1 ? acts.at(argv[1]) : nullptr);
}
#endif
