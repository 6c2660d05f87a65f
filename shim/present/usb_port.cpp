#include "shim/present/usb_port.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "shim/support/files.hpp"
#include "shim/support/lazy_function.hpp"
#include "shim/timing/protocols.hpp"

namespace stereoshim {
namespace {

/// The little of libusb 1.0 that we use. It is loaded only when an emitter is asked for.
class Libusb {
public:
    struct Context;
    struct Device;
    struct Handle;
    static constexpr int access_denied = -3;
    static constexpr int not_supported = -12;

    explicit Libusb(const Devices& devices) : devices_(devices) {
        check(call("libusb_init", &context_));
    }
    Libusb(const Libusb&) = delete;
    Libusb& operator=(const Libusb&) = delete;
    ~Libusb() {
        if (list_) call<void>("libusb_free_device_list", list_, 1);
        call<void>("libusb_exit", context_);
    }

    template <class Result = int, class... Args>
    Result call(const char* name, Args... args) const {
        return reinterpret_cast<Result(STEREOSHIM_SYSTEM_CALL*)(Args...)>(
            devices_.libusb_function(name))(args...);
    }

    void check(int result) const {
        if (result >= 0) return;
        std::string problem = call<const char*>("libusb_error_name", result);
        if (result == access_denied || result == not_supported) {
            problem.append("; ").append(devices_.usb_access_remedy());
        }
        throw std::runtime_error(problem);
    }

    /// Null if there is none. Call it once.
    Device* find_emitter() {
        const auto count = call<std::ptrdiff_t>("libusb_get_device_list", context_, &list_);
        for (std::ptrdiff_t index = 0; index < count; ++index) {
            std::array<std::uint16_t, 9> descriptor{};
            call("libusb_get_device_descriptor", list_[index], descriptor.data());
            if (descriptor[4] == 0x0955 && std::ranges::count(products, descriptor[5]))
                return list_[index];
        }
        return nullptr;
    }

private:
    static constexpr std::array<std::uint16_t, 11> products{
        0x0007, 0x7001, 0x7002, 0x7003, 0x7004, 0x7008, 0x7009, 0x700a, 0x700c, 0x700d, 0x700e};

    const Devices& devices_;
    Context* context_ = nullptr;
    Device** list_ = nullptr;
};

class UsbPort : public Port {
public:
    explicit UsbPort(const Devices& devices) : usb_(devices), device_(usb_.find_emitter()) {
        if (!device_) throw std::runtime_error("none is plugged in");
        usb_.check(usb_.call("libusb_open", device_, &handle_));
    }
    UsbPort(const UsbPort&) = delete;
    UsbPort& operator=(const UsbPort&) = delete;
    ~UsbPort() override { usb_.call<void>("libusb_close", handle_); }

    /// Without it, the emitter has no endpoints.
    [[nodiscard]] bool has_firmware() const {
        constexpr unsigned char eye_endpoint = 1;
        return usb_.call("libusb_get_max_packet_size", device_, eye_endpoint) > 0;
    }

    /// It comes back as a new device, so a failure here means nothing.
    void reset() { usb_.call("libusb_reset_device", handle_); }

    void claim() {
        usb_.check(usb_.call("libusb_set_configuration", handle_, 1));
        usb_.check(usb_.call("libusb_claim_interface", handle_, 0));
    }

    void send(const Packet& packet) override {
        constexpr unsigned timeout_in_ms = 250;
        const auto length = static_cast<std::uint16_t>(packet.bytes.size());
        if (packet.route == Packet::Route::usb_firmware) {
            constexpr std::uint8_t vendor_request = 0x40;
            constexpr std::uint8_t write_memory = 0xa0;
            return usb_.check(usb_.call("libusb_control_transfer", handle_, vendor_request,
                                        write_memory, packet.address, std::uint16_t{0},
                                        packet.bytes.data(), length, timeout_in_ms));
        }
        int sent = 0;
        usb_.check(usb_.call("libusb_bulk_transfer", handle_,
                             static_cast<unsigned char>(packet.address), packet.bytes.data(),
                             int{length}, &sent, timeout_in_ms));
    }

private:
    Libusb usb_;
    Libusb::Device* device_;
    Libusb::Handle* handle_ = nullptr;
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

}  // namespace

std::unique_ptr<Port> open_3d_vision(const Devices& devices,
                                     const std::filesystem::path& firmware) {
    auto port = std::make_unique<UsbPort>(devices);
    if (!port->has_firmware()) {
        for (const Packet& packet : read_firmware(firmware)) port->send(packet);
        port->reset();
        port.reset();
        devices.sleep_until(after(Clock::now(), Seconds(0.3)));
        port = std::make_unique<UsbPort>(devices);
    }
    port->claim();
    return port;
}

bool has_3d_vision(const Devices& devices) { return Libusb(devices).find_emitter(); }

}  // namespace stereoshim
