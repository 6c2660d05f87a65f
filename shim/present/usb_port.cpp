#include "shim/present/usb_port.hpp"

#include <algorithm>
#include <array>
#include <iomanip>
#include <span>
#include <sstream>
#include <stdexcept>

#include "shim/support/files.hpp"
#include "shim/timing/protocols.hpp"

// Last, because on Windows it brings the system's macros.
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <libusb-1.0/libusb.h>

/// One of its functions, with the type that its header gives. It is loaded only on use.
#define LIBUSB(name) \
    reinterpret_cast<decltype(&libusb_##name)>(devices_.libusb_function("libusb_" #name))

namespace stereoshim {
namespace {

constexpr std::uint16_t nvidia_vendor = 0x0955;
constexpr std::array<std::uint16_t, 11> emitter_products{
    0x0007, 0x7001, 0x7002, 0x7003, 0x7004, 0x7008, 0x7009, 0x700a, 0x700c, 0x700d, 0x700e};

/// The first emitter that is plugged in, if there is one.
class UsbPort : public Port {
public:
    explicit UsbPort(const Devices& devices) : devices_(devices) {
        check(LIBUSB(init)(&context_));
        const auto count = LIBUSB(get_device_list)(context_, &list_);
        for (libusb_device* each : std::span(list_, count > 0 ? count : 0)) {
            if (LIBUSB(get_device_descriptor)(each, &descriptor_) == 0 &&
                descriptor_.idVendor == nvidia_vendor &&
                std::ranges::count(emitter_products, descriptor_.idProduct)) {
                device_ = each;
                break;
            }
        }
    }
    UsbPort(const UsbPort&) = delete;
    UsbPort& operator=(const UsbPort&) = delete;
    ~UsbPort() override {
        if (handle_) LIBUSB(close)(handle_);
        if (list_) LIBUSB(free_device_list)(list_, 1);
        LIBUSB(exit)(context_);
    }

    [[nodiscard]] bool is_plugged_in() const { return device_ != nullptr; }

    /// Without it, the emitter has no endpoints.
    [[nodiscard]] bool has_firmware() const {
        constexpr unsigned char eye_endpoint = 1;
        return device_ && LIBUSB(get_max_packet_size)(device_, eye_endpoint) > 0;
    }

    void open() { check(LIBUSB(open)(device_, &handle_)); }

    /// It comes back as a new device, and WinUSB cannot reset a port, so a failure means nothing.
    void reset() { LIBUSB(reset_device)(handle_); }

    void claim() {
        check(LIBUSB(set_configuration)(handle_, 1));
        check(LIBUSB(claim_interface)(handle_, 0));
    }

    void send(const Packet& packet) override {
        constexpr unsigned timeout_in_ms = 250;
        std::vector<std::uint8_t> bytes = packet.bytes;
        const auto length = static_cast<std::uint16_t>(bytes.size());
        if (packet.route == Packet::Route::usb_firmware) {
            constexpr std::uint8_t write_memory = 0xa0;
            return check(LIBUSB(control_transfer)(handle_, LIBUSB_REQUEST_TYPE_VENDOR, write_memory,
                                                  packet.address, 0, bytes.data(), length,
                                                  timeout_in_ms));
        }
        int sent = 0;
        check(LIBUSB(bulk_transfer)(handle_, packet.address, bytes.data(), length, &sent,
                                    timeout_in_ms));
    }

private:
    void check(int result) const {
        if (result >= 0) return;
        std::ostringstream problem;
        problem.imbue(std::locale::classic());
        problem << LIBUSB(error_name)(result);
        // With its firmware it has another id, and Windows then needs a driver for that one too.
        if (device_ && (result == LIBUSB_ERROR_ACCESS || result == LIBUSB_ERROR_NOT_SUPPORTED ||
                        result == LIBUSB_ERROR_NOT_FOUND)) {
            problem << " for the USB device 0955:" << std::hex << std::setfill('0') << std::setw(4)
                    << descriptor_.idProduct << "; " << devices_.usb_access_remedy();
        }
        throw std::runtime_error(problem.str());
    }

    const Devices& devices_;
    libusb_context* context_ = nullptr;
    libusb_device** list_ = nullptr;
    libusb_device* device_ = nullptr;
    libusb_device_descriptor descriptor_{};
    libusb_device_handle* handle_ = nullptr;
};

std::vector<Packet> read_firmware(const std::filesystem::path& path) {
    if (path.empty()) {
        throw std::runtime_error(
            "it needs NVIDIA's firmware; name nvstusb.fw with emitter-firmware");
    }
    try {
        const std::string file = read_small_file(path);
        return protocol::firmware(
            {reinterpret_cast<const std::uint8_t*>(file.data()), file.size()});
    } catch (const std::runtime_error& error) {
        throw std::runtime_error("cannot use the firmware " + path.string() + ": " + error.what());
    }
}

std::unique_ptr<UsbPort> await_return_with_firmware(const Devices& devices) {
    for (int tries = 0; tries < 10; ++tries) {
        devices.sleep_until(after(Clock::now(), Seconds(0.3)));
        if (auto port = std::make_unique<UsbPort>(devices); port->has_firmware()) return port;
    }
    throw std::runtime_error(
        "it did not come back with its firmware. On Windows, disable and enable it in the Device "
        "Manager, and do not unplug it");
}

}  // namespace

std::unique_ptr<Port> open_3d_vision(const Devices& devices,
                                     const std::filesystem::path& firmware) {
    auto port = std::make_unique<UsbPort>(devices);
    if (!port->is_plugged_in()) throw std::runtime_error("none is plugged in");
    port->open();
    if (!port->has_firmware()) {
        for (const Packet& packet : read_firmware(firmware)) port->send(packet);
        port->reset();
        port.reset();
        port = await_return_with_firmware(devices);
        port->open();
    }
    port->claim();
    return port;
}

bool has_3d_vision(const Devices& devices) { return UsbPort(devices).is_plugged_in(); }

}  // namespace stereoshim
