// The C API's way to GL on Linux. It links no GL library, so arithmetic and pictures need none.

#include <dlfcn.h>

#include <array>

#include "platform/offscreen/egl_display.hpp"
#include "shim/api/boundary.hpp"
#include "shim/api/offscreen.hpp"
#include "shim/gl/function.hpp"

namespace stereoshim {
namespace {

FoundFunction find_in_program(const char* name) { return {dlsym(RTLD_DEFAULT, name)}; }

void* find_in_library(const char* library, const char* name) {
    void* handle = dlopen(library, RTLD_LAZY);
    return handle ? dlsym(handle, name) : nullptr;
}

}  // namespace

namespace egl {
#define STEREOSHIM_EGL_CORE(name) STEREOSHIM_EGL(name, decltype(&::egl##name))
STEREOSHIM_EGL_CORE(BindAPI);
STEREOSHIM_EGL_CORE(ChooseConfig);
STEREOSHIM_EGL_CORE(CreateContext);
STEREOSHIM_EGL_CORE(CreatePbufferSurface);
STEREOSHIM_EGL_CORE(DestroyContext);
STEREOSHIM_EGL_CORE(DestroySurface);
STEREOSHIM_EGL_CORE(GetCurrentContext);
STEREOSHIM_EGL_CORE(GetError);
STEREOSHIM_EGL_CORE(MakeCurrent);
}  // namespace egl

namespace {

/// Our front end for EGL gives the pbuffer its quad buffers.
class EglOffscreen : public StereoshimOffscreen {
public:
    ~EglOffscreen() override {
        if (pbuffer_) egl::DestroySurface(display_, pbuffer_);
        if (context_) egl::DestroyContext(display_, context_);
    }

    void create(Size size, api::Profile profile) {
        const egl::Device opened = egl::open_device();
        display_ = opened.display;
        device = opened.name;
        const auto wanted = std::to_array<EGLint>(
            {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_ALPHA_SIZE,
             8, EGL_DEPTH_SIZE, 24, EGL_STENCIL_SIZE, 8, EGL_NONE});
        const auto extent = std::to_array<EGLint>({EGL_MULTIVIEW_VIEW_COUNT_EXT, 2, EGL_WIDTH,
                                                   size.width, EGL_HEIGHT, size.height, EGL_NONE});
        const auto core = std::to_array<EGLint>(  // From this version on, core is the default.
            {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 2, EGL_NONE});
        EGLConfig config = nullptr;
        EGLint count = 0;
        if (egl::BindAPI(EGL_OPENGL_API) &&
            egl::ChooseConfig(display_, wanted.data(), &config, 1, &count) && count == 1) {
            pbuffer_ = egl::CreatePbufferSurface(display_, config, extent.data());
            if (!pbuffer_ && egl::GetError() == EGL_BAD_ATTRIBUTE) {
                throw api::Refusal(STEREOSHIM_NO_STEREO,
                                   "an offscreen context needs the program to link stereoshim-gl "
                                   "(stereoshim::gl in CMake) in place of the GL library");
            }
            context_ = egl::CreateContext(display_, config, EGL_NO_CONTEXT,
                                          profile == api::Profile::core ? core.data() : nullptr);
        }
        if (!pbuffer_ || !context_) {
            throw api::Refusal(STEREOSHIM_NO_CONTEXT,
                               "EGL gave no such OpenGL context, or no pbuffer of that size");
        }
    }

    void make_current() override {
        egl::BindAPI(EGL_OPENGL_API);
        if (!egl::MakeCurrent(display_, pbuffer_, pbuffer_, context_)) {
            throw api::Refusal(STEREOSHIM_NO_CONTEXT,
                               "the context is current on another thread, or this thread has a "
                               "GLX context current");
        }
    }

    void release() override {
        if (egl::GetCurrentContext() != context_) return;
        egl::MakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    }

private:
    EGLDisplay display_ = EGL_NO_DISPLAY;
    EGLSurface pbuffer_ = EGL_NO_SURFACE;
    EGLContext context_ = EGL_NO_CONTEXT;
};

}  // namespace

/// Whatever the program itself would call: a hook of ours if there is one, else the driver's.
FoundFunction gl::find_in_driver(const char* name) {
    if (const FoundFunction found = find_in_program(name); found.address) return found;
    return {find_in_library("libGL.so.1", name)};
}

std::unique_ptr<StereoshimOffscreen> api::create_offscreen(Size size, Profile profile) {
    auto offscreen = std::make_unique<EglOffscreen>();
    offscreen->create(size, profile);
    return offscreen;
}

}  // namespace stereoshim
