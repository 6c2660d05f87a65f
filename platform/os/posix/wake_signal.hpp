#pragma once

#include <sys/socket.h>

#include <array>

#include "platform/os/posix/descriptor.hpp"

namespace stereoshim::posix {

/// Wakes a thread that sleeps in poll. It is a pair of sockets, because all eventfds have one
/// inode, so that ours could not be told from one that the program has put in its place.
class WakeSignal {
public:
    WakeSignal() {
        std::array<int, 2> ends{};
        checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0, ends.data()),
                "socketpair");
        sender_ = Descriptor(ends[0]);
        receiver_ = Descriptor(ends[1]);
    }

    /// False if the program has closed either end.
    bool raise() const { return send(sender_.get(), "!", 1, MSG_NOSIGNAL) == 1 || errno == EAGAIN; }

    /// The same. Call it after poll.
    bool clear() const {
        std::array<char, 256> raised{};
        const ssize_t count = recv(receiver_.get(), raised.data(), raised.size(), 0);
        return count > 0 || (count < 0 && errno == EAGAIN);
    }

    [[nodiscard]] int descriptor() const { return receiver_.get(); }

private:
    Descriptor sender_;
    Descriptor receiver_;
};

}  // namespace stereoshim::posix
