#pragma once

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include "shim/gl/function.hpp"

/// The functions that we call in the program's EGL. Each one resets the error that the program can
/// ask for, so none may follow a call of the program's that has failed.
namespace stereoshim::egl {

#define STEREOSHIM_EGL(name) inline constinit gl::Function<decltype(::egl##name)> name("egl" #name)
STEREOSHIM_EGL(BindAPI);
STEREOSHIM_EGL(CreateContext);
STEREOSHIM_EGL(DestroyContext);
STEREOSHIM_EGL(GetConfigAttrib);
STEREOSHIM_EGL(GetCurrentContext);
STEREOSHIM_EGL(GetCurrentDisplay);
STEREOSHIM_EGL(GetCurrentSurface);
STEREOSHIM_EGL(GetError);
STEREOSHIM_EGL(MakeCurrent);
STEREOSHIM_EGL(QueryAPI);
STEREOSHIM_EGL(QuerySurface);
STEREOSHIM_EGL(SwapBuffers);

}  // namespace stereoshim::egl
