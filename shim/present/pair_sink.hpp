#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "shim/images/eye_pair.hpp"
#include "shim/support/time.hpp"
#include "shim/tracking/context.hpp"

namespace stereoshim {

/// What made a pair complete.
enum class Completion { swap, flush, finish };

/// A finished pair, on the thread of the program's call that finished it.
struct Frame {
    EyePair pair{};
    Instant time;
    Completion completion = Completion::swap;
    Size window{};
    std::string driver{};  ///< Its name and version.
    bool driver_is_software = false;
    bool driver_is_thread_safe = true;
    /// Null unless one of the program's contexts is current on the window.
    Context* context = nullptr;
    /// Has the driver swap the window. Empty where the program draws in the front buffer.
    Command swap{};
};

/// Takes the finished pairs of one window. It may keep a pair, and so the lease on its images.
class PairSink {
public:
    virtual ~PairSink() = default;

    /// Throws if pairs can no longer be shown here.
    virtual void take(const Frame& frame) = 0;
    /// Whether a frame that came now would be one of many, and shown only if it is their last.
    [[nodiscard]] virtual bool would_skip(Completion /*completion*/) const { return false; }
    virtual void wait_until_shown() {}
    /// The row of its monitor in which the window begins, if the sink knows.
    virtual std::optional<int> top_row() { return std::nullopt; }
    virtual void set_swap_interval(int /*interval*/) {}
    /// The window is no longer ours. Pairs may still come from a context that is current on it.
    virtual void close() {}
};

using PairSinks = std::vector<std::shared_ptr<PairSink>>;

}  // namespace stereoshim
