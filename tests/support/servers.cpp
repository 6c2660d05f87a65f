#include "tests/support/servers.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <stdexcept>
#include <thread>

#include "tests/support/files.hpp"

namespace stereoshim::test {
namespace {

pid_t start(std::vector<std::string> command, int output = -1) {
    std::vector<char*> words;
    words.reserve(command.size() + 1);
    for (std::string& word : command) words.push_back(word.data());
    words.push_back(nullptr);
    if (const pid_t server = fork(); server != 0) return server;

    prctl(PR_SET_PDEATHSIG, SIGTERM);
    for (const char* name : {"LD_PRELOAD", "GALLIUM_DRIVER", "MESA_LOADER_DRIVER_OVERRIDE"})
        unsetenv(name);
#ifdef SERVER_DRIVERS
    setenv("LIBGL_DRIVERS_PATH", SERVER_DRIVERS, 1);
#endif
    dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
    dup2(output < 0 ? STDERR_FILENO : output, STDOUT_FILENO);
    execvp(words.front(), words.data());
    _exit(1);
}

[[noreturn]] void give_up_on(const std::string& server) {
    throw std::runtime_error(server + " did not start; platform/setup test installs it");
}

template <class IsUp>
void await(const std::string& server, const IsUp& is_up) {
    for (int tries = 0; !is_up(); ++tries) {
        if (tries == 2000) give_up_on(server);
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
}

pid_t start_x_server(std::vector<std::string> command) {
    command.insert(command.end(), {"-displayfd", "1", "-nolisten", "tcp", "-noreset"});
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::runtime_error("no pipe");
    const pid_t server = start(command, ends[1]);
    close(ends[1]);
    std::string name = ":";
    for (char digit = 0; read(ends[0], &digit, 1) == 1 && digit != '\n';) name += digit;
    close(ends[0]);
    if (name == ":") give_up_on(command.front());
    setenv("DISPLAY", name.c_str(), 1);
    return server;
}

/// Mesa knows just one socket for it, so the tests that need it take turns.
void start_virgl() {
    flock(open("/tmp/.virgl_test.lock", O_RDONLY | O_CREAT, 0644), LOCK_EX);
    start({"virgl_test_server", "--use-egl-surfaceless", "--multi-clients"});
    await("virgl_test_server", [] {
        const sockaddr_un address{AF_UNIX, "/tmp/.virgl_test"};
        const int probe = socket(AF_UNIX, SOCK_STREAM, 0);
        const int result =
            connect(probe, reinterpret_cast<const sockaddr*>(&address), sizeof address);
        close(probe);
        return result == 0;
    });
}

}  // namespace

pid_t start_xvfb(const std::vector<std::string>& options) {
    std::vector<std::string> command{"Xvfb"};
    command.insert(command.end(), options.begin(), options.end());
    return start_x_server(command);
}

pid_t start_xorg(const std::string& folder) {
    std::ofstream(folder + "/xorg.conf") << R"(
        Section "ServerFlags"
            Option "AutoAddDevices" "false"
            Option "AutoAddGPU" "false"
        EndSection
        Section "Device"
            Identifier "card"
            Driver "dummy"
            VideoRam 65536
        EndSection)" << '\n';
    return start_x_server({"/usr/lib/xorg/Xorg", "-config", folder + "/xorg.conf", "-logfile",
                           folder + "/xorg.log", "-novtswitch", "-sharevts"});
}

pid_t start_xwayland(const std::string& folder) {
    std::filesystem::permissions(folder, std::filesystem::perms::owner_all);
    setenv("XDG_RUNTIME_DIR", folder.c_str(), 1);
    if (mkdir("/tmp/.X11-unix", 0) == 0) chmod("/tmp/.X11-unix", 01777);  // Weston expects it.
    const std::string log = folder + "/weston.log";
    const pid_t server = start({"weston", "--backend=headless-backend.so", "--use-pixman",
                                "--xwayland", "--no-config", "--idle-time=0", "--log=" + log});
    await("weston", [&] {
        const std::string text = read_file(log);
        const std::string news = "listening on display ";
        const std::size_t at = text.find(news);
        const std::size_t end = text.find('\n', at);
        if (end == std::string::npos) return false;
        setenv("DISPLAY", text.substr(at + news.size(), end - at - news.size()).c_str(), 1);
        return true;
    });
    return server;
}

void choose_driver(const std::string& name) {
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    if (name == "virgl") start_virgl();
    if (name == "zink") {
        setenv("MESA_LOADER_DRIVER_OVERRIDE", "zink", 1);
    } else {
        setenv("GALLIUM_DRIVER", name == "virgl" ? "virpipe" : name.c_str(), 1);
    }
}

}  // namespace stereoshim::test
