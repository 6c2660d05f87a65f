#pragma once

#include <memory>

#include "platform/wsi/x11/libraries.hpp"

/// What we need from Xlib's interface for extensions, whose header is not fit to
/// be included anywhere else.
namespace stereoshim::x11 {

/// Swallows the errors of requests that are made on one connection while it exists. The program's
/// error handler is common to all connections and threads, so it is not ours to replace.
class ErrorTrap {
public:
    explicit ErrorTrap(Display* display);
    ErrorTrap(const ErrorTrap&) = delete;
    ErrorTrap& operator=(const ErrorTrap&) = delete;
    ~ErrorTrap();

private:
    struct Handler;
    Display* display_;
    std::unique_ptr<Handler> handler_;
};

/// For a connection and a calling thread that are ours alone: no error of the connection reaches
/// the program's handlers, and the thread cannot replace those.
void keep_errors_from_program(Display* display);

/// As EGL tells it from the other things that eglGetDisplay takes.
bool is_xlib_display(const void* native);

/// The callback runs before those of the libraries that have used the display so far.
void call_at_close(Display* display, int (*callback)(Display*, XExtCodes*));

}  // namespace stereoshim::x11
