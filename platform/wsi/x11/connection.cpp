#include "platform/wsi/x11/connection.hpp"

#include <sys/socket.h>

#include <stdexcept>

namespace stereoshim::x11 {

Connection::Connection(const std::string& display_name)
    : connection_(xcb::connect(display_name.c_str(), &default_screen_)),
      failed_(xcb::connect("no display", nullptr)),
      setup_(xcb::get_setup(connection_)),
      socket_(xcb::get_file_descriptor(connection_)) {
    if (!setup_)
        throw std::runtime_error("cannot open a connection to the X server " + display_name);
    // The server answers no other request of these until it knows our version.
    if (extension("xcb_xfixes_id")) xcb::xfixes_query_version(connection_, 4, 0);
    if (extension("xcb_randr_id")) xcb::randr_query_version(connection_, 1, 5);
}

bool Connection::is_local() const {
    sockaddr_storage address{};
    socklen_t length = sizeof address;
    getsockname(socket(), reinterpret_cast<sockaddr*>(&address), &length);
    return address.ss_family == AF_UNIX;
}

const xcb_query_extension_reply_t* Connection::extension(const char* variable) const {
    auto* extension = static_cast<xcb_extension_t*>(find_in_x_libraries(variable).address);
    const auto* answer = extension ? xcb::get_extension_data(get(), extension) : nullptr;
    return answer && answer->present ? answer : nullptr;
}

int Connection::screen_of(xcb_window_t root) const {
    int number = setup_->roots_len - 1;
    while (number > 0 && screen(number).root != root) --number;
    return number;
}

const xcb_screen_t& Connection::screen(int number) const {
    xcb_screen_iterator_t each = xcb::setup_roots_iterator(setup_);
    for (; number > 0; --number) xcb::screen_next(&each);
    return *each.data;
}

}  // namespace stereoshim::x11
