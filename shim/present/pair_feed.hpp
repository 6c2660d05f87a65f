#pragma once

#include <future>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "shim/layout/plan.hpp"
#include "shim/present/frame_rate.hpp"
#include "shim/present/lent_picture.hpp"
#include "shim/present/pair_pixels.hpp"
#include "shim/present/pair_sink.hpp"
#include "shim/present/reader_thread.hpp"

namespace stereoshim {

/// What a plan depends on, of all that a frame has.
struct FrameShape {
    Size window;
    Size picture;  ///< Of each eye.
    std::optional<Size> unsqueezed{};
    bool driver_is_software = false;
    bool driver_is_thread_safe = true;

    static FrameShape of(const Frame& frame) {
        return {frame.window, frame.pair.left->size(), frame.pair.unsqueezed,
                frame.driver_is_software, frame.driver_is_thread_safe};
    }
    bool operator==(const FrameShape&) const = default;
};

/// Keeps the last pair of one window as images, and has the reader turn it into pixels on demand.
/// It is all that the presenter sees of the program's frames. Any thread may use it.
class PairFeed : public ImageOwner, public std::enable_shared_from_this<PairFeed> {
public:
    struct State {
        std::optional<FrameShape> shape;  ///< It may be that of a frame which is on its way.
        std::uint64_t serial = 0;         ///< Of the last pair; 0 before the first.
        std::int64_t frames = 0;  ///< The program's own. A frame's marks make a pair of their own.
        /// The plan that the program's own swap has shown that pair in, if it has.
        std::shared_ptr<const Plan> shown_in;
        Instant last_shown_by_program;
    };

    struct Statistics {
        std::string driver;
        std::int64_t frames = 0;
        double frame_rate = 0;
        std::optional<StereoReport> report;
    };

    /// What the reader has left for the presenter.
    struct Results {
        std::unique_ptr<PairPixels> pixels;  ///< Empty pixels, if the images were out of reach.
        std::optional<LentPicture> picture;
        bool wants_repaint = false;
        bool has_used_programs_connection = false;
        std::optional<std::string> failure;
    };

    /// The reader calls `on_result` after each job.
    PairFeed(std::shared_ptr<ReaderThread> reader, std::function<void()> on_result)
        : reader_(std::move(reader)), on_result_(std::move(on_result)) {}

    // For the program's threads.
    /// Call before a frame is shown. Returns whether its shape is new.
    bool announce(const Frame& frame);
    /// Returns the pair's serial.
    std::uint64_t replace(const Frame& frame, std::shared_ptr<const Plan> shown_in);
    void forget_pair();
    [[nodiscard]] bool is_animation() const;
    /// Null unless the reader could use help with the pair of this serial.
    [[nodiscard]] std::shared_ptr<SharedComposing> composing_of(std::uint64_t serial) const;
    void save_images_from(const ShareGroup& group) noexcept override;

    // For our own.
    [[nodiscard]] State state() const;
    [[nodiscard]] Statistics statistics() const;
    /// Has the last pair read into `memory`, which may be null. Returns its serial.
    std::uint64_t fetch(std::unique_ptr<PairPixels> memory);
    /// Has the last pair drawn in `picture`.
    void draw_in(LentPicture picture);
    /// Has the reader free the images that only an animation needs.
    void give_back_reserves();
    /// Has the last pair's follow-up run if it is due. Returns when it will be.
    Deadline follow_up();
    /// Puts them on the last pair, in place of its earlier marks, if that is still of this frame.
    void mark(std::int64_t frame, WindowMarks marks);
    Results take_results();
    /// The last pair, read after all work that is under way.
    std::future<PairPixels> snapshot();
    /// Has the reader put the last pair into `memory`, and then call `use`. Returns its serial.
    std::uint64_t read_for(std::shared_ptr<PairPixels> memory,
                           std::function<void(const PairPixels&)> use);

private:
    /// A pair as images. It is saved as pixels when its share group ends, and from the start on a
    /// driver that takes only one thread.
    struct Kept {
        std::uint64_t serial = 0;
        EyePair images;
        std::shared_ptr<const PairPixels> saved;
        std::shared_ptr<const WindowMarks> marks{};
    };

    // These run on the reader's thread.
    void read(const Kept& kept, PairPixels& pixels);
    void draw(const Kept& kept, const std::shared_ptr<SharedComposing>& composing,
              LentPicture& picture);
    void work_on(const std::shared_ptr<ShareGroup>& group, const ImageTask& task);
    void run_follow_up(const Kept& kept);
    void post(std::function<void()> job);

    const std::shared_ptr<ReaderThread> reader_;
    const std::function<void()> on_result_;

    mutable std::mutex mutex_;
    State state_;
    Kept kept_;
    std::weak_ptr<SharedComposing> composing_;
    Deadline follow_up_due_;
    bool is_following_up_ = false;
    std::string driver_;
    FrameRate frame_rate_;
    Results results_;
};

}  // namespace stereoshim
