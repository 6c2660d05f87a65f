#include "shim/present/emitter.hpp"

#include <atomic>
#include <cstring>
#include <mutex>
#include <thread>

#include "shim/support/text.hpp"
#include "shim/timing/protocols.hpp"
#include "tests/support/on_screen.hpp"

#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <libusb-1.0/libusb.h>

namespace stereoshim::test {
namespace {

std::string in_hex(std::span<const std::uint8_t> bytes) {
    std::string text;
    for (const std::uint8_t byte : bytes)
        text += {' ', "0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]};
    return text;
}

/// A serial port and libusb, with one emitter that writes down all that it is told.
struct FakeDevices : Devices {
    static FakeDevices& get() {
        static auto* const devices = new FakeDevices;
        return *devices;
    }

    static int record(const std::string& event) {
        const std::lock_guard lock(get().mutex);
        get().events += event + "\n";
        return get().is_plugged_in ? 0 : -4;
    }

    struct Serial : Port {
        void send(const Packet& packet) override {
            record((packet.route == Packet::Route::serial_rts ? "rts" : "dtr") +
                   in_hex(packet.bytes));
        }
    };

    [[nodiscard]] std::unique_ptr<Port> open_serial(const std::string& /*name*/) const override {
        return std::make_unique<Serial>();
    }
    [[nodiscard]] std::vector<std::string> serial_ports() const override { return {}; }
    [[nodiscard]] const char* usb_access_remedy() const override { return "the remedy"; }
    void sleep_until(Instant time) const override {
        record("sleep until " + to_text(std::lround(Seconds(time - origin).count() * 1e6) % 20000));
        std::this_thread::sleep_until(time);
    }

    static int LIBUSB_CALL init(libusb_context** /*context*/) { return 0; }
    static void LIBUSB_CALL exit(libusb_context* /*context*/) {}
    static ssize_t LIBUSB_CALL get_device_list(libusb_context* /*context*/, libusb_device*** list) {
        static std::array<libusb_device*, 1> devices{reinterpret_cast<libusb_device*>(&devices)};
        *list = devices.data();
        return get().is_plugged_in;
    }
    static void LIBUSB_CALL free_device_list(libusb_device** /*list*/, int /*unreference*/) {}
    static int LIBUSB_CALL get_device_descriptor(libusb_device* /*device*/,
                                                 libusb_device_descriptor* descriptor) {
        descriptor->idVendor = 0x0955;
        descriptor->idProduct = get().has_firmware ? 0x0007 : 0x7003;
        return 0;
    }
    static int LIBUSB_CALL control_transfer(libusb_device_handle* /*handle*/, std::uint8_t type,
                                            std::uint8_t request, std::uint16_t value,
                                            std::uint16_t /*index*/, unsigned char* data,
                                            std::uint16_t length, unsigned /*timeout*/) {
        return record("control" + in_hex(std::array{type, request}) + " at " + to_text(value) +
                      ":" + in_hex({data, length}));
    }
    static int LIBUSB_CALL bulk_transfer(libusb_device_handle* /*handle*/, unsigned char endpoint,
                                         unsigned char* data, int length, int* /*sent*/,
                                         unsigned /*timeout*/) {
        if (!get().is_claimed) return LIBUSB_ERROR_IO;
        return record("bulk " + to_text(int{endpoint}) + ":" + in_hex({data, data + length}));
    }
    /// As under WinUSB, it fails. The emitter comes back by itself, with another id.
    static int LIBUSB_CALL reset_device(libusb_device_handle* /*handle*/) {
        get().has_firmware = true;
        record("reset");
        return LIBUSB_ERROR_NOT_SUPPORTED;
    }
    static int LIBUSB_CALL get_max_packet_size(libusb_device* /*device*/,
                                               unsigned char /*endpoint*/) {
        return get().has_firmware ? 512 : LIBUSB_ERROR_NOT_FOUND;
    }
    static int LIBUSB_CALL open(libusb_device* device, libusb_device_handle** handle) {
        if (get().has_firmware && get().refusal) return get().refusal;
        *handle = reinterpret_cast<libusb_device_handle*>(device);
        return 0;
    }
    static void LIBUSB_CALL close(libusb_device_handle* /*handle*/) { get().is_claimed = false; }
    static const char* LIBUSB_CALL error_name(int /*code*/) { return "LIBUSB_ERROR"; }
    static int LIBUSB_CALL set_configuration(libusb_device_handle* handle, int number) {
        return handle && number == 1 ? 0 : LIBUSB_ERROR_NOT_FOUND;
    }
    static int LIBUSB_CALL claim_interface(libusb_device_handle* handle, int number) {
        return (get().is_claimed = handle && number == 0) ? 0 : LIBUSB_ERROR_NOT_FOUND;
    }

    /// Each must have the type that libusb's header gives, and any other name is an error.
    [[nodiscard]] void* libusb_function(const char* name) const override {
#define FAKE(function)                                                                   \
    {                                                                                    \
        "libusb_" #function,                                                             \
            reinterpret_cast<void*>(static_cast<decltype(&libusb_##function)>(function)) \
    }
        const std::map<std::string, void*> functions{FAKE(init),
                                                     FAKE(exit),
                                                     FAKE(get_device_list),
                                                     FAKE(free_device_list),
                                                     FAKE(get_device_descriptor),
                                                     FAKE(control_transfer),
                                                     FAKE(bulk_transfer),
                                                     FAKE(reset_device),
                                                     FAKE(get_max_packet_size),
                                                     FAKE(open),
                                                     FAKE(close),
                                                     FAKE(error_name),
                                                     FAKE(set_configuration),
                                                     FAKE(claim_interface)};
#undef FAKE
        return functions.at(name);
    }

    std::mutex mutex;
    std::string events;
    std::atomic<bool> is_plugged_in = true;
    std::atomic<bool> has_firmware = true;
    std::atomic<bool> is_claimed = false;
    std::atomic<int> refusal = 0;  ///< To open it once it has its firmware.
    Instant origin = after(Clock::now(), Seconds(-1));
};

class Emitters : public testing::Test {
protected:
    void SetUp() override { set_variable("STEREOSHIM_LOG", (folder / "log").c_str()); }

    /// At 100 Hz.
    void start(EmitterChoice::Kind kind, const std::string& firmware = "") {
        Settings settings;
        settings.emitter.kind = kind;
        settings.emitter_firmware = firmware;
        FieldClock clock;
        for (Field field = 0; field < 20; ++field)
            clock.observe({after(devices.origin, Seconds(field / 100.0)), field});
        emitter.emplace(devices, settings).follow(clock, Seconds(1500e-6));
    }

    testing::AssertionResult is_told(const std::string& text) {
        return eventually([&] {
            const std::lock_guard lock(devices.mutex);
            return testing::AssertionResult(devices.events.find(text) != std::string::npos)
                   << devices.events.substr(0, 999);
        });
    }

    testing::AssertionResult logs(const std::string& text) {
        return eventually([&] {
            const std::string log = read_file(folder / "log");
            return testing::AssertionResult(log.find(text) != std::string::npos) << log;
        });
    }

    TemporaryFolder folder;
    FakeDevices& devices = FakeDevices::get();
    std::optional<Emitter> emitter;
};

constexpr auto nvidia = EmitterChoice::Kind::nvidia_3d_vision;
const std::string rate_of_100_hz =
    "bulk 2: 01 00 18 00 db 29 ff ff 68 b5 ff ff 81 df ff ff 30 28 24 22 0a 08 05 04 41 2b fe ff\n"
    "bulk 2: 01 1c 02 00 02 00\nbulk 2: 01 1e 02 00 c8 00\nbulk 2: 01 1b 01 00 07\n";

TEST_F(Emitters, NvidiasGetsItsFirmwareTheRateAndThenEachEyeAfterTheDelay) {
    using namespace std::string_literals;
    devices.has_firmware = false;
    start(nvidia, folder.write("nvstusb.fw", "\0\1\xe6\0\1\0\2\0\x10\xab\xcd"s));
    EXPECT_TRUE(is_told("control 40 a0 at 58880: 01\ncontrol 40 a0 at 16: ab cd\nreset\n"));
    EXPECT_TRUE(is_told(rate_of_100_hz));
    EXPECT_TRUE(is_told("sleep until 1500\nbulk 1: aa fe 00 00 97 fb fe ff\n"));
    EXPECT_TRUE(is_told("sleep until 11500\nbulk 1: aa ff 00 00 97 fb fe ff\n"));
}

TEST_F(Emitters, ASerialAdapterIsPoweredByDtrAndSwitchedByRts) {
    start(EmitterChoice::Kind::serial);
    EXPECT_TRUE(is_told("dtr 01\n"));
    EXPECT_TRUE(is_told("sleep until 1500\nrts 01\n"));
    EXPECT_TRUE(is_told("sleep until 11500\nrts 00\n"));
}

TEST_F(Emitters, OneThatIsMissingIsLoggedOnceAndFoundLater) {
    devices.is_plugged_in = false;
    start(nvidia);
    EXPECT_TRUE(logs("none is plugged in"));
    devices.is_plugged_in = true;
    EXPECT_TRUE(is_told("bulk 1: aa fe"));
    EXPECT_EQ(std::ranges::count(read_file(folder / "log"), '\n'), 1);
}

TEST_F(Emitters, OneThatIsUnpluggedIsSetUpAgain) {
    start(nvidia);
    EXPECT_TRUE(is_told("bulk 1: aa fe"));
    devices.is_plugged_in = false;
    EXPECT_TRUE(logs("LIBUSB_ERROR"));
    FakeDevices::record("plugged in");
    devices.is_plugged_in = true;
    EXPECT_TRUE(is_told("plugged in\n" + rate_of_100_hz));
}

TEST_F(Emitters, APermissionErrorComesWithItsRemedy) {
    devices.refusal = LIBUSB_ERROR_ACCESS;
    start(nvidia);
    EXPECT_TRUE(logs("the remedy"));
}

TEST_F(Emitters, TheIdThatComesWithTheFirmwareIsNamedIfItHasNoDriver) {
    using namespace std::string_literals;
    devices.has_firmware = false;
    devices.refusal = LIBUSB_ERROR_NOT_SUPPORTED;
    start(nvidia, folder.write("nvstusb.fw", "\0\1\xe6\0\1"s));
    EXPECT_TRUE(logs("for the USB device 0955:0007; the remedy"));
}

TEST(NvidiasShutterTimes, FitIntoAFieldAtAnyRateAndCanBeSet) {
    const auto times = [](double rate, const protocol::ShutterTimes& wanted) {
        const auto bytes =
            protocol::greeting(protocol::Kind::nvidia_3d_vision, rate, wanted).front().bytes;
        std::array<std::int32_t, 2> counts{};
        std::memcpy(counts.data(), &bytes.at(8), sizeof counts);
        return std::pair((1 - counts[0]) / 4, (1 - counts[1]) / 4);
    };
    for (const double rate : {100, 120, 144, 240}) {
        for (const protocol::ShutterTimes& wanted : {protocol::ShutterTimes(), {15000, 15000}}) {
            const auto [delay, open] = times(rate, wanted);
            EXPECT_LE(delay + open + 400, 1e6 / rate + 1);
        }
    }
    EXPECT_EQ(times(144, {3000, 1000}), std::pair(3000, 1000));
}

TEST_F(Emitters, BadFirmwareIsNamedAndNoneOfItIsSent) {
    devices.has_firmware = false;
    start(nvidia, folder.write("readme.txt", "This is not firmware."));
    EXPECT_TRUE(logs("readme.txt: record 1 is empty or cut short"));
    const std::lock_guard lock(devices.mutex);
    EXPECT_EQ(devices.events, "");
}

}  // namespace
}  // namespace stereoshim::test

// For the copy of the core that the tests link. The library in this process has its own.
const stereoshim::Devices& stereoshim::system_devices() { return test::FakeDevices::get(); }
