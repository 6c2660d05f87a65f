#pragma once

#include <sys/mman.h>
#include <sys/resource.h>

#include <cstdint>

#include "platform/os/posix/descriptor.hpp"
#include "shim/support/shared_bytes.hpp"

/// Files in memory, which another process gets by their descriptors. These throw if they cannot.
namespace stereoshim::posix {

inline constexpr const char* no_shared_memory = "there is no shared memory";

inline Descriptor create_shared_file(std::size_t bytes) {
    rlimit limit{};
    getrlimit(RLIMIT_FSIZE, &limit);
    if (bytes > limit.rlim_cur) throw std::runtime_error("files may not be that large");
    Descriptor file(checked(memfd_create("stereoshim", MFD_CLOEXEC), no_shared_memory));
    checked(ftruncate(file.get(), static_cast<off_t>(bytes)), no_shared_memory);
    return file;
}

inline SharedBytes map_shared_file(const Descriptor& file, std::size_t bytes) {
    struct stat found {};
    checked(fstat(file.get(), &found), no_shared_memory);
    if (std::cmp_less(found.st_size, bytes)) throw std::runtime_error(no_shared_memory);
    void* address = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file.get(), 0);
    if (address == MAP_FAILED) checked(-1, no_shared_memory);
    return {static_cast<std::uint8_t*>(address), [bytes](void* start) { munmap(start, bytes); }};
}

}  // namespace stereoshim::posix
