#include "platform/frontend/glx/hidden_context.hpp"

#include <array>
#include <optional>
#include <stdexcept>

#include "platform/wsi/x11/xlib_internals.hpp"
#include "shim/support/scope_exit.hpp"

namespace stereoshim::x11 {
namespace {

GLXContext create_context(Display* display, GLXFBConfig config, const Sharer& sharer) {
    if (sharer.attributes.empty())
        return glx::CreateNewContext(display, config, GLX_RGBA_TYPE, sharer.context, True);
    // A context without errors is refused if it asks for less than this version.
    std::vector<int> attributes{GLX_CONTEXT_MAJOR_VERSION_ARB, 2};
    attributes.insert(attributes.end(), sharer.attributes.begin(), sharer.attributes.end());
    return glx::CreateContextAttribsARB(display, config, sharer.context, True, attributes.data());
}

}  // namespace

GlxHiddenContext::GlxHiddenContext(Display* display, int screen, const Sharer& sharer)
    : display_(display) {
    constexpr std::array<int, 5> wanted{GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT, GLX_RED_SIZE, 1, None};
    constexpr std::array<int, 5> size{GLX_PBUFFER_WIDTH, 1, GLX_PBUFFER_HEIGHT, 1, None};
    const ErrorTrap trap(display);
    int count = 0;
    const Allocated<GLXFBConfig> configs(
        glx::ChooseFBConfig(display, screen, wanted.data(), &count));
    if (!configs || count == 0) return;
    context_ = create_context(display, *configs, sharer);
    if (context_ && sharer.gl_version < 30)
        pbuffer_ = glx::CreatePbuffer(display, *configs, size.data());
}

void GlxHiddenContext::run_while_current(const std::function<void()>& work) {
    if (!context_) throw std::runtime_error("the driver gave us no context of our own");
    GLXContext previous = glx::GetCurrentContext();
    Display* previous_display = previous ? glx::GetCurrentDisplay() : display_;
    // Its window may have gone. A thread of ours has none, and must not wait for the server.
    std::optional<ErrorTrap> trap;
    if (previous) trap.emplace(previous_display);
    const ScopeExit restore(
        [&, draw = glx::GetCurrentDrawable(), read = glx::GetCurrentReadDrawable()] {
            glx::MakeContextCurrent(previous_display, draw, read, previous);
        });
    if (!glx::MakeContextCurrent(display_, pbuffer_, pbuffer_, context_))
        throw std::runtime_error("the driver would not make a context of ours current");
    work();
}

void GlxHiddenContext::destroy() {
    if (!context_) return;
    const ErrorTrap trap(display_);
    glx::DestroyContext(display_, context_);
    if (pbuffer_) glx::DestroyPbuffer(display_, pbuffer_);
}

}  // namespace stereoshim::x11
