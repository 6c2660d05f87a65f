#include "platform/wsi/x11/desktop_link.hpp"

#include "platform/os/posix/desktop_socket.hpp"
#include "platform/os/posix/helpers.hpp"
#include "platform/os/posix/shared_memory.hpp"
#include "shim/settings/whole_desktop.hpp"
#include "shim/support/pair_ring.hpp"

namespace stereoshim::x11 {
namespace {

using posix::DesktopMessage;
using posix::DesktopSocket;

class SocketLink : public DesktopLink {
public:
    SocketLink(XDesktop& desktop, DesktopSocket socket)
        : socket_(std::move(socket)), watch_(desktop, socket_.descriptor()) {}
    ~SocketLink() override { socket_.close(); }

    void send(const std::string& settings) override { socket_.send({.text = settings}); }

    std::optional<std::string> receive() override {
        const std::optional<DesktopMessage> message = socket_.receive();
        if (!message) return std::nullopt;
        if (message->kind == DesktopMessage::Kind::refusal) throw std::runtime_error(message->text);
        return message->text;
    }

    [[nodiscard]] bool is_closed() const override { return socket_.is_closed(); }

private:
    DesktopSocket socket_;
    XDesktop::Watch watch_;
};

class RingStream : public PairStream {
public:
    RingStream(DesktopSocket socket, xcb_window_t window)
        : socket_(std::move(socket)), window_(window) {}
    ~RingStream() override { socket_.close(); }

    std::array<Pixels, 2> begin(Size size) override {
        if (!ring_ || ring_->size() != size) {
            const std::size_t bytes = PairRing::bytes_for(size);
            news_ = {DesktopMessage::Kind::ring, "", window_, size,
                     posix::create_shared_file(bytes)};
            ring_.emplace(posix::map_shared_file(news_.file, bytes), size);
        }
        return ring_->begin();
    }

    void publish() override {
        ring_->publish();
        if (socket_.send(news_)) news_ = {DesktopMessage::Kind::pair};
    }

private:
    DesktopSocket socket_;
    xcb_window_t window_;
    std::optional<PairRing> ring_;
    DesktopMessage news_;  ///< A new ring, until that has been sent.
};

}  // namespace

std::unique_ptr<DesktopLink> open_desktop_link(XDesktop& desktop, const Settings* to_start_with) {
    DesktopSocket socket =
        to_start_with ? posix::start_and_connect_to_desktop(
                            posix::find_helper(posix::desktop_executable), desktop.display_name(),
                            whole_desktop::settings_to_start_with(*to_start_with))
                      : posix::connect_to_desktop(desktop.display_name());
    return socket.is_closed() ? nullptr : std::make_unique<SocketLink>(desktop, std::move(socket));
}

std::unique_ptr<PairStream> open_stream_to_desktop(const XDesktop& desktop, xcb_window_t window) {
    DesktopSocket socket = posix::connect_to_desktop(desktop.display_name());
    return socket.is_closed() ? nullptr : std::make_unique<RingStream>(std::move(socket), window);
}

}  // namespace stereoshim::x11
