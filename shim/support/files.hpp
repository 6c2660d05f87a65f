#pragma once

#include <filesystem>
#include <string>
#include <string_view>

/// These throw a std::runtime_error that names the file and the cause.
namespace stereoshim {

/// Up to 1 MiB. This one leaves it to the caller to name the file.
std::string read_small_file(const std::filesystem::path& path);

/// A reader, and the disk after a crash, hold either the old file or all of the new one. A symbolic
/// link is followed, and a file that exists keeps its permissions.
void write_atomically(const std::filesystem::path& path, std::string_view bytes);

/// Finds out now what would stop write_atomically later, short of a full disk. Leaves no file.
void check_writable(const std::filesystem::path& path);

/// The path's own constructor would read each byte as a letter under MinGW.
inline std::filesystem::path to_path(std::string_view utf8) {
    return std::u8string(utf8.begin(), utf8.end());
}

/// With a leading ~ replaced, as a shell does.
std::filesystem::path with_home_folder(std::string_view path);

/// Makes processes that change one file take turns, for as long as it exists. It waits for a few
/// seconds at most, and does nothing where the file system has no locks.
class FileLock {
public:
    explicit FileLock(const std::filesystem::path& path);
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;
    ~FileLock();

private:
    int file_ = -1;
};

/// Tells other processes that this one is writing a file, which it makes if need be. It never
/// waits.
class FileClaim {
public:
    explicit FileClaim(const std::filesystem::path& path);
    FileClaim(const FileClaim&) = delete;
    FileClaim& operator=(const FileClaim&) = delete;
    ~FileClaim();

    /// False if another has one.
    explicit operator bool() const { return is_granted_; }

private:
    int file_ = -1;
    bool is_granted_ = false;
};

}  // namespace stereoshim
