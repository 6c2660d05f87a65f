#pragma once

#include "platform/os/posix/shared_memory.hpp"
#include "platform/wsi/x11/connection.hpp"

namespace stereoshim::x11 {

/// Memory that the server reads and writes too.
class Segment {
public:
    /// Throws if there can be none.
    Segment(const Connection& connection, std::size_t bytes)
        : Segment(connection, posix::create_shared_file(bytes), bytes) {}
    Segment(const Segment&) = delete;
    Segment& operator=(const Segment&) = delete;
    ~Segment() { xcb::shm_detach(connection_.get(), id_); }

    [[nodiscard]] xcb_shm_seg_t id() const { return id_; }
    [[nodiscard]] std::uint8_t* bytes() const { return memory_.get(); }
    [[nodiscard]] const SharedBytes& memory() const { return memory_; }

private:
    Segment(const Connection& connection, posix::Descriptor file, std::size_t bytes)
        : connection_(connection),
          id_(connection.new_id()),
          memory_(posix::map_shared_file(file, bytes)) {
        xcb_connection_t* server = connection.get();
        const Allocated<xcb_generic_error_t> error(xcb::request_check(
            server, xcb::shm_attach_fd_checked(server, id_, file.release(), false)));
        if (error) throw std::runtime_error("the X server cannot reach our memory");
    }

    const Connection& connection_;
    xcb_shm_seg_t id_;
    SharedBytes memory_;
};

}  // namespace stereoshim::x11
