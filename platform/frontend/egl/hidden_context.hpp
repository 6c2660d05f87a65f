#pragma once

#include <vector>

#include "platform/frontend/egl/library.hpp"
#include "shim/images/hidden_context.hpp"

namespace stereoshim::egl {

/// What one of the program's contexts was made with. Another that is made so can share with it.
struct ContextRecipe {
    EGLenum api = EGL_OPENGL_ES_API;
    EGLConfig config = nullptr;
    std::vector<EGLint> attributes;
};

/// It has no surface, and so sends the X server nothing.
class EglHiddenContext : public HiddenContext {
public:
    EglHiddenContext(EGLDisplay display, EGLContext sharer, const ContextRecipe& recipe);

private:
    void run_while_current(const std::function<void()>& work) override;
    void destroy() override;

    EGLDisplay display_;
    EGLContext context_ = EGL_NO_CONTEXT;
};

}  // namespace stereoshim::egl
