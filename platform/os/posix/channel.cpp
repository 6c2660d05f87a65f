#include "shim/control/channel.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>

#include <algorithm>
#include <array>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <set>
#include <stdexcept>

#include "platform/os/posix/runtime_folder.hpp"
#include "shim/host/process.hpp"
#include "shim/support/text.hpp"

/// A socket for each process, named by its id, in a folder that only the user can enter.
namespace stereoshim::channel {
namespace {

namespace fs = std::filesystem;
using posix::checked;
using posix::Descriptor;
using posix::open_private;

/// Through the open folder, whose own path may be too long for an address. /proc/self has no
/// descriptors once the main thread has ended.
int at_address(int (*call)(int, const sockaddr*, socklen_t), const Descriptor& socket,
               const Descriptor& folder, int process) {
    sockaddr_un address{AF_UNIX, {}};
    ("/proc/thread-self/fd/" + to_text(folder.get()) + "/" + to_text(process))
        .copy(address.sun_path, sizeof address.sun_path - 1);
    return call(socket.get(), reinterpret_cast<sockaddr*>(&address), sizeof address);
}

bool is_same_user(const Descriptor& socket) {
    ucred peer{};
    socklen_t length = sizeof peer;
    return getsockopt(socket.get(), SOL_SOCKET, SO_PEERCRED, &peer, &length) == 0 &&
           peer.uid == geteuid();
}

class SocketConnection : public Connection {
public:
    explicit SocketConnection(Descriptor socket) : socket_(std::move(socket)) {}

    std::string read(Instant deadline) override {
        const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
        pollfd source{socket_.get(), POLLIN, 0};
        if (left.count() <= 0 || poll(&source, 1, static_cast<int>(left.count())) <= 0) return "";
        std::string bytes(4096, '\0');
        bytes.resize(std::max<ssize_t>(recv(socket_.get(), bytes.data(), bytes.size(), 0), 0));
        return bytes;
    }

    void write(std::string_view bytes) override {
        send(socket_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    }

private:
    Descriptor socket_;
};

class SocketListener : public Listener {
public:
    explicit SocketListener(const Descriptor& folder)
        : socket_(checked(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0), "socket")) {
        unlinkat(folder.get(), to_text(getpid()).c_str(), 0);
        checked(at_address(bind, socket_, folder, getpid()), "bind");
        checked(::listen(socket_.get(), SOMAXCONN), "listen");
    }

    std::unique_ptr<Connection> accept() override {
        for (;;) {
            Descriptor client(accept4(socket_.get(), nullptr, nullptr, SOCK_CLOEXEC));
            if (!client && (errno == EMFILE || errno == ENFILE)) {
                sleep(1);
            } else if (!client && errno != EINTR && errno != ECONNABORTED) {
                checked(-1, "accept");
            } else if (is_same_user(client)) {
                return std::make_unique<SocketConnection>(std::move(client));
            }
        }
    }

private:
    Descriptor socket_;
};

Descriptor connect_in(const Descriptor& folder, int process) {
    Descriptor client(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
    return at_address(::connect, client, folder, process) == 0 ? std::move(client) : Descriptor();
}

/// Also removes what programs that were killed have left behind.
std::vector<int> list_in(const fs::path& path) {
    const Descriptor folder = open_private(path);
    std::vector<int> processes;
    std::error_code unreadable;
    for (const auto& entry :
         folder ? fs::directory_iterator(path, unreadable) : fs::directory_iterator()) {
        const auto process = to_number(entry.path().filename().native(), 1, INT_MAX);
        if (!process) continue;
        const bool listens = static_cast<bool>(connect_in(folder, *process));
        const bool exists = kill(*process, 0) == 0;
        if (listens && exists) processes.push_back(*process);
        if (!listens && !exists) fs::remove(entry, unreadable);
    }
    return processes;
}

void remove_own_socket() {
    for (const fs::path& folder : posix::runtime_folders())
        unlinkat(open_private(folder).get(), to_text(getpid()).c_str(), 0);
}

}  // namespace

std::unique_ptr<Listener> listen() {
    const fs::path folder = posix::make_runtime_folder();
    list_in(folder);
    std::atexit(remove_own_socket);
    return std::make_unique<SocketListener>(open_private(folder));
}

std::vector<int> list() {
    std::set<int> processes;
    for (const fs::path& path : posix::runtime_folders()) {
        for (const int process : list_in(path)) processes.insert(process);
    }
    return {processes.begin(), processes.end()};
}

std::unique_ptr<Connection> connect(int process) {
    for (const fs::path& path : posix::runtime_folders()) {
        Descriptor socket = connect_in(open_private(path), process);
        if (socket && is_same_user(socket))
            return std::make_unique<SocketConnection>(std::move(socket));
    }
    return nullptr;
}

}  // namespace stereoshim::channel
