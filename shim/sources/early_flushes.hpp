#pragma once

#include <cstdlib>
#include <mutex>

#include "shim/support/time.hpp"
#include "shim/tracking/context.hpp"

namespace stereoshim::mono {

/// llvmpipe's threads rasterize nothing before a flush. With one now and then, they work while the
/// program's thread issues both eyes, and on data that is still in the cache.
class EarlyFlushes {
public:
    void note(const Draw& draw) {
        constexpr int draws_per_flush = 64;
        constexpr int draws_like_a_run = 2;
        draws_ += draw.run ? draws_like_a_run : 1;
        if (draws_ < draws_per_flush) return;
        draws_ = 0;
        if (Clock::now() - last_ < std::chrono::microseconds(500)) return;
        keep_freed_memory_at_hand();
        gl::Flush();
        last_ = Clock::now();
    }

private:
    /// llvmpipe takes 30 KB for each change of shader and frees it after the flush. glibc would
    /// hand that back to the kernel each time, until it has seen a block as large as this one go.
    static void keep_freed_memory_at_hand() {
        static std::once_flag once;
        std::call_once(once, [] {
            void* volatile block = std::malloc(std::size_t{8} << 20);
            std::free(block);
        });
    }

    int draws_ = 0;
    Instant last_;
};

}  // namespace stereoshim::mono
