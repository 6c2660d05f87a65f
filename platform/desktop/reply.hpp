#pragma once

#include "platform/wsi/x11/connection.hpp"

namespace stereoshim::desktop {

using x11::Allocated;
using x11::Connection;

/// Sends a request, and waits for its reply. That is null after an error.
template <class Request, class Receive, class... Args>
auto ask(const Connection& connection, Request request, Receive receive, Args... args) {
    auto* reply = receive(connection.get(), request(connection.get(), args...), nullptr);
    return Allocated<std::remove_pointer_t<decltype(reply)>>(reply);
}

}  // namespace stereoshim::desktop
