#pragma once

#include <sys/mman.h>
#include <sys/resource.h>

#include <cstdint>

#include "platform/os/posix/descriptor.hpp"

namespace stereoshim::posix {

/// A file in memory, mapped. Another process gets it by its descriptor.
class SharedMemory {
public:
    /// These throw if they cannot.
    static Descriptor create(std::size_t bytes) {
        rlimit limit{};
        getrlimit(RLIMIT_FSIZE, &limit);
        if (bytes > limit.rlim_cur) throw std::runtime_error("files may not be that large");
        Descriptor file(checked(memfd_create("stereoshim", MFD_CLOEXEC), problem));
        checked(ftruncate(file.get(), static_cast<off_t>(bytes)), problem);
        return file;
    }

    SharedMemory(const Descriptor& file, std::size_t bytes) : size_(bytes) {
        struct stat found {};
        checked(fstat(file.get(), &found), problem);
        if (std::cmp_less(found.st_size, bytes)) throw std::runtime_error(problem);
        address_ = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file.get(), 0);
        if (address_ == MAP_FAILED) checked(-1, problem);
    }
    SharedMemory(const SharedMemory&) = delete;
    SharedMemory& operator=(const SharedMemory&) = delete;
    ~SharedMemory() { munmap(address_, size_); }

    [[nodiscard]] std::uint8_t* bytes() const { return static_cast<std::uint8_t*>(address_); }

private:
    static constexpr const char* problem = "there is no shared memory";

    std::size_t size_;
    void* address_;
};

}  // namespace stereoshim::posix
