#pragma once

#include <cstdint>
#include <mutex>
#include <vector>

#include "platform/wsi/x11/connection.hpp"

namespace stereoshim::x11 {

/// The events of our connection. Any thread may read them in, and the presenter takes them. So a
/// program's thread can tell that nothing has happened to its window, and need not ask the server.
class EventQueue {
public:
    struct Batch {
        std::vector<Allocated<xcb_generic_event_t>> events;
        std::uint64_t changes = 0;  ///< The count, up to the last of them.
    };
    struct State {
        bool has_events = false;
        std::uint64_t changes = 0;
    };

    /// Null makes it read no more.
    void connect(const Connection* connection) {
        const std::lock_guard lock(mutex_);
        connection_ = connection;
    }

    /// It never waits for the server.
    State read() {
        const std::lock_guard lock(mutex_);
        xcb_connection_t* connection = connection_ ? connection_->get() : nullptr;
        while (xcb_generic_event_t* event =
                   connection ? xcb::poll_for_event(connection) : nullptr) {
            events_.emplace_back(event);
            changes_ += is_change(*event);
        }
        return {!events_.empty(), changes_};
    }

    Batch take() {
        read();
        const std::lock_guard lock(mutex_);
        return {std::exchange(events_, {}), changes_};
    }

private:
    /// Whether it may bear on a window's size, place or picture.
    static bool is_change(const xcb_generic_event_t& event) {
        switch (type_of(event)) {
            case 0:  // An error. The program may destroy a window at any moment.
            case XCB_KEY_PRESS:
            case XCB_KEY_RELEASE:
            case XCB_ENTER_NOTIFY:
            case XCB_LEAVE_NOTIFY:
            case XCB_CLIENT_MESSAGE:
            case XCB_MOTION_NOTIFY:
            case XCB_MAPPING_NOTIFY:
            case XCB_NO_EXPOSURE:
            case XCB_GE_GENERIC: return false;
            case XCB_EXPOSE: return event.response_type == XCB_EXPOSE;
            default: return true;
        }
    }

    std::mutex mutex_;
    const Connection* connection_ = nullptr;
    std::vector<Allocated<xcb_generic_event_t>> events_;
    std::uint64_t changes_ = 0;
};

}  // namespace stereoshim::x11
