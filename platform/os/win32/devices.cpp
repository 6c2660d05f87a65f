#include "platform/os/win32/system.hpp"

#include <array>
#include <stdexcept>
#include <system_error>

#include "shim/support/immortal.hpp"
#include "shim/support/text.hpp"
#include "shim/timing/port.hpp"

namespace stereoshim {
namespace {

using namespace win32;

void require_of_port(bool succeeded, const char* what) {
    if (succeeded) return;
    const DWORD error = GetLastError();
    if (error == ERROR_ACCESS_DENIED)
        throw std::runtime_error("access is denied; close the program that has the port open");
    throw std::runtime_error(
        what +
        (": " + std::string(trimmed(std::system_category().message(static_cast<int>(error))))));
}

class ComPort : public Port {
public:
    explicit ComPort(const std::string& name) {
        const std::wstring path = wide(name.starts_with('\\') ? name : R"(\\.\)" + name);
        HANDLE file = CreateFileW(path.c_str(), GENERIC_READ | GENERIC_WRITE, 0, nullptr,
                                  OPEN_EXISTING, 0, nullptr);
        require_of_port(file != INVALID_HANDLE_VALUE, "cannot open it");
        file_.reset(file);
        DCB line{};
        line.DCBlength = sizeof line;
        line.BaudRate = CBR_115200;
        line.fBinary = TRUE;
        line.fDtrControl = DTR_CONTROL_ENABLE;
        line.ByteSize = 8;
        line.XoffChar = 1;  // It must differ from XonChar, even unused.
        COMMTIMEOUTS timeouts{};
        timeouts.WriteTotalTimeoutConstant = 250;
        require_of_port(SetCommState(file, &line) && SetCommTimeouts(file, &timeouts),
                        "cannot set it to 115200 baud");
    }

    void send(const Packet& packet) override {
        if (packet.route == Packet::Route::serial_data) {
            DWORD written = 0;
            require_of_port(WriteFile(file_.get(), packet.bytes.data(),
                                      static_cast<DWORD>(packet.bytes.size()), &written, nullptr),
                            "cannot write to it");
            if (written < packet.bytes.size()) throw std::runtime_error("it takes no data");
            return;
        }
        const auto [set, clear] = packet.route == Packet::Route::serial_dtr
                                      ? std::pair(SETDTR, CLRDTR)
                                      : std::pair(SETRTS, CLRRTS);
        require_of_port(EscapeCommFunction(file_.get(), packet.bytes.front() ? set : clear),
                        "cannot set its RTS and DTR lines");
    }

private:
    Handle file_;
};

class WindowsDevices : public Devices {
public:
    [[nodiscard]] std::unique_ptr<Port> open_serial(const std::string& name) const override {
        return std::make_unique<ComPort>(name);
    }

    [[nodiscard]] std::vector<std::string> serial_ports() const override {
        std::vector<std::string> ports;
        for (int number = 1; number <= 256; ++number) {
            const std::string name = "COM" + to_text(number);
            std::array<char, MAX_PATH> target{};
            if (QueryDosDeviceA(name.c_str(), target.data(), target.size())) ports.push_back(name);
        }
        return ports;
    }

    [[nodiscard]] void* libusb_function(const char* name) const override {
        static HMODULE library = LoadLibraryW(L"libusb-1.0.dll");
        auto* address = library ? reinterpret_cast<void*>(GetProcAddress(library, name)) : nullptr;
        if (!address)
            throw std::runtime_error(
                "libusb-1.0.dll is neither beside the program nor on the PATH");
        return address;
    }

    [[nodiscard]] const char* usb_access_remedy() const override {
        return "give the emitter the WinUSB driver, as Zadig does";
    }

    void sleep_until(Instant time) const override {
        constexpr DWORD high_resolution = 2;  // Since Windows 10 1803.
        Handle timer(CreateWaitableTimerExW(nullptr, nullptr, high_resolution, TIMER_ALL_ACCESS));
        if (!timer) timer.reset(CreateWaitableTimerW(nullptr, FALSE, nullptr));
        // Even that one is half a millisecond late, so the rest is spent awake.
        using Ticks = std::chrono::duration<LONGLONG, std::ratio<1, 10'000'000>>;
        const auto span =
            std::chrono::floor<Ticks>(time - Clock::now() - std::chrono::microseconds(600));
        LARGE_INTEGER from_now{};
        from_now.QuadPart = -span.count();
        if (span > Ticks(0) &&
            SetWaitableTimer(timer.get(), &from_now, 0, nullptr, nullptr, FALSE)) {
            WaitForSingleObject(timer.get(), INFINITE);
        }
        while (Clock::now() < time) SwitchToThread();
    }
};

}  // namespace

const Devices& system_devices() {
    static const Immortal<WindowsDevices> devices;
    return *devices;
}

}  // namespace stereoshim
