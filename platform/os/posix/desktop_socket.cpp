#include "platform/os/posix/desktop_socket.hpp"

#include <sys/socket.h>
#include <sys/un.h>

#include <array>
#include <cstring>
#include <vector>

#include "platform/os/posix/helpers.hpp"
#include "shim/host/process.hpp"
#include "shim/support/text.hpp"

namespace stereoshim::posix {
namespace {

/// The same for both word sizes. The text follows it.
struct WireHeader {
    DesktopMessage::Kind kind;
    std::uint32_t window;
    Size size;
};

constexpr std::size_t longest_text = 8192;

struct alignas(cmsghdr) RoomForFile {
    std::array<char, CMSG_SPACE(sizeof(int))> bytes{};
};

Descriptor open_socket() {
    return Descriptor(socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
}

/// The address is abstract, so a desktop that is killed leaves nothing behind.
bool at_desktops_address(int (*call)(int, const sockaddr*, socklen_t), const Descriptor& socket,
                         const std::string& display) {
    const std::string server = display.substr(0, display.find('.', display.rfind(':')));
    sockaddr_un address{AF_UNIX, {}};
    ("stereoshim-desktop-" + to_text(geteuid()) + "-" + server)
        .copy(address.sun_path + 1, sizeof address.sun_path - 1);
    return call(socket.get(), reinterpret_cast<sockaddr*>(&address), sizeof address) == 0;
}

}  // namespace

DesktopSocket::DesktopSocket(Descriptor socket) {
    ucred peer{};
    socklen_t length = sizeof peer;
    if (getsockopt(socket.get(), SOL_SOCKET, SO_PEERCRED, &peer, &length) != 0 ||
        peer.uid != geteuid())
        return;
    socket_ = std::move(socket);
    peer_ = peer.pid;
}

bool DesktopSocket::send(const DesktopMessage& message) {
    WireHeader header{message.kind, message.window, message.size};
    std::string text = message.text;
    std::array<iovec, 2> parts{{{&header, sizeof header}, {text.data(), text.size()}}};
    msghdr packet{nullptr, 0, parts.data(), parts.size(), nullptr, 0, 0};
    RoomForFile room;
    if (const int file = message.file.get(); file >= 0) {
        packet.msg_control = room.bytes.data();
        packet.msg_controllen = room.bytes.size();
        cmsghdr* rights = CMSG_FIRSTHDR(&packet);
        rights->cmsg_len = CMSG_LEN(sizeof file);
        rights->cmsg_level = SOL_SOCKET;
        rights->cmsg_type = SCM_RIGHTS;
        std::memcpy(CMSG_DATA(rights), &file, sizeof file);
    }
    return sendmsg(socket_.get(), &packet, MSG_NOSIGNAL | MSG_DONTWAIT) > 0;
}

void DesktopSocket::close() {
    shutdown(socket_.get(), SHUT_RDWR);
    socket_ = {};
}

std::optional<DesktopMessage> DesktopSocket::receive() {
    WireHeader header{};
    std::array<char, longest_text> text;
    std::array<iovec, 2> parts{{{&header, sizeof header}, {text.data(), text.size()}}};
    RoomForFile room;
    msghdr packet{nullptr, 0, parts.data(), parts.size(), room.bytes.data(), room.bytes.size(), 0};
    ssize_t length = 0;
    do {  // A peer that left our messages unread causes a reset, and its own may still follow.
        length = recvmsg(socket_.get(), &packet, MSG_DONTWAIT | MSG_CMSG_CLOEXEC);
    } while (length < 0 && errno == ECONNRESET);
    if (length < 0 && errno == EAGAIN) return std::nullopt;
    if (std::cmp_less(length, sizeof header)) {
        socket_ = {};
        return std::nullopt;
    }
    int file = -1;
    if (const cmsghdr* rights = CMSG_FIRSTHDR(&packet))
        std::memcpy(&file, CMSG_DATA(rights), sizeof file);
    return DesktopMessage{header.kind, std::string(text.data(), length - sizeof header),
                          header.window, header.size, Descriptor(file)};
}

DesktopSocket connect_to_desktop(const std::string& display) {
    Descriptor socket = open_socket();
    return DesktopSocket(at_desktops_address(connect, socket, display) ? std::move(socket)
                                                                       : Descriptor());
}

Descriptor listen_as_desktop(const std::string& display) {
    Descriptor socket = open_socket();
    const bool listens =
        at_desktops_address(bind, socket, display) && listen(socket.get(), SOMAXCONN) == 0;
    return listens ? std::move(socket) : Descriptor();
}

DesktopSocket start_and_connect_to_desktop(const std::filesystem::path& executable,
                                           const std::string& display,
                                           const std::string& settings) {
    const Descriptor listener = listen_as_desktop(display);
    DesktopSocket socket = connect_to_desktop(display);  // First, since it ends with no client.
    if (socket.is_closed()) throw std::runtime_error("the desktop's socket cannot be reached");
    if (!listener) return socket;
    spawn_unseen({executable, "--for-programs", settings},
                 {{"DISPLAY", display},
                  {"HOME", process::variable("HOME")},
                  {"XAUTHORITY", process::variable("XAUTHORITY")}},
                 listener);
    return socket;
}

}  // namespace stereoshim::posix
