// Programs that are correct but unusual. Each ends with the status 0 unless we have harmed it.

#include <fcntl.h>
#include <pthread.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <GL/glx.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cfenv>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cwchar>
#include <fstream>
#include <map>
#include <string>
#include <thread>
#include <vector>

namespace {

Display* display = nullptr;
Window window = None;
GLXFBConfig config = nullptr;

GLXContext new_context() {
    return glXCreateNewContext(display, config, GLX_RGBA_TYPE, nullptr, True);
}

void open_window(bool stereo = true) {
    XInitThreads();
    display = XOpenDisplay(nullptr);
    const std::array<int, 9> wanted{GLX_DOUBLEBUFFER, True, GLX_STEREO, stereo, GLX_RED_SIZE, 8,
                                    GLX_DEPTH_SIZE,   24,   None};
    int count = 0;
    config = *glXChooseFBConfig(display, DefaultScreen(display), wanted.data(), &count);
    const XVisualInfo* visual = glXGetVisualFromFBConfig(display, config);
    const Window root = DefaultRootWindow(display);
    XSetWindowAttributes attributes{};
    attributes.colormap = XCreateColormap(display, root, visual->visual, AllocNone);
    window = XCreateWindow(display, root, 0, 0, 64, 64, 0, visual->depth, InputOutput,
                           visual->visual, CWColormap | CWBorderPixel, &attributes);
    XMapWindow(display, window);
    glXMakeCurrent(display, window, new_context());
}

void draw(int frames = 3) {
    for (; frames > 0; --frames) {
        for (const GLenum eye : {GL_BACK_LEFT, GL_BACK_RIGHT}) {
            glDrawBuffer(eye);
            glClearColor(eye == GL_BACK_LEFT ? 1 : 0, eye == GL_BACK_RIGHT ? 1 : 0, 0, 1);
            glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        }
        glXSwapBuffers(display, window);
    }
    glFinish();
}

unsigned long shown() {
    return XGetPixel(XGetImage(display, window, 5, 5, 1, 1, AllPlanes, ZPixmap), 0, 0) & 0xffffff;
}

bool shows_right_eye() {
    open_window();
    draw();
    return shown() == 0x00ff00;
}

bool ends_at_its_first_swap() {
    open_window();
    glDrawBuffer(GL_BACK_RIGHT);
    glClear(GL_COLOR_BUFFER_BIT);
    glXSwapBuffers(display, window);
    return true;
}

bool forks() {
    shows_right_eye();
    if (fork() == 0) std::exit(0);
    int status = -1;
    wait(&status);
    return status == 0;
}

bool leaves_the_rest_to_a_thread() {
    shows_right_eye();
    glXMakeCurrent(display, None, nullptr);
    XCloseDisplay(display);
    std::thread([] {
        usleep(500'000);
        if (!shows_right_eye()) std::_Exit(1);
        glXMakeCurrent(display, None, nullptr);
        XCloseDisplay(display);
    }).detach();
    pthread_exit(nullptr);
}

bool cancels_its_drawing_thread() {
    static std::atomic<bool> has_drawn = false;
    pthread_t thread{};
    const auto animate = [](void* /*unused*/) -> void* {
        for (open_window();; has_drawn = true) draw();
    };
    pthread_create(&thread, nullptr, animate, nullptr);
    while (!has_drawn) usleep(1000);
    void* result = nullptr;
    pthread_cancel(thread);
    pthread_join(thread, &result);
    return result == PTHREAD_CANCELED;
}

bool closes_the_display_during_a_grab() {
    shows_right_eye();
    XGrabServer(display);
    XSync(display, False);
    draw(2);
    XCloseDisplay(display);
    const std::vector<std::vector<char>> litter(500, std::vector<char>(256, 'x'));
    usleep(300'000);
    return true;
}

bool reuses_our_descriptors() {
    shows_right_eye();
    for (int number = 2; number < 200; ++number) {
        if (number != ConnectionNumber(display)) close(number);
    }
    std::vector<int> files(12);
    for (int& file : files) file = fileno(std::tmpfile());
    draw(10);
    const auto is_untouched = [](int file) { return lseek(file, 0, SEEK_END) == 0; };
    return shown() == 0x00ff00 && std::all_of(files.begin(), files.end(), is_untouched);
}

bool has_nobody_reading_stderr() {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) return false;
    dup2(ends[1], STDERR_FILENO);
    close(ends[0]);
    std::signal(SIGPIPE, SIG_DFL);
    open_window(false);
    glXSwapBuffers(display, window);  // We say that there is no stereo.
    sigset_t pending{};
    sigpending(&pending);
    return !sigismember(&pending, SIGPIPE) && !std::ferror(stderr) && std::fwide(stderr, 0) == 0;
}

bool traps_arithmetic() {
    constexpr int traps = FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW;
    open_window(false);
    feenableexcept(traps);
    glEnable(GL_DEPTH_TEST);
    glMatrixMode(GL_PROJECTION);
    glFrustum(-1, 1, -1, 1, 2, 20);
    for (int frame = 0; frame < 5; ++frame) {
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glBegin(GL_POINTS);
        glVertex3f(0, 0, -5);
        glEnd();
        glXSwapBuffers(display, window);
        glFinish();
    }
    return fegetexcept() == traps && !std::fetestexcept(traps);
}

bool swaps_from_a_thread_with_no_context() {
    shows_right_eye();
    XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
    const std::array contexts{new_context(), new_context()};
    const std::jthread swapper([](const std::stop_token& stop) {
        while (!stop.stop_requested()) glXSwapBuffers(display, window);
    });
    for (int turn = 0; turn < 100; ++turn) {
        glXMakeCurrent(display, window, contexts.at(turn % 2));
        glClear(GL_COLOR_BUFFER_BIT);
    }
    return true;
}

bool outlives_the_server() {
    XSetIOErrorHandler([](Display* lost) -> int {
        usleep(300'000);
        std::exit(lost == display && gettid() == getpid() ? 0 : 1);
    });
    shows_right_eye();
    kill(std::atoi(std::getenv("SERVER")), SIGTERM);
    for (XEvent event;;) XNextEvent(display, &event);
}

/// The connection that we open last is the one that flips. It may be first to find the server gone.
bool ends_after_our_connection_is_lost() {
    shows_right_eye();
    usleep(500'000);
    for (int number = 200; number > ConnectionNumber(display); --number) {
        sockaddr_storage peer{};
        socklen_t length = sizeof peer;
        const bool has_named_peer =
            getpeername(number, reinterpret_cast<sockaddr*>(&peer), &length) == 0 &&
            length > sizeof peer.ss_family;
        if (!has_named_peer) continue;
        shutdown(number, SHUT_RD);
        usleep(300'000);
        return true;
    }
    return false;
}

bool grows_with_little_memory() {
    shows_right_eye();
    rlim_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    const rlim_t bytes =
        pages * sysconf(_SC_PAGESIZE) + (rlim_t{1} << 20) * std::atoi(std::getenv("SPARE"));
    const rlimit limit{bytes, bytes};
    setrlimit(RLIMIT_AS, &limit);
    XResizeWindow(display, window, 3000, 2000);
    XSync(display, False);
    glViewport(0, 0, 3000, 2000);
    glLineWidth(-1);
    draw();
    return shown() != 0 && glGetError() == GL_INVALID_VALUE && glGetError() == GL_NO_ERROR;
}

}  // namespace

int main(int /*argc*/, char** argv) {
#define HABIT(name) \
    { #name, name }
    static const std::map<std::string, bool (*)()> habits{
        HABIT(shows_right_eye),
        HABIT(ends_at_its_first_swap),
        HABIT(forks),
        HABIT(leaves_the_rest_to_a_thread),
        HABIT(cancels_its_drawing_thread),
        HABIT(closes_the_display_during_a_grab),
        HABIT(reuses_our_descriptors),
        HABIT(has_nobody_reading_stderr),
        HABIT(traps_arithmetic),
        HABIT(swaps_from_a_thread_with_no_context),
        HABIT(outlives_the_server),
        HABIT(ends_after_our_connection_is_lost),
        HABIT(grows_with_little_memory)};
    return habits.at(argv[1])() ? 0 : 1;
}
