#include "shim/present/emitter.hpp"

#include <atomic>
#include <mutex>
#include <set>
#include <thread>

#include "shim/support/text.hpp"
#include "shim/timing/protocols.hpp"
#include "tests/support/on_screen.hpp"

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

    static std::ptrdiff_t GLAPIENTRY get_device_list(void* /*context*/, void*** list) {
        static std::array<void*, 1> devices{&devices};
        *list = devices.data();
        return get().is_plugged_in;
    }
    static int GLAPIENTRY get_device_descriptor(void* /*device*/, std::uint16_t* descriptor) {
        descriptor[4] = 0x0955;
        descriptor[5] = 0x0007;
        return 0;
    }
    static int GLAPIENTRY control_transfer(void* /*handle*/, std::uint8_t type,
                                           std::uint8_t request, std::uint16_t value,
                                           std::uint16_t /*index*/, const std::uint8_t* data,
                                           std::uint16_t length, unsigned /*timeout*/) {
        return record("control" + in_hex(std::array{type, request}) + " at " + to_text(value) +
                      ":" + in_hex({data, length}));
    }
    static int GLAPIENTRY bulk_transfer(void* /*handle*/, std::uint8_t endpoint,
                                        const std::uint8_t* data, int length, int* /*sent*/,
                                        unsigned /*timeout*/) {
        return record("bulk " + to_text(int{endpoint}) + ":" + in_hex({data, data + length}));
    }
    static int GLAPIENTRY reset_device(void* /*handle*/) {
        return (get().has_firmware = true), record("reset");
    }
    static int GLAPIENTRY get_max_packet_size(void* /*device*/, std::uint8_t /*endpoint*/) {
        return get().has_firmware ? 512 : -5;
    }
    static int GLAPIENTRY open(void* /*device*/, void** /*handle*/) {
        return get().is_forbidden ? -3 : 0;
    }
    static const char* GLAPIENTRY error_name(int /*code*/) { return "LIBUSB_ERROR"; }
    static int GLAPIENTRY succeed(void* /*handle*/) { return 0; }
    static int GLAPIENTRY succeed_with(void* /*handle*/, int /*number*/) { return 0; }

    [[nodiscard]] void* libusb_function(const char* name) const override {
#define FAKE(function) \
    { "libusb_" #function, reinterpret_cast<void*>(function) }
        const std::map<std::string, void*> functions{FAKE(get_device_list),
                                                     FAKE(get_device_descriptor),
                                                     FAKE(control_transfer),
                                                     FAKE(bulk_transfer),
                                                     FAKE(reset_device),
                                                     FAKE(get_max_packet_size),
                                                     FAKE(open),
                                                     FAKE(error_name)};
#undef FAKE
        if (functions.contains(name)) return functions.at(name);
        const bool takes_one =
            std::set<std::string>{"libusb_init", "libusb_exit", "libusb_close"}.contains(name);
        return takes_one ? reinterpret_cast<void*>(succeed) : reinterpret_cast<void*>(succeed_with);
    }

    std::mutex mutex;
    std::string events;
    std::atomic<bool> is_plugged_in = true;
    std::atomic<bool> has_firmware = true;
    std::atomic<bool> is_forbidden = false;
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
    devices.is_forbidden = true;
    start(nvidia);
    EXPECT_TRUE(logs("the remedy"));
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
