#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <string>

#include "shim/gl/capabilities.hpp"

namespace stereoshim {

/// The window system's connection that an object was made on. WGL has none.
using NativeConnection = const void*;

/// The contexts that could reach some images have all been destroyed.
struct GroupHasEnded : std::runtime_error {
    GroupHasEnded()
        : std::runtime_error("no context is left that can reach the window's buffers") {}
};

/// A context of ours in one of the program's share groups, which draws in no window. It reaches
/// the group's objects from any thread, one thread at a time.
class HiddenContext {
public:
    virtual ~HiddenContext() = default;

    /// Makes it current on this thread for the length of `work`. Throws if it cannot.
    void run(const std::function<void(const gl::Capabilities&)>& work);
    /// Waits for a run that has begun, and destroys the context. Call it on a program's thread.
    void close();

    [[nodiscard]] virtual NativeConnection connection() const { return nullptr; }
    /// A count that grows whenever anything is read from that connection.
    [[nodiscard]] virtual std::uint64_t bytes_received() const { return 0; }

private:
    virtual void run_while_current(const std::function<void()>& work) = 0;
    virtual void destroy() = 0;

    std::mutex mutex_;
    std::optional<gl::Capabilities> capabilities_;
    bool is_closed_ = false;
};

/// Why a context like this one cannot hold a stand-in framebuffer; empty if it can. Closes it.
std::string find_obstacle(HiddenContext&& probe);

}  // namespace stereoshim
