// Draws a red square 5 units away and a blue one 20 away, through EGL. Prints where the left edge
// of each has reached the screen.
// usage: egl_program gl|es2|es3 xlib|default|platform|xcb [dlsym|proc|epoxy]
#include <dlfcn.h>

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES2/gl2.h>
#include <X11/Xlib-xcb.h>
#include <X11/Xutil.h>

#include <array>
#include <cstdio>
#include <string>

namespace {

std::string route;

void* find(const std::string& name) {
    if (route == "epoxy")
        return *static_cast<void**>(
            dlsym(dlopen("libepoxy.so.0", RTLD_LAZY), ("epoxy_" + name).c_str()));
    if (route.empty()) return dlsym(RTLD_DEFAULT, name.c_str());
    void* egl = dlopen("libEGL.so.1", RTLD_LAZY);
    if (route == "proc")
        return reinterpret_cast<void* (*)(const char*)>(dlsym(egl, "eglGetProcAddress"))(
            name.c_str());
    return dlsym(name.starts_with("egl") ? egl : dlopen("libGLESv2.so.2", RTLD_LAZY), name.c_str());
}

#define CALL(name, ...) reinterpret_cast<decltype(&::name)>(find(#name))(__VA_ARGS__)

EGLDisplay open_display(const std::string& way, Display* connection) {
    if (way == "platform")
        return CALL(eglGetPlatformDisplay, EGL_PLATFORM_X11_KHR, connection, nullptr);
    if (way == "xcb")
        return CALL(eglGetPlatformDisplay, EGL_PLATFORM_XCB_EXT, XGetXCBConnection(connection),
                    nullptr);
    return CALL(eglGetDisplay, way == "default" ? nullptr : connection);
}

GLuint use_shaders() {
    const GLuint program = CALL(glCreateProgram);
    for (const auto& [stage, text] :
         {std::pair(
              GL_VERTEX_SHADER,
              "attribute vec2 corner; uniform float w; varying float far;"
              "void main() { far = step(10., w);"
              "gl_Position = vec4((corner * .2 + vec2(0., far - .5)) * w, 1.05 * w - 2.05, w); }"),
          {GL_FRAGMENT_SHADER,
           "#ifdef GL_ES\nprecision mediump float;\n#endif\n"
           "varying float far; void main() { gl_FragColor = vec4(1. - far, 0., far, 1.); }"}}) {
        const GLuint shader = CALL(glCreateShader, stage);
        CALL(glShaderSource, shader, 1, &text, nullptr);
        CALL(glCompileShader, shader);
        CALL(glAttachShader, program, shader);
    }
    CALL(glLinkProgram, program);
    CALL(glUseProgram, program);
    return program;
}

}  // namespace

int main(int argc, char** argv) {
    const std::string api = argv[1];
    const std::string way = argv[2];
    route = argc > 3 ? argv[3] : "";
    Display* connection = XOpenDisplay(nullptr);
    Window window =
        XCreateSimpleWindow(connection, DefaultRootWindow(connection), 0, 0, 200, 120, 0, 0, 0);
    XMapWindow(connection, window);
    XSync(connection, False);

    EGLDisplay display = open_display(way, connection);
    CALL(eglInitialize, display, nullptr, nullptr);
    CALL(eglBindAPI, api == "gl" ? EGL_OPENGL_API : EGL_OPENGL_ES_API);
    const std::array<EGLint, 7> wanted{
        EGL_RENDERABLE_TYPE, EGL_OPENGL_ES2_BIT, EGL_DEPTH_SIZE, 24, EGL_BUFFER_SIZE, 24, EGL_NONE};
    const std::array<EGLint, 3> version{EGL_CONTEXT_MAJOR_VERSION, api == "es3" ? 3 : 2, EGL_NONE};
    EGLConfig config = nullptr;
    EGLint count = 0;
    CALL(eglChooseConfig, display, wanted.data(), &config, 1, &count);
    EGLSurface surface =
        way == "platform" || way == "xcb"
            ? CALL(eglCreatePlatformWindowSurface, display, config, &window, nullptr)
            : CALL(eglCreateWindowSurface, display, config, window, nullptr);
    EGLContext context = CALL(eglCreateContext, display, config, nullptr, version.data());
    CALL(eglMakeCurrent, display, surface, surface, context);
    // A failure must keep its error, and the context its window.
    const auto get_error = reinterpret_cast<decltype(&eglGetError)>(find("eglGetError"));
    if (CALL(eglMakeCurrent, display, surface, nullptr, context) || get_error() == EGL_SUCCESS)
        return 1;

    const GLint distance = CALL(glGetUniformLocation, use_shaders(), "w");
    constexpr std::array<GLfloat, 8> corners{-1, -1, 1, -1, -1, 1, 1, 1};
    CALL(glVertexAttribPointer, 0, 2, GL_FLOAT, GL_FALSE, 0, corners.data());
    CALL(glEnableVertexAttribArray, 0);
    CALL(glEnable, GL_DEPTH_TEST);
    for (int frame = 0; frame < 3; ++frame) {
        CALL(glClear, GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        for (const float each : {5.F, 20.F}) {
            CALL(glUniform1f, distance, each);
            CALL(glDrawArrays, GL_TRIANGLE_STRIP, 0, 4);
        }
        if (!CALL(eglSwapBuffers, display, surface) || CALL(glGetError) ||
            CALL(eglGetError) != EGL_SUCCESS)
            return 2;
    }
    CALL(glFinish);
    XImage* image = XGetImage(connection, window, 0, 0, 200, 120, AllPlanes, ZPixmap);
    for (const int y : {90, 30}) {
        int edge = 0;
        while (edge < 200 && (XGetPixel(image, edge, y) & 0xffffff) == 0) ++edge;
        std::printf("%d ", edge);
    }
    CALL(eglTerminate, display);
    return XCloseDisplay(connection);
}
