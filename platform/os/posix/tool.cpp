#include "shim/host/tool.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <array>
#include <future>

#include "platform/os/posix/helpers.hpp"

namespace stereoshim::tool {
namespace {

using posix::Descriptor;

struct Pipe {
    Pipe() {
        std::array<int, 2> ends{};
        posix::checked(pipe2(ends.data(), O_CLOEXEC), "pipe");
        reader = Descriptor(ends[0]);
        writer = Descriptor(ends[1]);
    }

    Descriptor reader;
    Descriptor writer;
};

class PosixSubprocess : public Subprocess {
public:
    explicit PosixSubprocess(std::vector<std::string> words) {
        Pipe input;
        Pipe errors;
        fcntl(input.writer.get(), F_SETPIPE_SZ, 1 << 20);  // Pictures then need fewer turns.
        posix_spawn_file_actions_t files{};
        posix_spawn_file_actions_init(&files);
        posix_spawn_file_actions_adddup2(&files, input.reader.get(), STDIN_FILENO);
        posix_spawn_file_actions_adddup2(&files, errors.writer.get(), STDERR_FILENO);
        const int error = posix_spawnp(&id_, words.front().c_str(), &files, nullptr,
                                       posix::pointers_to(words).data(), environ);
        posix_spawn_file_actions_destroy(&files);
        if (error) throw std::system_error(error, std::generic_category());
        input_ = std::move(input.writer);
        errors_ = std::async(std::launch::async, read_errors, std::move(errors.reader));
    }

    bool write(std::string_view bytes) override {
        for (const int input = input_.get(); !bytes.empty();) {
            const ssize_t count = ::write(input, bytes.data(), bytes.size());
            if (count < 0 && errno != EINTR) return false;
            if (count > 0) bytes.remove_prefix(count);
        }
        return true;
    }

    Outcome finish() override {
        input_ = {};
        int status = -1;
        waitpid(id_, &status, 0);
        return {status == 0, errors_.get()};
    }

private:
    static std::string read_errors(const Descriptor& pipe) {
        std::string text;
        std::array<char, 512> more{};
        for (ssize_t count = 0; (count = read(pipe.get(), more.data(), more.size())) > 0;) {
            if (text.size() < longest_errors) text.append(more.data(), count);
        }
        return text;
    }

    pid_t id_ = 0;
    std::future<std::string> errors_;  ///< It is ready only after the input has been closed.
    Descriptor input_;
};

}  // namespace

std::vector<std::string> arguments(int argc, char** argv) { return {argv + 1, argv + argc}; }

std::unique_ptr<Subprocess> start(const std::vector<std::string>& words) {
    return std::make_unique<PosixSubprocess>(words);
}

}  // namespace stereoshim::tool
