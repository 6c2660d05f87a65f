// Shows one frame in a window of Wayland's, through EGL.
#include <EGL/egl.h>
#include <wayland-client.h>
#include <wayland-egl.h>

#include <array>
#include <cstdint>
#include <string_view>

int main() {
    wl_display* connection = wl_display_connect(nullptr);
    static wl_compositor* compositor = nullptr;
    const wl_registry_listener listener{
        [](void* /*data*/, wl_registry* registry, std::uint32_t name, const char* interface,
           std::uint32_t /*version*/) {
            if (interface == std::string_view("wl_compositor"))
                compositor = static_cast<wl_compositor*>(
                    wl_registry_bind(registry, name, &wl_compositor_interface, 1));
        },
        [](void* /*data*/, wl_registry* /*registry*/, std::uint32_t /*name*/) {}};
    wl_registry_add_listener(wl_display_get_registry(connection), &listener, nullptr);
    wl_display_roundtrip(connection);

    EGLDisplay display = eglGetDisplay(connection);
    eglInitialize(display, nullptr, nullptr);
    const std::array<EGLint, 3> wanted{EGL_RENDERABLE_TYPE, EGL_OPENGL_ES2_BIT, EGL_NONE};
    const std::array<EGLint, 3> version{EGL_CONTEXT_MAJOR_VERSION, 2, EGL_NONE};
    EGLConfig config = nullptr;
    EGLint count = 0;
    eglChooseConfig(display, wanted.data(), &config, 1, &count);
    wl_egl_window* window = wl_egl_window_create(wl_compositor_create_surface(compositor), 64, 64);
    EGLSurface surface = eglCreatePlatformWindowSurface(display, config, window, nullptr);
    eglMakeCurrent(display, surface, surface,
                   eglCreateContext(display, config, nullptr, version.data()));
    return eglSwapBuffers(display, surface) ? 0 : 1;
}
