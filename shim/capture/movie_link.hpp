#pragma once

#include <array>
#include <atomic>
#include <filesystem>
#include <string>

#include "shim/settings/settings.hpp"
#include "shim/support/pair_ring.hpp"
#include "shim/support/time.hpp"

namespace stereoshim {

inline constexpr const char* recorder_program = "stereoshim-recorder";

/// What the recorder is to make.
struct MovieOrder {
    Settings settings;       ///< `record` is the file, and `ffmpeg` has been found.
    std::string replaces{};  ///< The stamp of the movie that may be replaced.
    bool keeps_every_frame = false;
    std::filesystem::path progress_file{};  ///< A waiting launcher reads of failures there.
    int earlier_recorder = 0;  ///< If there is one, its movie is replaced once it has ended.
};

/// The memory that a program shares with its recorder: an order, their states, and a pair stream.
/// Neither side waits here, and each may have either word size.
class MovieLink {
public:
    enum class State : std::uint32_t { recording, finished, failed };

    static std::size_t bytes_for(Size eye) { return sizeof(Header) + PairRing::bytes_for(eye); }
    /// Fills new memory. The movie's time starts now.
    static void prepare(std::uint8_t* memory, const MovieOrder& order, Size eye, int program);
    explicit MovieLink(const SharedBytes& memory);

    [[nodiscard]] MovieOrder order() const;
    [[nodiscard]] int program() const { return header_.program; }
    [[nodiscard]] PairRing& pairs() { return pairs_; }
    [[nodiscard]] Instant start() const { return Instant(Clock::duration(header_.start)); }

    /// For the program. A pair that has been published is still recorded.
    void end();
    [[nodiscard]] Deadline ended() const;

    /// For the recorder. The cause is empty if all went well.
    void conclude(const std::string& cause_of_failure);
    [[nodiscard]] State state() const { return header_.state; }
    [[nodiscard]] std::string cause_of_failure() const { return header_.cause.data(); }

private:
    struct alignas(64) Header {
        std::int64_t start;
        std::int64_t end;
        Size eye;
        std::int32_t program;
        std::int32_t earlier_recorder;
        std::uint32_t keeps_every_frame;
        std::atomic<std::uint32_t> has_ended;
        std::atomic<State> state;
        std::array<char, 1024> cause;
        /// The stamp, the progress file and then each setting of the table, each ended by a zero.
        std::array<char, 32768> order;
    };

    Header& header_;
    PairRing pairs_;  ///< It keeps the memory.
};

}  // namespace stereoshim
