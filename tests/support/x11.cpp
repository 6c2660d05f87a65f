#include "tests/support/x11.hpp"

#include <array>
#include <stdexcept>

#include "tests/support/servers.hpp"

stereoshim::FoundFunction stereoshim::gl::find_in_driver(const char* name) {
    return {reinterpret_cast<void*>(glXGetProcAddress(reinterpret_cast<const GLubyte*>(name)))};
}

namespace stereoshim::test {
namespace {

GLXContext create_context(const TestWindow::Native& native, GLXContext share) {
    if (!native.spec.core) {
        return glXCreateNewContext(display(), native.config, GLX_RGBA_TYPE, share, True);
    }
    const gl::Function<std::remove_pointer_t<PFNGLXCREATECONTEXTATTRIBSARBPROC>> create(
        "glXCreateContextAttribsARB");
    const std::array<int, 5> version{GLX_CONTEXT_MAJOR_VERSION_ARB, 3,
                                     GLX_CONTEXT_MINOR_VERSION_ARB, 3, None};
    return create(display(), native.config, share, True, version.data());
}

GLXFBConfig config_for(const WindowSpec& spec) {
    for (GLXFBConfig config : choose_configs(
             {GLX_RED_SIZE, 8, GLX_STEREO, spec.stereo, GLX_DOUBLEBUFFER, spec.double_buffered,
              GLX_DEPTH_SIZE, spec.depth_and_stencil ? 24 : 0, GLX_STENCIL_SIZE,
              spec.depth_and_stencil ? 8 : 0, GLX_ACCUM_RED_SIZE, spec.accumulation ? 16 : 0,
              GLX_SAMPLES, spec.samples, GLX_FRAMEBUFFER_SRGB_CAPABLE_ARB, spec.srgb})) {
        XVisualInfo* visual = glXGetVisualFromFBConfig(display(), config);
        const bool plain = visual && visual->depth == 24 && visual->c_class == TrueColor;
        XFree(visual);
        if (plain) return config;
    }
    throw std::runtime_error("the X server has no such visual; see docs/limits.md");
}

}  // namespace

void start_screen() { start_xvfb({"-screen", "0", "1280x2200x24"}); }

void set_variable(const char* name, const char* value) { setenv(name, value, 1); }

Display* display() {
    static Display* const connection = (XInitThreads(), XOpenDisplay(nullptr));
    return connection;
}

Window create_window(Display* connection, const XVisualInfo& visual, const Rect& area) {
    const Window root = DefaultRootWindow(connection);
    XSetWindowAttributes attributes{};
    attributes.colormap = XCreateColormap(connection, root, visual.visual, AllocNone);
    const Window window =
        XCreateWindow(connection, root, area.x, area.y, area.width, area.height, 0, visual.depth,
                      InputOutput, visual.visual, CWColormap | CWBorderPixel, &attributes);
    XMapWindow(connection, window);
    return window;
}

std::vector<GLXFBConfig> choose_configs(std::vector<int> attributes) {
    attributes.push_back(None);
    int count = 0;
    GLXFBConfig* found = glXChooseFBConfig(display(), 0, attributes.data(), &count);
    std::vector<GLXFBConfig> configs(found, found + (found ? count : 0));
    XFree(found);
    return configs;
}

int attribute(GLXFBConfig config, int name) {
    int value = -1;
    glXGetFBConfigAttrib(display(), config, name, &value);
    return value;
}

Picture capture(Window window) {
    XWindowAttributes area{};
    XGetWindowAttributes(display(), window, &area);
    return capture(window, {0, 0, area.width, area.height});
}

Picture capture(Window window, const Rect& area) {
    XImage* image =
        XGetImage(display(), window, area.x, area.y, area.width, area.height, AllPlanes, ZPixmap);
    Picture picture{{area.width, area.height}, {}};
    for (int y = 0; y < area.height; ++y) {
        for (int x = 0; x < area.width; ++x) {
            picture.pixels.push_back(XGetPixel(image, x, y) & 0xffffff);
        }
    }
    XDestroyImage(image);
    return picture;
}

TestWindow::TestWindow(const WindowSpec& spec, const TestWindow* share_with)
    : native_(std::make_unique<Native>()) {
    native_->spec = spec;
    native_->config = config_for(spec);
    XVisualInfo* visual = glXGetVisualFromFBConfig(display(), native_->config);
    native_->window = create_window(display(), *visual, spec.area);
    XFree(visual);
    XSelectInput(display(), native_->window, ExposureMask);
    native_->context =
        create_context(*native_, share_with ? share_with->native_->context : nullptr);
    make_current();
}

TestWindow::~TestWindow() {
    if (glXGetCurrentContext() == native_->context || glXGetCurrentDrawable() == native_->window) {
        EXPECT_EQ(gl::GetError(), GL_NO_ERROR);
        release_current();
    }
    glXDestroyContext(display(), native_->context);
    XDestroyWindow(display(), native_->window);
    XSync(display(), False);
}

void TestWindow::make_current(const TestWindow& context_of) const {
    ASSERT_TRUE(glXMakeCurrent(display(), native_->window, context_of.native_->context));
}

void TestWindow::release_current() { glXMakeCurrent(display(), None, nullptr); }

void TestWindow::replace_context() {
    release_current();
    glXDestroyContext(display(), native_->context);
    native_->context = create_context(*native_, nullptr);
    make_current();
}

void TestWindow::swap() const { glXSwapBuffers(display(), native_->window); }

void TestWindow::place(const Rect& area) {
    XMoveResizeWindow(display(), native_->window, area.x, area.y, area.width, area.height);
    XSync(display(), False);
}

bool TestWindow::take_repaint_request() {
    XSync(display(), False);
    bool is_asked = false;
    for (XEvent event; XCheckTypedWindowEvent(display(), native_->window, Expose, &event);)
        is_asked = true;
    return is_asked;
}

Picture TestWindow::capture() const { return test::capture(native_->window); }

}  // namespace stereoshim::test
