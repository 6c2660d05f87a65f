#include "platform/wsi/x11/xlib_internals.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <atomic>
#include <new>
#include <string_view>
#include <utility>

#include "platform/os/posix/real_dlsym.hpp"

// Last, because it defines min and max.
#include <X11/Xlibint.h>

namespace stereoshim::x11 {
namespace xlib {
STEREOSHIM_X(ESetCloseDisplay);
STEREOSHIM_X(ESetWireToError);
}  // namespace xlib

namespace {

thread_local bool thread_has_own_handler = false;
thread_local XErrorHandler thread_handler = nullptr;

FoundFunction find_behind_us(const char* name) {
    void* next = posix::real_dlsym(RTLD_NEXT, name);
    return next ? FoundFunction{next} : find_in_x_libraries(name);
}

void no_locking(Display* /*display*/) {}

/// When Xlib finds the server gone, it unlocks the display, calls the program's handler and ends
/// the process. That is for the program's own thread to do, so ours goes no further than the
/// unlocking. It must keep no lock, because libGLX locks every display at exit.
void park_thread_when_server_goes(Display* display) {
    static std::atomic<void (*)(Display*)> xlibs_unlock = nullptr;
    if (display->lock_fns) {
        xlibs_unlock = display->lock_fns->unlock_display;
    } else {  // Before libX11 1.8, most programs have no locks.
        display->lock_fns = static_cast<_XLockPtrs*>(std::calloc(1, sizeof(_XLockPtrs)));
        if (!display->lock_fns) throw std::bad_alloc();
        display->lock_fns->lock_display = no_locking;
    }
    display->lock_fns->unlock_display = [](Display* own) {
        const auto unlock = own->lock ? xlibs_unlock.load() : no_locking;
        if (!(own->flags & XlibDisplayIOError)) return unlock(own);
        own->lock_fns->unlock_display = unlock;
        unlock(own);
        xlib::unlock_display(own);  // Xlib has just taken the user's lock as well.
        for (;;) pause();
    };
}

}  // namespace

/// Mesa borrows the process's one handler while it allocates a window's buffers. From our thread,
/// that would swallow errors which the program is waiting for on its own.
extern "C" [[gnu::visibility("default")]] XErrorHandler XSetErrorHandler(XErrorHandler handler) {
    static constinit LazyFunction<XErrorHandler(XErrorHandler), find_behind_us> next(
        "XSetErrorHandler");
    return thread_has_own_handler ? std::exchange(thread_handler, handler) : next(handler);
}

struct ErrorTrap::Handler {
    _XAsyncHandler link{};
    unsigned long first_request = 0;

    static Bool handle(Display* display, xReply* reply, char* /*buffer*/, int /*length*/,
                       XPointer data) {
        const auto& handler = *reinterpret_cast<Handler*>(data);
        return reply->generic.type == X_Error &&
               display->last_request_read >= handler.first_request;
    }
};

ErrorTrap::ErrorTrap(Display* display) : display_(display), handler_(std::make_unique<Handler>()) {
    // The errors that Mesa makes up itself carry the number of the last request, so that one must
    // be ours already.
    xlib::Sync(display, False);
    LockDisplay(display);
    handler_->first_request = display->request;
    handler_->link = {display->async_handlers, Handler::handle,
                      reinterpret_cast<XPointer>(handler_.get())};
    display->async_handlers = &handler_->link;
    UnlockDisplay(display);
}

ErrorTrap::~ErrorTrap() {
    xlib::Sync(display_, False);
    LockDisplay(display_);
    _XAsyncHandler** link = &display_->async_handlers;
    while (*link && *link != &handler_->link) link = &(*link)->next;
    if (*link) *link = handler_->link.next;
    UnlockDisplay(display_);
}

void keep_errors_from_program(Display* display) {
    thread_has_own_handler = true;
    park_thread_when_server_goes(display);
    for (int code = 1; code <= LastExtensionError; ++code) {
        xlib::ESetWireToError(display, code,
                              [](Display* own, XErrorEvent* error, xError* /*wire*/) {
                                  if (thread_handler) thread_handler(own, error);
                                  return False;
                              });
    }
}

bool is_xlib_display(const void* native) {
    const auto allocate = static_cast<const Display*>(native)->resource_alloc;
    Dl_info function{};
    return dladdr(reinterpret_cast<void*>(allocate), &function) && function.dli_sname &&
           function.dli_sname == std::string_view("_XAllocID");
}

void call_at_close(Display* display, int (*callback)(Display*, XExtCodes*)) {
    if (const XExtCodes* codes = xlib::AddExtension(display)) {
        xlib::ESetCloseDisplay(display, codes->extension, callback);
    }
}

}  // namespace stereoshim::x11
