#pragma once

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <optional>
#include <string>
#include <system_error>
#include <utility>

namespace stereoshim::posix {

/// Remembers which file a descriptor stood for. A program may close descriptors that it never
/// opened, and its own files then get their numbers.
class FileIdentity {
public:
    explicit FileIdentity(int number = -1) {
        struct stat file {};
        if (fstat(number, &file) == 0) *this = {number, file};
    }

    /// The descriptor, or -1 if it no longer stands for that file.
    [[nodiscard]] int number() const {
        struct stat file {};
        const bool is_same =
            fstat(number_, &file) == 0 && file.st_dev == device_ && file.st_ino == inode_;
        return is_same ? number_ : -1;
    }

private:
    FileIdentity(int number, const struct stat& file)
        : number_(number), device_(file.st_dev), inode_(file.st_ino) {}

    int number_ = -1;
    dev_t device_ = 0;
    ino_t inode_ = 0;
};

/// Owns a file descriptor. It counts as -1 once someone else has closed it.
class Descriptor {
public:
    Descriptor() = default;
    explicit Descriptor(int number) {
        if (number >= 0) file_ = FileIdentity(number);  // After a failure, errno must stay.
    }
    Descriptor(Descriptor&& other) noexcept : file_(std::exchange(other.file_, std::nullopt)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(file_, other.file_);
        return *this;
    }
    ~Descriptor() {
        if (const int number = get(); number >= 0) close(number);
    }

    explicit operator bool() const { return get() >= 0; }
    [[nodiscard]] int get() const { return file_ ? file_->number() : -1; }
    int release() {
        const int number = get();
        file_.reset();
        return number;
    }

private:
    std::optional<FileIdentity> file_;
};

/// Passes on the result of a system call, unless it is negative.
inline int checked(int result, const std::string& what) {
    if (result < 0) throw std::system_error(errno, std::generic_category(), what);
    return result;
}

}  // namespace stereoshim::posix
