#include "platform/x11/hidden_context.hpp"

#include <array>
#include <stdexcept>
#include <utility>

#include "platform/x11/xlib_internals.hpp"
#include "shim/gl/state.hpp"

namespace stereoshim::x11 {

GLXContext Sharing::create_context(Display* display, GLXFBConfig config) const {
    if (attributes.empty()) {
        return glx::CreateNewContext(display, config, GLX_RGBA_TYPE, context, True);
    }
    return glx::CreateContextAttribsARB(display, config, context, True, attributes.data());
}

HiddenContext::HiddenContext(Display* display, int screen, const Sharing& sharing)
    : display_(display) {
    constexpr std::array<int, 5> wanted{GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT, GLX_RED_SIZE, 1, None};
    constexpr std::array<int, 5> size{GLX_PBUFFER_WIDTH, 1, GLX_PBUFFER_HEIGHT, 1, None};
    const ErrorTrap trap(display);
    int count = 0;
    const Allocated<GLXFBConfig> configs(
        glx::ChooseFBConfig(display, screen, wanted.data(), &count));
    if (!configs || count == 0) return;
    sharing_ = {sharing.create_context(display, *configs), sharing.attributes};
    if (sharing_.context) pbuffer_ = glx::CreatePbuffer(display, *configs, size.data());
}

void HiddenContext::run(const std::function<void()>& work) {
    const std::lock_guard lock(mutex_);
    if (!sharing_.context) throw std::runtime_error("the driver gave us no context of our own");
    const ErrorTrap trap(display_);
    gl::BorrowedState state;
    state.at_end([this, display = glx::GetCurrentDisplay(), draw = glx::GetCurrentDrawable(),
                  read = glx::GetCurrentReadDrawable(), context = glx::GetCurrentContext()] {
        glx::MakeContextCurrent(context ? display : display_, draw, read, context);
    });
    if (!glx::MakeContextCurrent(display_, pbuffer_, pbuffer_, sharing_.context)) {
        throw std::runtime_error("the driver would not make a context of ours current");
    }
    work();
}

void HiddenContext::close() {
    const std::lock_guard lock(mutex_);
    if (!sharing_.context) return;
    const ErrorTrap trap(display_);
    glx::DestroyContext(display_, std::exchange(sharing_.context, nullptr));
    glx::DestroyPbuffer(display_, pbuffer_);
}

GLXContext HiddenContext::create_sibling(Display* display, GLXFBConfig config) {
    const std::lock_guard lock(mutex_);
    return sharing_.context ? sharing_.create_context(display, config) : nullptr;
}

}  // namespace stereoshim::x11
