// An interposer that makes Mesa a stereo driver. Its visuals with an accumulation buffer count as
// stereo, and the green channel of the back buffer serves as the right buffer.

#include <GL/glx.h>
#include <dlfcn.h>
#include <unistd.h>

#include <cstdio>
#include <vector>

#define NEXT(name) reinterpret_cast<decltype(&(name))>(dlsym(RTLD_NEXT, #name))
#define EXPORT extern "C" [[gnu::visibility("default")]]

namespace {

int translated(int name) { return name == GLX_STEREO ? GLX_ACCUM_RED_SIZE : name; }

}  // namespace

EXPORT XVisualInfo* glXChooseVisual(Display* dpy, int screen, int* attribList) {
    std::vector<int> wanted;
    for (const int* name = attribList; *name; ++name) {
        wanted.push_back(translated(*name));
        if (*name == GLX_STEREO) wanted.push_back(1);
        if (*name > GLX_STEREO) wanted.push_back(*++name);
    }
    wanted.push_back(None);
    return NEXT(glXChooseVisual)(dpy, screen, wanted.data());
}

EXPORT GLXFBConfig* glXChooseFBConfig(Display* dpy, int screen, const int* attribList,
                                      int* nitems) {
    std::vector<int> wanted;
    for (const int* pair = attribList; *pair; pair += 2)
        wanted.insert(wanted.end(), {translated(pair[0]), pair[1]});
    wanted.push_back(None);
    return NEXT(glXChooseFBConfig)(dpy, screen, wanted.data(), nitems);
}

EXPORT int glXGetConfig(Display* dpy, XVisualInfo* visual, int attrib, int* value) {
    return NEXT(glXGetConfig)(dpy, visual, translated(attrib), value);
}

EXPORT int glXGetFBConfigAttrib(Display* dpy, GLXFBConfig config, int attribute, int* value) {
    return NEXT(glXGetFBConfigAttrib)(dpy, config, translated(attribute), value);
}

EXPORT void glDrawBuffer(GLenum mode) {
    const bool left = mode == GL_BACK_LEFT;
    const bool right = mode == GL_BACK_RIGHT;
    if (right) std::puts(gettid() == getpid() ? "by the program" : "by the presenter");
    if (left || right || mode == GL_BACK) NEXT(glColorMask)(!right, !left, !right, GL_TRUE);
    NEXT(glDrawBuffer)(left || right ? GL_BACK : mode);
}
