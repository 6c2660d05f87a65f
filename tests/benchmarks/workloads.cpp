#include "tests/benchmarks/workloads.hpp"

#include <GL/glu.h>
#include <GL/glx.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <fstream>
#include <functional>
#include <map>
#include <random>
#include <stdexcept>
#include <thread>
#include <vector>

#include "shim/control/request.hpp"
#include "shim/host/process.hpp"
#include "tests/benchmarks/plain_window.hpp"

namespace stereoshim::benchmarks {
namespace {

std::vector<std::array<float, 3>> random_places(int count) {
    std::minstd_rand engine;
    std::uniform_real_distribution<float> across(-1, 1);
    std::vector<std::array<float, 3>> places(count);
    for (auto& place : places) place = {across(engine), across(engine), across(engine)};
    return places;
}

std::function<void()> atoms(int count, bool flushes_each = false) {
    return [places = random_places(count), ball = make_ball(), flushes_each] {
        for (const auto& [x, y, z] : places) {
            glColor3f(0.6F + 0.4F * y, 0.6F + 0.4F * z, 0.6F + 0.4F * x);
            glPushMatrix();
            glTranslatef(7 * x, 4 * y, 2 * z);
            glScalef(0.3F, 0.3F, 0.3F);
            glCallList(ball);
            glPopMatrix();
            if (flushes_each) glFlush();
        }
    };
}

void tiny_triangle(float x, float y, float z) {
    glBegin(GL_TRIANGLES);
    glVertex3f(x, y, z);
    glVertex3f(x + 0.03F, y, z);
    glVertex3f(x, y + 0.03F, z);
    glEnd();
}

double resident_bytes() {
    double pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return pages * static_cast<double>(sysconf(_SC_PAGESIZE));
}

template <class Work>
Cost cost_of(const Work& work) {
    glFinish();
    const double before = resident_bytes();
    const double seconds = seconds_for([&] { work(), glFinish(); });
    return {seconds, resident_bytes() - before};
}

/// A small window whose first frames have made the driver compile its shaders.
PlainWindow warm_window(const std::string& mode) {
    PlainWindow window(mode, 64, 64);
    for (int frame = 0; frame < 3; ++frame) window.draw_frame(atoms(1));
    return window;
}

Cost time_frames(const PlainWindow& window, int atom_count, const std::function<void()>& scene) {
    const auto draw = [&](int frames) {
        for (int frame = 0; frame < frames; ++frame) window.draw_frame(scene);
    };
    draw(4);
    const int frames = atom_count < 100 ? 40 : 6;
    return {cost_of([&] { draw(frames); }).seconds / frames};
}

Cost each_frame(const std::string& mode, int atom_count) {
    const PlainWindow window(mode, full_width, full_height);
    return time_frames(window, atom_count, atoms(atom_count));
}

Cost each_frame_of_triangles(const std::string& mode, int count) {
    const PlainWindow window(mode, full_width, full_height);
    make_ball();  // For its lighting.
    return time_frames(window, count, [places = random_places(count)] {
        for (const auto& [x, y, z] : places) {
            glColor3f(0.6F + 0.4F * y, 0.6F + 0.4F * z, 0.6F + 0.4F * x);
            tiny_triangle(7 * x, 4 * y, 2 * z);
        }
    });
}

Cost each_front_frame(const std::string& mode, int atom_count) {
    const PlainWindow window(mode, full_width, full_height);
    const auto draw = [&window, scene = atoms(atom_count, true)] {
        for (int frame = 0; frame < 3; ++frame) window.draw_eyes(scene, GL_FRONT_LEFT);
    };
    draw();
    return {cost_of(draw).seconds / 3};
}

/// The processor time that this process spends on a frame of 1280 x 720, over `seconds`.
Cost each_hd_frame(const std::string& mode, int seconds) {
    const PlainWindow window(mode, 1280, 720);
    const auto scene = atoms(20);
    time_frames(window, 20, scene);
    const std::clock_t start = std::clock();
    int frames = 0;
    for (const Instant end = after(Clock::now(), Seconds(seconds)); Clock::now() < end; ++frames)
        window.draw_frame(scene);
    return {static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / frames};
}

#define GL(name, Type) \
    reinterpret_cast<Type>(glXGetProcAddress(reinterpret_cast<const GLubyte*>(#name)))

/// As a toolkit does it: the scene goes to a framebuffer object, and from there to the window.
Cost each_toolkit_frame(const std::string& mode, int atom_count) {
    const PlainWindow window(mode, full_width, full_height);
    GLuint framebuffer = 0;
    GL(glCreateFramebuffers, PFNGLCREATEFRAMEBUFFERSPROC)(1, &framebuffer);
    for (const auto& [format, point] : {std::pair(GL_RGBA8, GL_COLOR_ATTACHMENT0),
                                        {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL_ATTACHMENT}}) {
        GLuint image = 0;
        GL(glCreateRenderbuffers, PFNGLCREATERENDERBUFFERSPROC)(1, &image);
        GL(glNamedRenderbufferStorage, PFNGLNAMEDRENDERBUFFERSTORAGEPROC)
        (image, format, full_width, full_height);
        GL(glNamedFramebufferRenderbuffer, PFNGLNAMEDFRAMEBUFFERRENDERBUFFERPROC)
        (framebuffer, point, GL_RENDERBUFFER, image);
    }
    const auto bind = GL(glBindFramebuffer, PFNGLBINDFRAMEBUFFERPROC);
    const auto blit = GL(glBlitFramebuffer, PFNGLBLITFRAMEBUFFERPROC);
    return time_frames(window, atom_count, [=, scene = atoms(atom_count)] {
        bind(GL_FRAMEBUFFER, framebuffer);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
        scene();
        bind(GL_DRAW_FRAMEBUFFER, 0);
        blit(0, 0, full_width, full_height, 0, 0, full_width, full_height, GL_COLOR_BUFFER_BIT,
             GL_NEAREST);
    });
}

/// By the driver's own clock, from the end of the program's drawing to the end of its swap.
Cost each_swap_on_gpu(const std::string& mode, int frames) {
    const PlainWindow window(mode, full_width, full_height);
    const auto scene = atoms(20);
    std::vector<GLuint> stamps(std::size_t{2} * frames);
    GL(glGenQueries, PFNGLGENQUERIESPROC)(2 * frames, stamps.data());
    const auto stamp = GL(glQueryCounter, PFNGLQUERYCOUNTERPROC);
    for (std::size_t next = 0; next < stamps.size(); next += 2) {
        window.draw_eyes(scene, GL_BACK_LEFT);
        stamp(stamps[next], GL_TIMESTAMP);
        window.swap();
        stamp(stamps[next + 1], GL_TIMESTAMP);
    }
    const auto time_of = [&](std::size_t index) {
        GLuint64 nanoseconds = 0;
        GL(glGetQueryObjectui64v, PFNGLGETQUERYOBJECTUI64VPROC)
        (stamps[index], GL_QUERY_RESULT, &nanoseconds);
        return std::chrono::nanoseconds(nanoseconds);
    };
    std::vector<Seconds> times(frames);
    for (std::size_t frame = 0; frame < times.size(); ++frame)
        times[frame] = time_of(2 * frame + 1) - time_of(2 * frame);
    std::ranges::sort(times);
    return {times[frames / 2].count()};
}

/// Small, so that a slow link's round trips count and not its bandwidth.
Cost each_small_frame(const std::string& mode, int frames) {
    const PlainWindow window(mode, 320, 240);
    const auto scene = atoms(20);
    const auto draw = [&](int count) {
        for (int frame = 0; frame < count; ++frame) {
            glViewport(0, 0, 320, 240);
            window.draw_frame(scene);
        }
    };
    draw(10);
    return {cost_of([&] { draw(frames); }).seconds / frames};
}

double missed_fields() {
    const std::string status = control::ask(*channel::connect(process::id()), {"status"});
    const std::string label = "missed fields:";
    return std::stod(status.substr(status.find(label) + label.size()));
}

/// Each frame's background is its number, which a thread looks for on the screen. The time is the
/// 99th percentile, from the call that swaps a frame to the first sight of it.
Cost flip_pages(const std::string& mode, int seconds) {
    const PlainWindow window(mode, 640, 480, 1);
    const auto scene = atoms(20);
    std::map<unsigned, Instant> swapped;
    std::map<unsigned, Instant> seen;
    unsigned frame = 0;
    const auto animate = [&](Seconds span) {
        for (const Instant end = after(Clock::now(), span); Clock::now() < end;) {
            ++frame;
            glClearColor(0, (frame >> 8) / 255.F, (frame & 255) / 255.F, 1);
            window.draw_frame([&] { scene(), swapped[frame] = Clock::now(); });
        }
    };
    animate(Seconds(1.5));
    const double missed_before = missed_fields();
    animate(Seconds(0.2));
    {
        const std::jthread watcher([&](const std::stop_token& stop) {
            Display* display = XOpenDisplay(nullptr);
            for (; !stop.stop_requested(); usleep(1000)) {
                XImage* corner =
                    XGetImage(display, DefaultRootWindow(display), 1, 1, 1, 1, AllPlanes, ZPixmap);
                seen.try_emplace(XGetPixel(corner, 0, 0) & 0xffff, Clock::now());
                XDestroyImage(corner);
            }
        });
        animate(Seconds(seconds));
    }
    std::vector<double> delays;
    delays.reserve(seen.size());
    for (const auto& [number, time] : seen)
        delays.push_back(Seconds(time - swapped.at(number)).count());
    std::ranges::sort(delays);
    return {delays.at(delays.size() * 99 / 100), 0, missed_fields() - missed_before};
}

template <void (*Call)()>
Cost each_call(const std::string& mode, int count) {
    warm_window(mode);
    return {cost_of([&] {
                for (int call = 0; call < count; ++call) Call();
            }).seconds /
            count};
}

void unhooked() { glPixelStorei(GL_PACK_ALIGNMENT, 4); }
void set_color() { glColor3f(1, 1, 1); }
void draw_nothing() { glDrawArrays(GL_TRIANGLES, 0, 0); }
void query() {
    GLint mode = 0;
    glGetIntegerv(GL_MATRIX_MODE, &mode);
}

Cost first_frame(const std::string& mode, int /*count*/) {
    PlainWindow(mode, 640, 480).draw_frame(atoms(1));
    glFinish();
    return {};
}

/// The processor time of all threads, for each second after the last frame.
Cost idle(const std::string& mode, int seconds) {
    warm_window(mode);
    std::this_thread::sleep_for(std::chrono::seconds(1));
    const std::clock_t before = std::clock();
    std::this_thread::sleep_for(std::chrono::seconds(seconds));
    return {static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC / seconds};
}

/// What a window of 3840 x 2160 adds to a process that has a small one, for each of its pixels.
Cost each_pixel(const std::string& mode, int seconds_of_rest) {
    warm_window(mode);
    const Cost cost = cost_of([&] {
        const PlainWindow window(mode, 2 * full_width, 2 * full_height);
        const auto scene = atoms(20);
        for (int frame = 0; frame < 6; ++frame) window.draw_frame(scene);
        std::this_thread::sleep_for(std::chrono::seconds(seconds_of_rest));
    });
    return {cost.seconds, cost.bytes / (4 * full_width * full_height)};
}

Cost many_windows(const std::string& mode, int count) {
    warm_window(mode);
    return cost_of([&] {
        for (int window = 0; window < count; ++window) warm_window(mode);
    });
}

/// Each selects an eye, so that we must keep a script for it.
Cost many_lists(const std::string& mode, int count) {
    const PlainWindow window = warm_window(mode);
    return cost_of([&] {
        const GLuint first = glGenLists(count);
        for (int index = 0; index < count; ++index) {
            glNewList(first + index, GL_COMPILE);
            glDrawBuffer(GL_BACK_LEFT);
            glRectf(0, 0, 0.1F, 0.1F);
            glEndList();
        }
        window.draw_frame([&] {
            for (int index = 0; index < count; ++index) glCallList(first + index);
        });
    });
}

Cost compile_placed_lists(const std::string& mode, int count) {
    warm_window(mode);
    const GLuint first = glGenLists(count);
    return cost_of([&] {
        for (int index = 0; index < count; ++index) {
            glNewList(first + index, GL_COMPILE);
            glPushMatrix();
            glTranslatef(static_cast<float>(index), 0, 0);
            tiny_triangle(0, 0, 0);
            glPopMatrix();
            glEndList();
        }
    });
}

Cost many_draws(const std::string& mode, int count) {
    const PlainWindow window = warm_window(mode);
    const auto scene = atoms(count);
    return cost_of([&] { window.draw_frame(scene); });
}

}  // namespace

unsigned make_ball() {
    for (const GLenum feature :
         {GL_DEPTH_TEST, GL_LIGHTING, GL_LIGHT0, GL_COLOR_MATERIAL, GL_RESCALE_NORMAL}) {
        glEnable(feature);
    }
    GLUquadric* quadric = gluNewQuadric();
    const GLuint list = glGenLists(1);
    glNewList(list, GL_COMPILE);
    gluSphere(quadric, 1, 12, 8);
    glEndList();
    gluDeleteQuadric(quadric);
    return list;
}

Cost run_workload(const std::string& name, const std::string& mode, int count) {
    const std::map<std::string, Cost (*)(const std::string&, int)> workloads{
        {"frame", each_frame},
        {"toolkit-frame", each_toolkit_frame},
        {"tiny-frame", each_frame_of_triangles},
        {"front-frame", each_front_frame},
        {"gpu-swap", each_swap_on_gpu},
        {"compile", compile_placed_lists},
        {"hd-frame", each_hd_frame},
        {"small-frame", each_small_frame},
        {"fields", flip_pages},
        {"glPixelStorei", each_call<unhooked>},
        {"glColor3f", each_call<set_color>},
        {"glDrawArrays", each_call<draw_nothing>},
        {"glGetIntegerv", each_call<query>},
        {"first-frame", first_frame},
        {"idle", idle},
        {"pixel", each_pixel},
        {"windows", many_windows},
        {"lists", many_lists},
        {"draws", many_draws},
        {"panorama", make_panorama},
        {"signal", signal_error}};
    return workloads.at(name)(mode, count);
}

}  // namespace stereoshim::benchmarks
