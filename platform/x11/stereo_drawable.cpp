#include "platform/x11/stereo_drawable.hpp"

#include "platform/x11/process_exit.hpp"

namespace stereoshim::x11 {
namespace {

/// Asks through XCB, which hands an error to us and not to the program's handler. Like any request
/// with a reply, it also delivers what the program has sent so far, such as mapping the window.
template <class Request, class Receive>
auto ask(Display* display, XID drawable, const Request& request, const Receive& receive) {
    xcb_connection_t* connection = display ? xlib::GetXCBConnection(display) : nullptr;
    xcb_generic_error_t* error = nullptr;
    auto* reply = connection ? receive(connection, request(connection, drawable), &error) : nullptr;
    const Allocated<xcb_generic_error_t> owned(error);
    return Allocated<std::remove_pointer_t<decltype(reply)>>(reply);
}

}  // namespace

std::optional<VisualID> visual_of_window(Display* display, XID drawable) {
    const auto reply =
        ask(display, drawable, xcb::get_window_attributes, xcb::get_window_attributes_reply);
    return reply ? std::optional<VisualID>(reply->visual) : std::nullopt;
}

std::optional<Size> StereoWindow::size() {
    const auto reply = ask(display_, id(), xcb::get_geometry, xcb::get_geometry_reply);
    return reply ? std::optional<Size>({reply->width, reply->height}) : std::nullopt;
}

void StereoWindow::show(const EyePair& pair, Completion completion) {
    settle_presenters_at_thread_exit();
    PresentedWindow::show(pair, completion);
}

}  // namespace stereoshim::x11
