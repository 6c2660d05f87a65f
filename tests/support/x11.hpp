#pragma once

#include <vector>

#include "tests/support/test_window.hpp"

// GoogleTest must come before Xlib's macros.
#include <gtest/gtest.h>

#include <GL/glx.h>

namespace stereoshim::test {

/// Threads that are no leak: the reader starts with its first job, and the channel keeps one for
/// each client that it has had at once. Other tests' programs are clients as they start.
constexpr std::ptrdiff_t late_threads = 4;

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
