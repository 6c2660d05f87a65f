#include "platform/frontend/wgl/context_hooks.hpp"

#include <array>

#include "platform/frontend/wgl/hidden_context.hpp"
#include "platform/frontend/wgl/stereo_windows.hpp"
#include "shim/hooks/lists.hpp"
#include "shim/tracking/sharing_attributes.hpp"

namespace stereoshim::hooks {

using namespace win32;

namespace {

HGLRC track(HGLRC handle, HDC dc, HGLRC share = nullptr, const int* attributes = nullptr) {
    if (!handle) return nullptr;
    const KeepLastError keep;
    host_tracker().add_context(
        handle, share,
        {.stereo = StereoWindows::get().format_number_of(WindowFromDC(dc)) != 0,
         .sharing_attributes = sharing_attributes(attributes)});
    return handle;
}

bool is_single_buffered_window(HDC dc) {
    PIXELFORMATDESCRIPTOR format{};
    return WindowFromDC(dc) &&
           wgl::DescribePixelFormat(dc, wgl::GetPixelFormat(dc), sizeof format, &format) &&
           !(format.dwFlags & PFD_DOUBLEBUFFER);
}

HostTracker::Binding find_binding(HostTracker::TrackedContext& current) {
    HDC draw_dc = wgl::GetCurrentDC();
    HDC read_dc = wgl::current_read_dc();
    HostTracker::Binding binding{StereoWindows::get().find_or_adopt(draw_dc),
                                 StereoWindows::get().find_or_adopt(read_dc)};
    binding.shows_at_flush = !binding.draw && is_single_buffered_window(draw_dc);
    if (!binding.draw && !binding.read) return binding;

    // Not made before it is needed: a context that shares cannot join another in wglShareLists.
    current.group->provide_hidden_context(
        [format = wgl::GetPixelFormat(binding.draw ? draw_dc : read_dc),
         attributes = current.origin.sharing_attributes] {
            return std::make_shared<WglHiddenContext>(format,
                                                      Sharer{wgl::GetCurrentContext(), attributes});
        });
    return binding;
}

/// Catches up with whichever context the driver now has current on this thread.
void enter_current_context() noexcept try {
    const KeepLastError keep;
    host_tracker().enter(wgl::GetCurrentContext(), find_binding);
} catch (const std::exception& error) {
    log_once(error.what());
}

/// Toolkits make the same context current on the same window before every frame.
bool is_same_binding(HDC draw, HDC read, HGLRC handle) {
    const auto is_on = [](const DefaultFramebuffer::Port& port, HDC dc) {
        const auto window = StereoWindows::find(WindowFromDC(dc));
        return window && port.stand_in() == window->session()->stand_in();
    };
    Dispatcher* dispatcher = Dispatcher::current();
    return dispatcher && handle == wgl::GetCurrentContext() &&
           is_on(dispatcher->framebuffer().draw(), draw) &&
           is_on(dispatcher->framebuffer().read(), read);
}

BOOL switch_context(HDC draw, HDC read, HGLRC handle, const std::function<BOOL()>& ask_driver) {
    std::array<std::shared_ptr<void>, 2> pauses;
    if (const KeepLastError keep; !is_same_binding(draw, read, handle)) {
        host_tracker().leave();
        pauses = {StereoWindows::get().make_way_into(WindowFromDC(draw)),
                  StereoWindows::get().make_way_into(WindowFromDC(read))};
    }
    const BOOL succeeded = ask_driver();
    pauses = {};
    enter_current_context();
    return succeeded;
}

}  // namespace

HGLRC create_context(Driver<HGLRC(HDC)> driver, HDC dc) { return track(driver(dc), dc); }

HGLRC create_context(Driver<HGLRC(HDC, int)> driver, HDC dc, int layer) {
    return layer == 0 ? track(driver(dc, layer), dc) : driver(dc, layer);
}

HGLRC create_context(Driver<HGLRC(HDC, HGLRC, const int*)> driver, HDC dc, HGLRC share,
                     const int* attributes) {
    return track(driver(dc, share, attributes), dc, share, attributes);
}

BOOL delete_context(Driver<BOOL(HGLRC)> /*driver*/, HGLRC handle) {
    const bool is_current = handle && handle == wgl::GetCurrentContext();
    if (is_current) host_tracker().leave();
    if (!wgl::delete_context(handle)) return FALSE;  // Another thread may have it current.

    const KeepLastError keep;
    if (is_current) enter_current_context();
    host_tracker().destroy_context(handle);
    return TRUE;
}

BOOL share_lists(Driver<BOOL(HGLRC, HGLRC)> driver, HGLRC source, HGLRC joiner) {
    const bool joined =
        host_tracker().share_lists(source, joiner, [&] { return driver(source, joiner) != 0; });
    if (joiner == wgl::GetCurrentContext()) enter_current_context();
    return joined;
}

BOOL make_current(Driver<BOOL(HDC, HGLRC)> driver, HDC dc, HGLRC handle) {
    return switch_context(dc, dc, handle, [&] { return driver(dc, handle); });
}

BOOL make_current(Driver<BOOL(HDC, HDC, HGLRC)> driver, HDC draw, HDC read, HGLRC handle) {
    return switch_context(draw, read, handle, [&] { return driver(draw, read, handle); });
}

BOOL use_font(Driver<BOOL(HDC, DWORD, DWORD, DWORD)> driver, HDC dc, DWORD first, DWORD count,
              DWORD list) {
    BOOL succeeded = TRUE;
    fill_lists(list, static_cast<int>(count), Content::Kind::pixels,
               [&](int index, int glyphs, GLuint base) {
                   if (!driver(dc, first + index, glyphs, base)) succeeded = FALSE;
               });
    return succeeded;
}

BOOL use_font(Driver<BOOL(HDC, DWORD, DWORD, DWORD, FLOAT, FLOAT, int, GLYPHMETRICSFLOAT*)> driver,
              HDC dc, DWORD first, DWORD count, DWORD list, FLOAT deviation, FLOAT extrusion,
              int format, GLYPHMETRICSFLOAT* metrics) {
    BOOL succeeded = TRUE;
    fill_lists(list, static_cast<int>(count), Content::Kind::unknown,
               [&](int index, int glyphs, GLuint base) {
                   if (!driver(dc, first + index, glyphs, base, deviation, extrusion, format,
                               metrics ? metrics + index : nullptr)) {
                       succeeded = FALSE;
                   }
               });
    return succeeded;
}

PROC get_proc_address(Driver<PROC(LPCSTR)> driver, LPCSTR name) {
    if (name && std::string_view(name).ends_with("STEREOSHIM"))
        return reinterpret_cast<PROC>(find_entry_point(name));
    const PROC real = driver(name);
    void* ours = real ? find_entry_point(name) : nullptr;
    if (!ours) return real;
    wgl::remember_extension(name, reinterpret_cast<void*>(real));
    return reinterpret_cast<PROC>(ours);
}

}  // namespace stereoshim::hooks
