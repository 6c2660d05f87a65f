#pragma once

#include <atomic>
#include <cstdint>
#include <utility>

#include "shim/host/progress.hpp"
#include "shim/present/pair_sink.hpp"
#include "shim/settings/live_settings.hpp"

namespace stereoshim {

/// For a launcher that waits for frames: counts stereo pairs, and saves the one that was asked for.
/// It works on the program's thread, which may exit right afterwards.
class SnapshotSink : public PairSink {
public:
    SnapshotSink(progress::Order order, std::shared_ptr<const LiveSettings> settings)
        : order_(std::move(order)), settings_(std::move(settings)) {}

    void take(const Frame& frame) override;

private:
    void report(std::string_view event, const std::string& detail = "") const;

    const progress::Order order_;
    const std::shared_ptr<const LiveSettings> settings_;
    std::atomic<std::int64_t> frames_ = 0;
};

}  // namespace stereoshim
