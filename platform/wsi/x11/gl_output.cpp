#include "platform/wsi/x11/gl_output.hpp"

#include <string_view>
#include <utility>

namespace stereoshim::x11 {
namespace {

bool driver_has(Display* display, int screen, std::string_view extension) {
    const char* list = glx::QueryExtensionsString(display, screen);
    return list && std::string_view(list).find(extension) != std::string_view::npos;
}

class GlxOutput : public GlOutput {
public:
    GlxOutput(const WindowWatch& window, GLXFBConfig config, GLXContext context)
        : window_(window),
          display_(window.desktop.gl_display()),
          timing_(swap_timing(display_, window.screen())),
          context_(context),
          drawable_(glx::CreateWindow(display_, config, window.id(), nullptr)) {}
    GlxOutput(const GlxOutput&) = delete;
    GlxOutput& operator=(const GlxOutput&) = delete;
    ~GlxOutput() override {
        if (window_.desktop.connection().is_lost()) return;
        if (glx::GetCurrentContext() == context_)
            glx::MakeContextCurrent(display_, None, None, nullptr);
        glx::DestroyContext(display_, context_);
        glx::DestroyWindow(display_, drawable_);
        xlib::Sync(display_, False);
    }

    bool make_current() override {
        if (!window_.exists() || window_.desktop.connection().is_lost()) return false;
        return glx::GetCurrentContext() == context_ ||
               glx::MakeContextCurrent(display_, drawable_, drawable_, context_);
    }

    [[nodiscard]] bool is_double_buffered() const override { return true; }
    [[nodiscard]] bool waits_for_refresh() const override { return timing_.any(); }

    void swap(std::optional<int> interval) override {
        set_swap_interval(interval);
        glx::SwapBuffers(display_, drawable_);
        window_.desktop.last_swap = Clock::now();
    }

    void swap_in(Field field) override {
        if (!timing_.sync_control) return swap(waits_for_refresh() ? 1 : 0);
        set_swap_interval(1);  // With none, Mesa would swap at once and tear.
        glx::SwapBuffersMscOML(display_, drawable_, field, 2, field % 2);
    }

private:
    void set_swap_interval(std::optional<int> wanted) {
        if (std::exchange(swap_interval_, wanted) == wanted) return;
        const int interval = wanted.value_or(1);
        if (driver_has(display_, window_.screen(), "GLX_EXT_swap_control")) {
            glx::SwapIntervalEXT(display_, drawable_, interval);
        } else if (driver_has(display_, window_.screen(), "GLX_MESA_swap_control")) {
            glx::SwapIntervalMESA(interval);
        } else if (driver_has(display_, window_.screen(), "GLX_SGI_swap_control")) {
            glx::SwapIntervalSGI(interval);
        }
    }

    const WindowWatch& window_;
    Display* const display_;
    const SwapTiming timing_;
    GLXContext context_;
    const GLXWindow drawable_;
    std::optional<int> swap_interval_;
};

}  // namespace

SwapTiming swap_timing(Display* display, int screen) {
    return {driver_has(display, screen, "GLX_OML_sync_control"),
            driver_has(display, screen, "GLX_SGI_video_sync")};
}

std::unique_ptr<GlOutput> open_gl_output(const WindowWatch& window, GLXFBConfig config) {
    GLXContext context =
        glx::CreateNewContext(window.desktop.gl_display(), config, GLX_RGBA_TYPE, nullptr, True);
    return context ? std::make_unique<GlxOutput>(window, config, context) : nullptr;
}

}  // namespace stereoshim::x11
