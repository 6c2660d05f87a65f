#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "shim/support/time.hpp"

/// How `stereoshim ctl` reaches a program of the same user on this machine. Each platform defines
/// it.
namespace stereoshim::channel {

class Connection {
public:
    virtual ~Connection() = default;

    /// What has come. Empty when the other end has closed, and at the deadline.
    virtual std::string read(Instant deadline) = 0;
    /// For a few kilobytes. It does not wait long, and ignores an end that has gone.
    virtual void write(std::string_view bytes) = 0;
};

class Listener {
public:
    virtual ~Listener() = default;

    /// Waits for the next client. Throws if none can come any more.
    virtual std::unique_ptr<Connection> accept() = 0;
};

/// For this process. Throws with the cause.
std::unique_ptr<Listener> listen();

/// The ids of the processes that listen, in order.
std::vector<int> list();

/// Null if that process does not listen.
std::unique_ptr<Connection> connect(int process);

}  // namespace stereoshim::channel
