#pragma once

#include <atomic>

namespace stereoshim {

/// Whether any drawing in this process may depend on the alpha that a colour buffer holds.
///
/// A software driver reads RGBA back seven times as fast as RGB. So there a window that has no
/// alpha is stored with one as padding, for as long as the program has no way to tell.
class DestinationAlpha {
public:
    static bool may_be_used() { return may_be_used_.load(std::memory_order_relaxed); }
    static void note_use() { may_be_used_ = true; }

private:
    static inline std::atomic<bool> may_be_used_ = false;
};

}  // namespace stereoshim
