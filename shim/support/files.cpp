#include "shim/support/files.hpp"

#include <fcntl.h>
#include <unistd.h>
#ifdef _WIN32
#include <share.h>
#include <sys/locking.h>
#else
#include <sys/file.h>
#include <sys/resource.h>
#endif

#include <algorithm>
#include <cerrno>
#include <random>
#include <stdexcept>
#include <system_error>
#include <utility>

#include <cstdlib>
#include <fstream>
#include <thread>

#include "shim/support/text.hpp"

namespace stereoshim {
namespace {

namespace fs = std::filesystem;

#ifdef _WIN32
int create_new(const fs::path& path) {
    return _wopen(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_BINARY | O_NOINHERIT, 0666);
}
int reach_disk(int file) { return _commit(file); }
bool may_write(const fs::path& path) { return _waccess(path.c_str(), W_OK) == 0; }
bool is_past_size_limit(std::size_t /*bytes*/) { return false; }
int try_lock_beside(const fs::path& path) {
    return _wsopen((path.native() + L".lock").c_str(),
                   O_CREAT | O_WRONLY | O_TEMPORARY | O_NOINHERIT, SH_DENYRW, 0666);
}
constexpr int lock_is_taken = EACCES;
int open_or_create(const fs::path& path) {
    return _wsopen(path.c_str(), O_WRONLY | O_CREAT | O_NOINHERIT, SH_DENYNO, 0666);
}
/// A lock stops writes, so it is on a byte that no file reaches.
bool try_claim(int file) {
    return _lseeki64(file, 1LL << 60, SEEK_SET) < 0 || _locking(file, LK_NBLCK, 1) == 0;
}
/// Windows refuses while anyone is reading the old file, so readers get a second to finish.
void replace_file(const fs::path& from, const fs::path& to) {
    std::error_code refusal;
    for (int tries = 0; tries < 250; ++tries) {
        rename(from, to, refusal);
        if (refusal != std::errc::permission_denied) break;
        std::this_thread::sleep_for(std::chrono::milliseconds(4));
    }
    if (refusal) throw std::system_error(refusal);
}
fs::path home_folder() {
    const wchar_t* home = _wgetenv(L"USERPROFILE");
    return home ? home : L"";
}
#else
int create_new(const fs::path& path) {
    return open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}
int reach_disk(int file) { return fsync(file) == 0 || errno == EINVAL ? 0 : -1; }
bool may_write(const fs::path& path) { return access(path.c_str(), W_OK) == 0; }
/// Writing past it would end the host with a signal.
bool is_past_size_limit(std::size_t bytes) {
    rlimit limit{};
    return getrlimit(RLIMIT_FSIZE, &limit) == 0 && bytes > limit.rlim_cur;
}
/// The folder, because the file itself is replaced.
int try_lock_beside(const fs::path& path) {
    const int folder = open(absolute(path).parent_path().c_str(), O_RDONLY | O_CLOEXEC);
    if (folder < 0 || flock(folder, LOCK_EX | LOCK_NB) == 0) return folder;
    const int cause = errno;
    close(folder);
    errno = cause;
    return -1;
}
constexpr int lock_is_taken = EWOULDBLOCK;
int open_or_create(const fs::path& path) {
    return open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | O_NONBLOCK, 0666);
}
bool try_claim(int file) { return flock(file, LOCK_EX | LOCK_NB) == 0 || errno != lock_is_taken; }
void replace_file(const fs::path& from, const fs::path& to) { rename(from, to); }
fs::path home_folder() {
    const char* home = secure_getenv("HOME");
    return home ? home : "";
}
#endif

[[noreturn]] void throw_system_error(int code = errno) {
    throw std::system_error(code, std::generic_category());
}

/// The file at the end of any links, which need not exist yet.
fs::path file_to_replace(fs::path path) {
    const fs::file_status found = status(path);  // Throws at a loop of links.
    if (is_directory(found)) throw_system_error(EISDIR);
    if (exists(found) && !is_regular_file(found)) throw std::runtime_error("not a regular file");
    if (exists(found) && !may_write(path)) throw_system_error();
    while (is_symlink(path)) path = path.parent_path() / read_symlink(path);
    if (!path.has_filename()) throw_system_error(ENOENT);
    return path;
}

/// A new file beside its target, which is removed unless it takes the target's place.
class Draft {
public:
    explicit Draft(const fs::path& path)
        : target_(file_to_replace(path)),
          path_(target_.parent_path() / (".stereoshim-" + to_text(std::random_device()()))),
          file_(create_new(path_)) {
        if (file_ < 0) throw_system_error();
    }
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft() {
        if (file_ >= 0) close(file_);
        std::error_code already_renamed;
        remove(path_, already_renamed);
    }

    void publish(std::string_view bytes) {
        if (is_past_size_limit(bytes.size())) throw_system_error(EFBIG);
        std::error_code has_no_permissions;  // As on FAT.
        if (exists(target_)) permissions(path_, status(target_).permissions(), has_no_permissions);
        while (!bytes.empty()) {
            const auto count = write(file_, bytes.data(), std::min(bytes.size(), longest_write));
            if (count < 0 && errno != EINTR) throw_system_error();
            if (count > 0) bytes.remove_prefix(count);
        }
        if (reach_disk(file_) != 0 || close(std::exchange(file_, -1)) != 0) throw_system_error();
        replace_file(path_, target_);
    }

private:
    static constexpr std::size_t longest_write = 1 << 30;

    fs::path target_;
    fs::path path_;
    int file_;
};

template <class Step>
void naming_the_file(const fs::path& path, Step step) {
    const std::string what = "cannot write '" + printable(path.string()) + "': ";
    try {
        step();
    } catch (const std::system_error& error) {
        throw std::runtime_error(what + error.code().message());
    } catch (const std::runtime_error& error) {
        throw std::runtime_error(what + error.what());
    }
}

}  // namespace

std::string read_small_file(const fs::path& path) {
    constexpr std::streamsize max_file_bytes = 1 << 20;
    std::error_code missing;
    const auto status = std::filesystem::status(path, missing);
    if (missing) throw std::runtime_error(missing.message());
    if (is_directory(status)) throw std::runtime_error("it is a folder");
    if (is_fifo(status)) throw std::runtime_error("it is a pipe, which only one process can read");

    std::ifstream stream(path, std::ios::binary);
    if (!stream) throw std::runtime_error(std::generic_category().message(errno));
    std::string text(max_file_bytes + 1, '\0');
    text.resize(stream.read(text.data(), max_file_bytes + 1).gcount());
    if (std::ssize(text) > max_file_bytes) {
        throw std::runtime_error("it is over the limit of 1 MiB");
    }
    return text;
}

void write_atomically(const fs::path& path, std::string_view bytes) {
    naming_the_file(path, [&] { Draft(path).publish(bytes); });
}

fs::path with_home_folder(std::string_view path) {
    fs::path whole = to_path(path);
    if (whole.empty() || *whole.begin() != "~" || home_folder().empty()) return whole;
    return path.size() <= 2 ? home_folder()
                            : home_folder() / to_path(path.substr(1)).relative_path();
}

FileLock::FileLock(const fs::path& path) {
    const fs::path target = file_to_replace(path);
    for (int tries = 0; (file_ = try_lock_beside(target)) < 0 && errno == lock_is_taken; ++tries) {
        if (tries == 1000) throw std::runtime_error("another program is writing it");
        std::this_thread::sleep_for(std::chrono::milliseconds(4));
    }
}

FileLock::~FileLock() {
    if (file_ >= 0) close(file_);
}

FileClaim::FileClaim(const fs::path& path) {
    naming_the_file(path, [&] {
        if ((file_ = open_or_create(path)) < 0) throw_system_error();
    });
    is_granted_ = try_claim(file_);
}

FileClaim::~FileClaim() { close(file_); }

void check_writable(const fs::path& path) {
    naming_the_file(path, [&] { const Draft trial(path); });
}

}  // namespace stereoshim
