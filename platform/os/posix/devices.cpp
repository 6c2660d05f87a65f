#include <dlfcn.h>
#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <termios.h>

#include <algorithm>
#include <filesystem>
#include <stdexcept>
#include <thread>

#include "platform/os/posix/descriptor.hpp"
#include "platform/os/posix/real_dlsym.hpp"
#include "shim/support/immortal.hpp"
#include "shim/timing/port.hpp"

namespace stereoshim {
namespace {

using posix::checked;

class SerialPort : public Port {
public:
    explicit SerialPort(const std::string& name)
        : file_(open(name.c_str(), O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC)) {
        if (!file_ && errno == EACCES) {
            throw std::runtime_error(
                "no permission to open it; join the group that owns it, as with "
                "'sudo usermod -aG dialout $USER', and log in again");
        }
        termios line{};
        checked(file_.get(), "cannot open it");
        checked(tcgetattr(file_.get(), &line), "it is not a serial port");
        cfmakeraw(&line);
        cfsetspeed(&line, B115200);
        line.c_cflag = (line.c_cflag & ~(CSTOPB | CRTSCTS)) | CLOCAL;
        checked(tcsetattr(file_.get(), TCSANOW, &line), "cannot set it to 115200 baud");
    }
    SerialPort(const SerialPort&) = delete;
    SerialPort& operator=(const SerialPort&) = delete;
    ~SerialPort() override { tcflush(file_.get(), TCOFLUSH); }  // Or closing would wait.

    void send(const Packet& packet) override {
        if (packet.route == Packet::Route::serial_data) {
            checked(static_cast<int>(write(file_.get(), packet.bytes.data(), packet.bytes.size())),
                    "cannot write to it");
            return;
        }
        const int line = packet.route == Packet::Route::serial_dtr ? TIOCM_DTR : TIOCM_RTS;
        checked(ioctl(file_.get(), packet.bytes.front() ? TIOCMBIS : TIOCMBIC, &line),
                "cannot set its RTS and DTR lines");
    }

private:
    posix::Descriptor file_;
};

class LinuxDevices : public Devices {
public:
    [[nodiscard]] std::unique_ptr<Port> open_serial(const std::string& name) const override {
        return std::make_unique<SerialPort>(name.find('/') == std::string::npos ? "/dev/" + name
                                                                                : name);
    }

    [[nodiscard]] std::vector<std::string> serial_ports() const override {
        std::vector<std::string> ports;
        std::error_code unreadable;
        for (const auto& entry : std::filesystem::directory_iterator("/dev", unreadable)) {
            const std::string path = entry.path();
            if (path.starts_with("/dev/ttyUSB") || path.starts_with("/dev/ttyACM"))
                ports.push_back(path);
        }
        std::ranges::sort(ports);
        return ports;
    }

    [[nodiscard]] void* libusb_function(const char* name) const override {
        static void* const library = dlopen("libusb-1.0.so.0", RTLD_LAZY);
        void* address = library ? posix::real_dlsym(library, name) : nullptr;
        if (!address) throw std::runtime_error("libusb-1.0.so.0 is not installed");
        return address;
    }

    [[nodiscard]] const char* usb_access_remedy() const override {
        return "copy 60-stereoshim.rules to /etc/udev/rules.d, and plug the emitter in again";
    }

    void sleep_until(Instant time) const override {
        prctl(PR_SET_TIMERSLACK, 1);
        std::this_thread::sleep_until(time);
    }
};

}  // namespace

const Devices& system_devices() {
    static const Immortal<LinuxDevices> devices;
    return *devices;
}

}  // namespace stereoshim
