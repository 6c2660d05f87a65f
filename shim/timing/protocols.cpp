#include "shim/timing/protocols.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "shim/support/text.hpp"

namespace stereoshim::protocol {
namespace {

using Route = Packet::Route;
using Bytes = std::vector<std::uint8_t>;

Bytes operator+(Bytes head, const Bytes& tail) {
    for (const std::uint8_t byte : tail) head.push_back(byte);
    return head;
}

Bytes little_endian(std::int32_t value, int count) {
    Bytes bytes;
    for (int index = 0; index < count; ++index) bytes.push_back(value >> 8 * index & 255);
    return bytes;
}

namespace nvidia {

constexpr std::uint16_t eye_endpoint = 1;
constexpr std::uint16_t command_endpoint = 2;

// The emitter's timers count up to zero, at 4 and at 12 MHz.
Bytes slow_timer(double microseconds) {
    return little_endian(1 - static_cast<int>(4 * microseconds), 4);
}
Bytes fast_timer(double microseconds) {
    return little_endian(1 - static_cast<int>(12 * microseconds), 4);
}

Packet write(std::uint8_t address, const Bytes& data) {
    return {Route::usb_bulk, Bytes{1, address} + little_endian(std::ssize(data), 2) + data,
            command_endpoint};
}

std::vector<Packet> set_rate(double rate, const ShutterTimes& times) {
    // The times that are known to work are for 120 Hz, and must shrink with a shorter field.
    const double scale = std::min(120 / rate, 1.0);
    constexpr double infrared_codes_take = 400;
    const double room = 1e6 / rate - infrared_codes_take;
    const double open = std::min(times.open ? *times.open : 2080 * scale, room);
    const double delay = std::min(times.delay ? *times.delay : 4774.25 * scale, room - open);
    const Bytes infrared_codes{0x30, 0x28, 0x24, 0x22, 0x0a, 0x08, 0x05, 0x04};
    const int fields_until_idle = 2 * static_cast<int>(std::lround(rate));
    return {write(0x00, fast_timer(4568.5 * scale) + slow_timer(delay) + slow_timer(open) +
                            infrared_codes + fast_timer(1e6 / rate)),
            write(0x1c, {2, 0}), write(0x1e, little_endian(fields_until_idle, 2)),
            write(0x1b, {7})};
}

/// Descriptions of the protocol differ on which value is the left eye's; most have this one.
Packet eye(bool left, double rate) {
    const std::uint8_t code = left ? 0xfe : 0xff;
    return {Route::usb_bulk, Bytes{0xaa, code, 0, 0} + fast_timer(1e6 / rate / 1.8), eye_endpoint};
}

}  // namespace nvidia
}  // namespace

std::vector<Packet> greeting(Kind kind, double rate, const ShutterTimes& times) {
    if (kind == Kind::nvidia_3d_vision) return nvidia::set_rate(rate, times);
    if (kind == Kind::serial) return {{Route::serial_dtr, {1}}};  // It powers the adapter.
    return {};
}

Packet signal(Kind kind, Field field, double rate) {
    const bool left = field % 2 == 0;
    if (kind == Kind::nvidia_3d_vision) return nvidia::eye(left, rate);
    if (kind == Kind::serial) return {Route::serial_rts, Bytes(1, left)};  // As VESA's signal is.
    return {Route::serial_data, {'9', ',', static_cast<std::uint8_t>(left ? '0' : '1'), '\n'}};
}

std::vector<Packet> firmware(std::span<const std::uint8_t> file) {
    constexpr std::size_t header = 4;  // The length and the address, both big-endian.
    std::vector<Packet> packets;
    do {
        const std::size_t length = file.size() < header ? 0 : file[0] << 8 | file[1];
        if (length == 0 || header + length > file.size()) {
            throw std::runtime_error("record " + to_text(packets.size() + 1) +
                                     " is empty or cut short, so it is not nvstusb.fw");
        }
        const auto data = file.subspan(header, length);
        packets.push_back({Route::usb_firmware,
                           {data.begin(), data.end()},
                           static_cast<std::uint16_t>(file[2] << 8 | file[3])});
        file = file.subspan(header + length);
    } while (!file.empty());
    return packets;
}

}  // namespace stereoshim::protocol
