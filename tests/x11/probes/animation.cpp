// Turns a stack of triangles for 40 frames, and asks GL nothing.
// usage: animation quad|fixed|shader DRAWS [own-buffers|pause]

#define GL_GLEXT_PROTOTYPES
#include <GL/glx.h>

#include <array>
#include <cmath>
#include <string>

#include "tests/x11/probes/scene.hpp"

namespace {

std::string style;
std::string extra;
int draws = 0;

/// Returns the location of its one matrix.
GLint use_shader() {
    const GLuint program = glCreateProgram();
    const GLuint shader = glCreateShader(GL_VERTEX_SHADER);
    const char* text =
        "uniform mat4 camera;"
        "void main() { gl_Position = camera * gl_Vertex; gl_FrontColor = gl_Color; }";
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glLinkProgram(program);
    glUseProgram(program);
    return glGetUniformLocation(program, "camera");
}

void draw_scene(int frame, GLint camera) {
    const float sway = std::sin(frame / 10.F);
    const std::array<float, 16> matrix{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1.1F, -1, sway, 0, -2.1F, 0};
    style == "shader" ? glUniformMatrix4fv(camera, 1, GL_FALSE, matrix.data())
                      : glLoadMatrixf(matrix.data());
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    for (int draw = 0; draw < draws; ++draw) {
        glColor3f(1, draw % 2, 0);
        glDrawArrays(GL_TRIANGLES, draw % 2 * 3, 3);
    }
}

constexpr GLuint own_buffers = 50;

void fill_buffers_of_own_naming() {
    for (GLuint name = 1; name <= own_buffers; ++name) {
        glBindBuffer(GL_COPY_READ_BUFFER, name);
        glBufferData(GL_COPY_READ_BUFFER, sizeof name, &name, GL_STATIC_DRAW);
    }
}

bool buffers_are_intact() {
    for (GLuint name = 1; name <= own_buffers; ++name) {
        GLuint value = 0;
        glGetNamedBufferSubData(name, 0, sizeof value, &value);
        if (value != name) return false;
    }
    return true;
}

void animate(Display* display, Window window) {
    static const std::array<float, 18> corners{0, 0, -4, 2,  0, -5, 0, 2,  -6,
                                               0, 0, -9, -4, 0, -8, 0, -4, -7};
    glVertexPointer(3, GL_FLOAT, 0, corners.data());
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnable(GL_DEPTH_TEST);
    glMatrixMode(GL_PROJECTION);
    const GLint camera = style == "shader" ? use_shader() : -1;
    for (int frame = 0; frame < 40; ++frame) {
        if (frame == 25 && extra == "own-buffers") fill_buffers_of_own_naming();
        glViewport(0, 0, 32, 32);
        if (style == "quad") {
            glDrawBuffer(GL_BACK_RIGHT);
            draw_scene(frame + 1, camera);
            glDrawBuffer(GL_BACK_LEFT);
        }
        draw_scene(frame, camera);
        glXSwapBuffers(display, window);
    }
    if (extra == "pause") {
        XSelectInput(display, window, ExposureMask);
        XEvent repaint;
        XWindowEvent(display, window, ExposureMask, &repaint);
    }
    std::exit(extra == "own-buffers" && !buffers_are_intact());
}

}  // namespace

int main(int argc, char** argv) {
    style = argv[1];
    draws = std::stoi(argv[2]);
    extra = argc > 3 ? argv[3] : "";
    const auto find = [](const char* name) {
        return glXGetProcAddress(reinterpret_cast<const GLubyte*>(name));
    };
    return probe::show_scene(find, animate, style == "quad");
}
