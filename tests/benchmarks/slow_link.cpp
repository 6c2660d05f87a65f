#include "tests/benchmarks/slow_link.hpp"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/un.h>

#include <array>
#include <deque>
#include <memory>
#include <thread>

#include "platform/os/posix/descriptor.hpp"
#include "shim/support/time.hpp"

namespace stereoshim::benchmarks {
namespace {

using posix::checked;
using posix::Descriptor;

void carry(int from, int to, Clock::duration delay) {
    std::deque<std::pair<Instant, std::string>> under_way;
    for (std::array<char, 1 << 16> bytes{};;) {
        pollfd source{from, POLLIN, 0};
        if (poll(&source, 1, under_way.empty() ? -1 : 1) > 0) {
            const ssize_t count = read(from, bytes.data(), bytes.size());
            if (count <= 0) break;
            under_way.emplace_back(Clock::now() + delay, std::string(bytes.data(), count));
        }
        for (; !under_way.empty() && under_way.front().first <= Clock::now(); under_way.pop_front())
            send(to, under_way.front().second.data(), under_way.front().second.size(),
                 MSG_NOSIGNAL);
    }
    shutdown(to, SHUT_RDWR);
}

void serve(const Descriptor& client, const std::string& server_path, Clock::duration delay) {
    const int yes = 1;
    setsockopt(client.get(), IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
    sockaddr_un address{AF_UNIX, {}};
    server_path.copy(address.sun_path, sizeof address.sun_path - 1);
    const Descriptor server(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
    if (connect(server.get(), reinterpret_cast<sockaddr*>(&address), sizeof address) != 0) return;
    const std::jthread answers(carry, server.get(), client.get(), delay);
    carry(client.get(), server.get(), delay);
}

}  // namespace

std::string open_slow_link(std::chrono::milliseconds round_trip) {
    const int listener = checked(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "socket");
    sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
    socklen_t length = sizeof address;
    checked(bind(listener, reinterpret_cast<sockaddr*>(&address), length), "bind");
    checked(getsockname(listener, reinterpret_cast<sockaddr*>(&address), &length), "getsockname");
    checked(listen(listener, SOMAXCONN), "listen");

    const std::string path = "/tmp/.X11-unix/X" + std::string(std::getenv("DISPLAY")).substr(1);
    std::thread([=] {
        while (Descriptor client{accept4(listener, nullptr, nullptr, SOCK_CLOEXEC)})
            std::thread(serve, std::move(client), path, round_trip / 2).detach();
    }).detach();
    constexpr int port_of_display_0 = 6000;
    return "127.0.0.1:" + std::to_string(ntohs(address.sin_port) - port_of_display_0);
}

}  // namespace stereoshim::benchmarks
