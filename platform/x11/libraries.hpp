#pragma once

#include "shim/gl/api.hpp"

#include <GL/glx.h>
#include <X11/Xlib-xcb.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <X11/extensions/Xfixes.h>
#include <X11/extensions/Xrandr.h>
#include <xcb/present.h>
#include <xcb/shm.h>

#include <memory>

/// The functions that we call in X and GLX. We link neither: the library enters every child
/// process, and must not load anything there, nor before the program has loaded its own copy.
namespace stereoshim::x11 {

gl::Found find_in_x_libraries(const char* name);

#define STEREOSHIM_X(name) \
    inline constinit gl::Function<decltype(::X##name), find_in_x_libraries> name("X" #name)
#define STEREOSHIM_XCB(name) \
    inline constinit gl::Function<decltype(::xcb_##name), find_in_x_libraries> name("xcb_" #name)
#define STEREOSHIM_GLX(name, Type) inline constinit gl::Function<Type> name("glX" #name)

namespace xlib {
STEREOSHIM_X(AddExtension);
STEREOSHIM_X(CloseDisplay);
STEREOSHIM_X(CreateColormap);
STEREOSHIM_X(CreateWindow);
STEREOSHIM_X(DestroyWindow);
STEREOSHIM_X(FixesCreateRegion);
STEREOSHIM_X(FixesDestroyRegion);
STEREOSHIM_X(FixesHideCursor);
STEREOSHIM_X(FixesSetWindowShapeRegion);
STEREOSHIM_X(FixesShowCursor);
STEREOSHIM_X(Free);
STEREOSHIM_X(FreeColormap);
STEREOSHIM_X(GetAtomName);
STEREOSHIM_X(GetSelectionOwner);
STEREOSHIM_X(GetVisualInfo);
STEREOSHIM_X(GetWindowAttributes);
STEREOSHIM_X(GetXCBConnection);
STEREOSHIM_X(GrabKey);
STEREOSHIM_X(InternAtom);
STEREOSHIM_X(KeysymToKeycode);
STEREOSHIM_X(MapRaised);
STEREOSHIM_X(NextEvent);
STEREOSHIM_X(OpenDisplay);
STEREOSHIM_X(Pending);
STEREOSHIM_X(QueryKeymap);
STEREOSHIM_X(QueryPointer);
STEREOSHIM_X(QueryTree);
STEREOSHIM_X(RRFreeCrtcInfo);
STEREOSHIM_X(RRFreeMonitors);
STEREOSHIM_X(RRFreeScreenResources);
STEREOSHIM_X(RRGetCrtcInfo);
STEREOSHIM_X(RRGetMonitors);
STEREOSHIM_X(RRGetScreenResourcesCurrent);
STEREOSHIM_X(RRQueryExtension);
STEREOSHIM_X(RRSelectInput);
STEREOSHIM_X(RefreshKeyboardMapping);
STEREOSHIM_X(ResizeWindow);
STEREOSHIM_X(SelectInput);
STEREOSHIM_X(SendEvent);
STEREOSHIM_X(StoreName);
STEREOSHIM_X(Sync);
STEREOSHIM_X(TranslateCoordinates);
STEREOSHIM_X(UngrabKey);
STEREOSHIM_X(UngrabKeyboard);
}  // namespace xlib

namespace xcb {
STEREOSHIM_XCB(create_gc);
STEREOSHIM_XCB(create_pixmap);
STEREOSHIM_XCB(flush);
STEREOSHIM_XCB(free_gc);
STEREOSHIM_XCB(free_pixmap);
STEREOSHIM_XCB(generate_id);
STEREOSHIM_XCB(get_extension_data);
STEREOSHIM_XCB(get_file_descriptor);
STEREOSHIM_XCB(get_geometry);
STEREOSHIM_XCB(get_geometry_reply);
STEREOSHIM_XCB(get_window_attributes);
STEREOSHIM_XCB(get_window_attributes_reply);
STEREOSHIM_XCB(poll_for_special_event);
STEREOSHIM_XCB(present_notify_msc);
STEREOSHIM_XCB(present_pixmap);
STEREOSHIM_XCB(present_select_input);
STEREOSHIM_XCB(register_for_special_xge);
STEREOSHIM_XCB(request_check);
STEREOSHIM_XCB(shm_attach_fd_checked);
STEREOSHIM_XCB(shm_detach);
STEREOSHIM_XCB(shm_put_image_checked);
STEREOSHIM_XCB(unregister_for_special_event);
}  // namespace xcb

namespace glx {
#define STEREOSHIM_GLX_CORE(name) STEREOSHIM_GLX(name, decltype(::glX##name))
#define STEREOSHIM_GLX_EXTENSION(name, Pointer) STEREOSHIM_GLX(name, std::remove_pointer_t<Pointer>)
STEREOSHIM_GLX_CORE(ChooseFBConfig);
STEREOSHIM_GLX_CORE(CreateNewContext);
STEREOSHIM_GLX_CORE(CreatePbuffer);
STEREOSHIM_GLX_CORE(DestroyContext);
STEREOSHIM_GLX_CORE(DestroyPbuffer);
STEREOSHIM_GLX_CORE(GetConfig);
STEREOSHIM_GLX_CORE(GetCurrentContext);
STEREOSHIM_GLX_CORE(GetCurrentDisplay);
STEREOSHIM_GLX_CORE(GetCurrentDrawable);
STEREOSHIM_GLX_CORE(GetCurrentReadDrawable);
STEREOSHIM_GLX_CORE(GetFBConfigAttrib);
STEREOSHIM_GLX_CORE(GetFBConfigs);
STEREOSHIM_GLX_CORE(GetVisualFromFBConfig);
STEREOSHIM_GLX_CORE(IsDirect);
STEREOSHIM_GLX_CORE(MakeContextCurrent);
STEREOSHIM_GLX_CORE(MakeCurrent);
STEREOSHIM_GLX_CORE(QueryDrawable);
STEREOSHIM_GLX_CORE(QueryExtensionsString);
STEREOSHIM_GLX_CORE(SwapBuffers);
STEREOSHIM_GLX_EXTENSION(CreateContextAttribsARB, PFNGLXCREATECONTEXTATTRIBSARBPROC);
STEREOSHIM_GLX_EXTENSION(GetSyncValuesOML, PFNGLXGETSYNCVALUESOMLPROC);
STEREOSHIM_GLX_EXTENSION(GetVideoSyncSGI, PFNGLXGETVIDEOSYNCSGIPROC);
STEREOSHIM_GLX_EXTENSION(SwapBuffersMscOML, PFNGLXSWAPBUFFERSMSCOMLPROC);
STEREOSHIM_GLX_EXTENSION(SwapIntervalEXT, PFNGLXSWAPINTERVALEXTPROC);
STEREOSHIM_GLX_EXTENSION(SwapIntervalMESA, PFNGLXSWAPINTERVALMESAPROC);
STEREOSHIM_GLX_EXTENSION(SwapIntervalSGI, PFNGLXSWAPINTERVALSGIPROC);
STEREOSHIM_GLX_EXTENSION(WaitForMscOML, PFNGLXWAITFORMSCOMLPROC);
STEREOSHIM_GLX_EXTENSION(WaitVideoSyncSGI, PFNGLXWAITVIDEOSYNCSGIPROC);
}  // namespace glx

/// By the name of XCB's variable for it. Null unless both the server and this machine have it.
inline xcb_extension_t* find_extension(xcb_connection_t* connection, const char* variable) {
    auto* extension = static_cast<xcb_extension_t*>(find_in_x_libraries(variable).address);
    const auto* answer = extension ? xcb::get_extension_data(connection, extension) : nullptr;
    return answer && answer->present ? extension : nullptr;
}

/// Owns what Xlib, XCB or GLX has allocated. All of them use malloc.
struct Free {
    void operator()(void* memory) const { xlib::Free(memory); }
};
template <class T>
using Allocated = std::unique_ptr<T, Free>;

}  // namespace stereoshim::x11
