#pragma once

#include "shim/gl/api.hpp"

#include <GL/glx.h>
#include <X11/Xlib-xcb.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <xcb/present.h>
#include <xcb/randr.h>
#include <xcb/shm.h>
#include <xcb/sync.h>
#include <xcb/xfixes.h>

#include <cstdlib>
#include <memory>

/// The functions that we call in X and GLX. We link neither: the library enters every child
/// process, and must not load anything there, nor before the program has loaded its own copy.
namespace stereoshim::x11 {

FoundFunction find_in_x_libraries(const char* name);
/// A program that uses EGL has not loaded it. False if this machine has none.
bool load_glx();

#define STEREOSHIM_X(name) \
    inline constinit LazyFunction<decltype(::X##name), find_in_x_libraries> name("X" #name)
#define STEREOSHIM_XCB(name) \
    inline constinit LazyFunction<decltype(::xcb_##name), find_in_x_libraries> name("xcb_" #name)
#define STEREOSHIM_XCB_QUESTION(name)                                                       \
    inline constinit Question<decltype(::xcb_##name), decltype(::xcb_##name##_reply)> name( \
        "xcb_" #name, "xcb_" #name "_reply")
#define STEREOSHIM_GLX(name, Type) inline constinit gl::Function<Type> name("glX" #name)

/// Owns what Xlib, XCB or GLX has allocated. All of them use malloc.
struct Free {
    void operator()(void* memory) const { std::free(memory); }
};
template <class T>
using Allocated = std::unique_ptr<T, Free>;

namespace xlib {
STEREOSHIM_X(AddExtension);
STEREOSHIM_X(CloseDisplay);
STEREOSHIM_X(CreateGC);
STEREOSHIM_X(CreatePixmap);
STEREOSHIM_X(FillRectangle);
STEREOSHIM_X(Flush);
STEREOSHIM_X(FreeGC);
STEREOSHIM_X(FreePixmap);
STEREOSHIM_X(GetGeometry);
STEREOSHIM_X(GetVisualInfo);
STEREOSHIM_X(GetXCBConnection);
STEREOSHIM_X(InternAtom);
STEREOSHIM_X(OpenDisplay);
STEREOSHIM_X(SendEvent);
STEREOSHIM_X(Sync);
// Their usual names are macros in Xlibint.h.
inline constinit LazyFunction<void(Display*), find_in_x_libraries> lock_display("XLockDisplay");
inline constinit LazyFunction<void(Display*), find_in_x_libraries> unlock_display("XUnlockDisplay");
}  // namespace xlib

namespace xcb {

/// A request that waits for its reply, which is null after an error. No error handler hears of
/// that.
template <class Request, class Receive>
class Question {
public:
    constexpr Question(const char* request, const char* receive)
        : request_(request), receive_(receive) {}

    template <class... Args>
    auto operator()(xcb_connection_t* connection, Args... args) const {
        xcb_generic_error_t* error = nullptr;
        auto* reply = receive_(connection, request_(connection, args...), &error);
        const Allocated<xcb_generic_error_t> dropped(error);
        return Allocated<std::remove_pointer_t<decltype(reply)>>(reply);
    }

private:
    LazyFunction<Request, find_in_x_libraries> request_;
    LazyFunction<Receive, find_in_x_libraries> receive_;
};

STEREOSHIM_XCB(change_property);
STEREOSHIM_XCB(change_window_attributes);
STEREOSHIM_XCB(configure_window);
STEREOSHIM_XCB(connect);
STEREOSHIM_XCB(connection_has_error);
STEREOSHIM_XCB(create_colormap);
STEREOSHIM_XCB(create_gc);
STEREOSHIM_XCB(create_pixmap);
STEREOSHIM_XCB(create_window);
STEREOSHIM_XCB(depth_next);
STEREOSHIM_XCB(depth_visuals);
STEREOSHIM_XCB(destroy_window);
STEREOSHIM_XCB(disconnect);
STEREOSHIM_XCB(flush);
STEREOSHIM_XCB(free_colormap);
STEREOSHIM_XCB(free_gc);
STEREOSHIM_XCB(free_pixmap);
STEREOSHIM_XCB(generate_id);
STEREOSHIM_XCB(get_atom_name_name);
STEREOSHIM_XCB(get_extension_data);
STEREOSHIM_XCB(get_file_descriptor);
STEREOSHIM_XCB(get_image_data);
STEREOSHIM_XCB(get_keyboard_mapping_keysyms);
STEREOSHIM_XCB(get_maximum_request_length);
STEREOSHIM_XCB(get_property_value);
STEREOSHIM_XCB(get_setup);
STEREOSHIM_XCB(grab_key);
STEREOSHIM_XCB(image_text_16);
STEREOSHIM_XCB(map_window);
STEREOSHIM_XCB(poll_for_event);
STEREOSHIM_XCB(poly_fill_rectangle);
STEREOSHIM_XCB(present_notify_msc);
STEREOSHIM_XCB(present_pixmap);
STEREOSHIM_XCB(present_select_input);
STEREOSHIM_XCB(put_image);
STEREOSHIM_XCB(query_tree_children);
STEREOSHIM_XCB(randr_get_monitors_monitors_iterator);
STEREOSHIM_XCB(randr_get_screen_resources_current_crtcs);
STEREOSHIM_XCB(randr_get_screen_resources_current_modes);
STEREOSHIM_XCB(randr_monitor_info_next);
STEREOSHIM_XCB(randr_select_input);
STEREOSHIM_XCB(request_check);
STEREOSHIM_XCB(screen_allowed_depths_iterator);
STEREOSHIM_XCB(screen_next);
STEREOSHIM_XCB(send_event);
STEREOSHIM_XCB(setup_roots_iterator);
STEREOSHIM_XCB(shm_attach_fd_checked);
STEREOSHIM_XCB(shm_detach);
STEREOSHIM_XCB(shm_put_image);
STEREOSHIM_XCB(sync_await);
STEREOSHIM_XCB(total_read);
STEREOSHIM_XCB(ungrab_key);
STEREOSHIM_XCB(ungrab_keyboard);
STEREOSHIM_XCB(xfixes_create_region);
STEREOSHIM_XCB(xfixes_destroy_region);
STEREOSHIM_XCB(xfixes_hide_cursor);
STEREOSHIM_XCB(xfixes_invert_region);
STEREOSHIM_XCB(xfixes_set_window_shape_region);
STEREOSHIM_XCB(xfixes_show_cursor);
STEREOSHIM_XCB_QUESTION(get_atom_name);
STEREOSHIM_XCB_QUESTION(get_geometry);
STEREOSHIM_XCB_QUESTION(get_image);
STEREOSHIM_XCB_QUESTION(get_input_focus);
STEREOSHIM_XCB_QUESTION(get_keyboard_mapping);
STEREOSHIM_XCB_QUESTION(get_property);
STEREOSHIM_XCB_QUESTION(get_selection_owner);
STEREOSHIM_XCB_QUESTION(get_window_attributes);
STEREOSHIM_XCB_QUESTION(intern_atom);
STEREOSHIM_XCB_QUESTION(query_extension);
STEREOSHIM_XCB_QUESTION(query_keymap);
STEREOSHIM_XCB_QUESTION(query_pointer);
STEREOSHIM_XCB_QUESTION(query_text_extents);
STEREOSHIM_XCB_QUESTION(query_tree);
STEREOSHIM_XCB_QUESTION(randr_get_crtc_info);
STEREOSHIM_XCB_QUESTION(randr_get_monitors);
STEREOSHIM_XCB_QUESTION(randr_get_screen_resources_current);
STEREOSHIM_XCB_QUESTION(randr_query_version);
STEREOSHIM_XCB_QUESTION(sync_initialize);
STEREOSHIM_XCB_QUESTION(sync_list_system_counters);
STEREOSHIM_XCB_QUESTION(translate_coordinates);
STEREOSHIM_XCB_QUESTION(xfixes_query_version);
}  // namespace xcb

namespace glx {
#define STEREOSHIM_GLX_CORE(name) STEREOSHIM_GLX(name, decltype(::glX##name))
#define STEREOSHIM_GLX_EXTENSION(name, Pointer) STEREOSHIM_GLX(name, std::remove_pointer_t<Pointer>)
STEREOSHIM_GLX_CORE(ChooseFBConfig);
STEREOSHIM_GLX_CORE(CreateNewContext);
STEREOSHIM_GLX_CORE(CreatePbuffer);
STEREOSHIM_GLX_CORE(CreateWindow);
STEREOSHIM_GLX_CORE(DestroyContext);
STEREOSHIM_GLX_CORE(DestroyPbuffer);
STEREOSHIM_GLX_CORE(DestroyWindow);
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

}  // namespace stereoshim::x11
