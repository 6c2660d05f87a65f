#pragma once

#include <vector>

#include "tests/support/test_window.hpp"

// GoogleTest must come before Xlib's macros.
#include <gtest/gtest.h>

#include <GL/glx.h>

namespace stereoshim::test {

/// The connection that all test windows are on.
Display* display();

struct TestWindow::Native {
    WindowSpec spec;
    GLXFBConfig config = nullptr;
    Window window = None;
    GLXContext context = nullptr;
};

Window create_window(Display* connection, const XVisualInfo& visual,
                     const Rect& area = {0, 0, 64, 64});

/// `attributes` need no None at their end.
std::vector<GLXFBConfig> choose_configs(std::vector<int> attributes);
int attribute(GLXFBConfig config, int name);

Picture capture(Window window);
Picture capture(Window window, const Rect& area);

}  // namespace stereoshim::test
