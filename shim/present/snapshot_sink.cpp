#include "shim/present/snapshot_sink.hpp"

#include "shim/host/process.hpp"
#include "shim/present/pair_pixels.hpp"
#include "shim/support/text.hpp"

namespace stereoshim {

void SnapshotSink::take(const Frame& frame) {
    if (order_.file.empty() || !frame.pair.drawn_apart) return;
    const std::int64_t number = ++frames_;
    if (number == 1 || number <= order_.frames) report(progress::frame, to_text(process::id()));
    if (number != order_.frames) return;
    try {
        if (!order_.snapshot.empty())
            PairPixels::of(frame.pair).save(order_.snapshot, *settings_->current());
        report(progress::done);
    } catch (const std::exception& error) {
        report(progress::failed, error.what());
    }
}

void SnapshotSink::report(std::string_view event, const std::string& detail) const {
    process::append(order_.file, std::string(event) + printable(detail) + "\n");
}

}  // namespace stereoshim
