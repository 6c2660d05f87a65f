#include "platform/win32/context_hooks.hpp"

#include <array>

#include "platform/win32/hidden_context.hpp"
#include "platform/win32/registry.hpp"
#include "shim/buffers/sharing_attributes.hpp"
#include "shim/hooks/lists.hpp"

namespace stereoshim::hooks {

using namespace win32;

namespace {

HGLRC track(HGLRC handle, HDC dc, HGLRC share = nullptr, const int* attributes = nullptr) {
    if (!handle) return nullptr;
    const KeepLastError keep;
    Registry& registry = Registry::get();
    const auto sharer = registry.find_context(share);
    const auto group = sharer ? sharer->context.group() : std::make_shared<ShareGroup>();
    if (registry.stereo_format_of(WindowFromDC(dc)) || host_settings().takes_mono_windows())
        group->mark_stereo();
    registry.set_context(handle,
                         std::make_shared<WglContext>(group, sharing_attributes(attributes)));
    return handle;
}

bool is_single_buffered_window(HDC dc) {
    PIXELFORMATDESCRIPTOR format{};
    return WindowFromDC(dc) &&
           wgl::DescribePixelFormat(dc, wgl::GetPixelFormat(dc), sizeof format, &format) &&
           !(format.dwFlags & PFD_DOUBLEBUFFER);
}

/// Catches up with whichever context the driver now has current on this thread.
void enter_current_context() noexcept try {
    const KeepLastError keep;
    HGLRC handle = wgl::GetCurrentContext();
    const auto current = Registry::get().find_context(handle);
    if (!current) return;
    HDC draw_dc = wgl::GetCurrentDC();
    HDC read_dc = wgl::current_read_dc();
    auto draw = Registry::get().stand_in_for(draw_dc);
    auto read = Registry::get().stand_in_for(read_dc);

    Context& context = current->context;
    context.observed.shows_at_flush = !draw && is_single_buffered_window(draw_dc);
    if (draw || read) {
        // Not made before it is needed: a context that shares cannot join another in wglShareLists.
        // By then the program may have released the DC.
        context.group()->provide_anchor([window = WindowFromDC(draw ? draw_dc : read_dc),
                                         attributes = current->sharing_attributes] {
            return std::make_shared<HiddenContext>(window,
                                                   Sharing{wgl::GetCurrentContext(), attributes});
        });
    }
    context.enter(std::move(draw), std::move(read));
} catch (const std::exception& error) {
    log_once(error.what());
}

/// Toolkits make the same context current on the same window before every frame.
bool is_same_binding(Context& context, HDC draw, HDC read, HGLRC handle) {
    const auto is_on = [](const DefaultFramebuffer::Port& port, HDC dc) {
        return port.stand_in() &&
               port.stand_in() == Registry::get().find_stand_in(WindowFromDC(dc));
    };
    const DefaultFramebuffer& framebuffer = context.framebuffer();
    return handle == wgl::GetCurrentContext() && is_on(framebuffer.draw(), draw) &&
           is_on(framebuffer.read(), read);
}

BOOL switch_context(HDC draw, HDC read, HGLRC handle, const std::function<BOOL()>& ask_driver) {
    std::array<std::shared_ptr<void>, 2> pauses;
    {
        const KeepLastError keep;
        Context* context = Context::current();
        if (!context || !is_same_binding(*context, draw, read, handle)) {
            if (context) context->leave();
            pauses = {Registry::get().make_way_into(WindowFromDC(draw)),
                      Registry::get().make_way_into(WindowFromDC(read))};
        }
    }
    const BOOL succeeded = ask_driver();
    pauses = {};
    if (!wgl::GetCurrentContext()) Context::forget_current();  // A failure releases the context.
    enter_current_context();
    return succeeded;
}

bool is_current_here(const WglContext& context) { return Context::current() == &context.context; }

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
    const auto context = Registry::get().find_context(handle);
    if (context && is_current_here(*context)) context->context.leave();
    if (!wgl::delete_context(handle)) return FALSE;  // Another thread may have it current.

    const KeepLastError keep;
    Registry::get().set_context(handle, nullptr);
    if (context) context->context.retire();
    return TRUE;
}

BOOL share_lists(Driver<BOOL(HGLRC, HGLRC)> driver, HGLRC source, HGLRC joiner) {
    Registry& registry = Registry::get();
    const auto sharer = registry.find_context(source);
    const auto old = registry.find_context(joiner);
    if (!sharer || !old || sharer->context.group() == old->context.group() ||
        old->context.is_entered_elsewhere()) {
        return driver(source, joiner);
    }

    // Only a context that holds no objects may join, so ours must leave it first.
    const bool was_current = is_current_here(*old);
    const std::shared_ptr<ShareGroup> old_group = old->context.group();
    if (was_current) old->context.leave();
    registry.withdraw_from(old_group);
    old->context.retire();

    const BOOL joined = driver(source, joiner);
    const KeepLastError keep;
    const auto group = joined ? sharer->context.group() : old_group;
    if (old_group->is_stereo()) group->mark_stereo();
    registry.set_context(joiner, std::make_shared<WglContext>(group, old->sharing_attributes));
    if (was_current) enter_current_context();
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
    const PROC real = driver(name);
    void* ours = real ? find_entry_point(name) : nullptr;
    if (!ours) return real;
    wgl::remember_extension(name, reinterpret_cast<void*>(real));
    return reinterpret_cast<PROC>(ours);
}

}  // namespace stereoshim::hooks
