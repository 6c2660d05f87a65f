#include "platform/x11/hidden_context.hpp"

#include <array>
#include <stdexcept>
#include <utility>

#include "platform/x11/xlib_internals.hpp"
#include "shim/gl/capabilities.hpp"
#include "shim/gl/state.hpp"

namespace stereoshim::x11 {

std::vector<int> Sharing::attributes_that_must_agree(const int* attributes) {
    std::vector<int> kept;
    for (const int* pair = attributes; pair && pair[0] != None; pair += 2) {
        if (pair[0] == GLX_CONTEXT_RESET_NOTIFICATION_STRATEGY_ARB ||
            pair[0] == GLX_CONTEXT_OPENGL_NO_ERROR_ARB) {
            kept.insert(kept.end(), pair, pair + 2);
        }
    }
    return kept;
}

GLXContext Sharing::create_context(Display* display, GLXFBConfig config) const {
    if (attributes.empty())
        return glx::CreateNewContext(display, config, GLX_RGBA_TYPE, context, True);
    std::vector<int> terminated = attributes;
    terminated.push_back(None);
    return glx::CreateContextAttribsARB(display, config, context, True, terminated.data());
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

std::string find_obstacle(Display* display, int screen) {
    HiddenContext probe(display, screen, {});
    std::string obstacle;
    try {
        probe.run([&] { obstacle = gl::Capabilities::of_current_context().obstacle; });
    } catch (const std::runtime_error& error) {
        obstacle = error.what();
    }
    probe.close();
    return obstacle;
}

}  // namespace stereoshim::x11
