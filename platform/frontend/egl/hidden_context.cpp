#include "platform/frontend/egl/hidden_context.hpp"

#include <stdexcept>

#include "shim/support/scope_exit.hpp"

namespace stereoshim::egl {

EglHiddenContext::EglHiddenContext(EGLDisplay display, EGLContext sharer,
                                   const ContextRecipe& recipe)
    : display_(display) {
    const ScopeExit restore([api = QueryAPI()] { BindAPI(api); });
    BindAPI(recipe.api);
    context_ = CreateContext(display, recipe.config, sharer, recipe.attributes.data());
}

void EglHiddenContext::run_while_current(const std::function<void()>& work) {
    if (!context_) throw std::runtime_error("the driver gave us no context of our own");
    EGLContext previous = GetCurrentContext();
    const ScopeExit restore(
        [=, display = previous ? GetCurrentDisplay() : display_, draw = GetCurrentSurface(EGL_DRAW),
         read = GetCurrentSurface(EGL_READ)] { MakeCurrent(display, draw, read, previous); });
    if (!MakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_))
        throw std::runtime_error("the driver would not make a context of ours current");
    work();
}

void EglHiddenContext::destroy() {
    if (context_) DestroyContext(display_, context_);
}

}  // namespace stereoshim::egl
