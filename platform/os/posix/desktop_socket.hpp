#pragma once

#include <filesystem>

#include "platform/os/posix/descriptor.hpp"
#include "shim/support/geometry.hpp"

/// How programs reach the process that lays out the whole desktop. A user has at most one for each
/// X display, and only that user's processes are spoken to.
namespace stereoshim::posix {

inline constexpr const char* desktop_executable = "stereoshim-desktop";

struct DesktopMessage {
    enum class Kind : std::uint32_t {
        settings,  ///< In `text`, either way. The desktop greets each client with its own.
        refusal,   ///< It cannot work, for the reason in `text`.
        stay,      ///< It is to stay for as long as the sending process runs.
        ring,      ///< The pairs of `window` now come in `file`, a PairRing of `size`.
        pair,      ///< That ring has a new pair.
    };

    Kind kind = Kind::settings;
    std::string text{};
    std::uint32_t window = 0;
    Size size{};
    Descriptor file{};
};

/// Nothing here waits.
class DesktopSocket {
public:
    /// Closed if the other end is not the user's.
    explicit DesktopSocket(Descriptor socket);

    /// False if it could not be sent now.
    bool send(const DesktopMessage& message);
    std::optional<DesktopMessage> receive();

    /// The other end hears of it even if a forked child still has the descriptor.
    void close();
    /// It is known once receive() has reached the end.
    [[nodiscard]] bool is_closed() const { return !socket_; }
    [[nodiscard]] const Descriptor& descriptor() const { return socket_; }
    [[nodiscard]] int peer() const { return peer_; }

private:
    Descriptor socket_;
    int peer_ = 0;
};

/// Closed if there is no desktop.
DesktopSocket connect_to_desktop(const std::string& display);
/// What the desktop takes as its standard input. Invalid if there is a desktop already.
Descriptor listen_as_desktop(const std::string& display);
/// First starts one with these settings, if there is none. That is no child of ours, and we get no
/// signal from it. Throws if it cannot be started.
DesktopSocket start_and_connect_to_desktop(const std::filesystem::path& executable,
                                           const std::string& display, const std::string& settings);

}  // namespace stereoshim::posix
