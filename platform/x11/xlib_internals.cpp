#include "platform/x11/xlib_internals.hpp"

#include <X11/Xlibint.h>

namespace stereoshim::x11 {
namespace xlib {
STEREOSHIM_X(ESetCloseDisplay);
STEREOSHIM_X(ESetWireToError);
}  // namespace xlib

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

void ignore_errors(Display* display) {
    for (int code = 1; code <= LastExtensionError; ++code) {
        xlib::ESetWireToError(display, code,
                              [](Display*, XErrorEvent*, xError*) -> Bool { return False; });
    }
}

void call_at_close(Display* display, int (*callback)(Display*, XExtCodes*)) {
    if (const XExtCodes* codes = xlib::AddExtension(display)) {
        xlib::ESetCloseDisplay(display, codes->extension, callback);
    }
}

}  // namespace stereoshim::x11
