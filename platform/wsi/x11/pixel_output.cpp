#include "platform/wsi/x11/pixel_output.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <map>
#include <stdexcept>

#include "platform/wsi/x11/shared_segment.hpp"
#include "platform/wsi/x11/visuals.hpp"

namespace stereoshim::x11 {
namespace {

/// A segment is a file: it travels only over a local socket, and counts against the size limit.
bool can_share_memory(const Connection& connection) try {
    rlimit limit{};
    getrlimit(RLIMIT_FSIZE, &limit);
    if (!connection.is_local() || limit.rlim_cur != RLIM_INFINITY) return false;
    return connection.extension("xcb_shm_id") && Segment(connection, sizeof(Pixel)).bytes();
} catch (const std::runtime_error&) {
    return false;
}

class XPixelOutput : public PixelOutput {
public:
    XPixelOutput(const Connection& connection, xcb_window_t window, int depth)
        : connection_(connection),
          window_(window),
          depth_(depth),
          context_(connection.new_id()),
          shares_memory_(can_share_memory(connection)) {
        xcb::create_gc(connection_.get(), context_, window_, 0, nullptr);
    }
    XPixelOutput(const XPixelOutput&) = delete;
    XPixelOutput& operator=(const XPixelOutput&) = delete;
    ~XPixelOutput() override {
        for (const auto& [slot, pixmap] : slots_) xcb::free_pixmap(connection_.get(), pixmap);
        xcb::free_gc(connection_.get(), context_);
    }

    [[nodiscard]] bool shares_memory() const override { return shares_memory_; }

    Pixels begin(Size size) override {
        if (size == picture_.size) return picture_;
        picture_ = {};
        if (!shares_memory_) return picture_ = (unshared_ = Bitmap(size)).pixels();
        segment_.emplace(connection_, size.area() * sizeof(Pixel));
        return picture_ = {segment_->bytes(), size, size.width * 4};
    }

    [[nodiscard]] SharedBytes memory() const override {
        return segment_ ? segment_->memory() : nullptr;
    }

    void free_picture() override {
        picture_ = {};
        segment_.reset();
        unshared_ = Bitmap();
        xcb::flush(connection_.get());
    }

    void show() override { show_part(whole(picture_.size)); }
    void show_part(const Rect& part) override { copy_to(window_, part); }

    void keep(int slot) override {
        // A queued pixmap lives on in the server until it has been shown.
        if (slots_.contains(slot)) xcb::free_pixmap(connection_.get(), slots_[slot]);
        slots_[slot] = connection_.new_id();
        xcb::create_pixmap(connection_.get(), depth_, slots_[slot], window_, picture_.size.width,
                           picture_.size.height);
        copy_to(slots_[slot], whole(picture_.size));
    }

    void queue(int slot, Field field) override {
        xcb_connection_t* server = connection_.get();
        xcb::present_pixmap(server, window_, slots_.at(slot), 0, XCB_NONE, XCB_NONE, 0, 0, XCB_NONE,
                            XCB_NONE, XCB_NONE, XCB_PRESENT_OPTION_NONE, field, 2, field % 2, 0,
                            nullptr);
        xcb::flush(server);
    }

private:
    /// Returns when the server has read the picture.
    void copy_to(xcb_drawable_t drawable, const Rect& part) {
        const auto [width, height] = picture_.size;
        if (shares_memory_) {
            xcb::shm_put_image(connection_.get(), drawable, context_, width, height, part.x, part.y,
                               part.width, part.height, static_cast<std::int16_t>(part.x),
                               static_cast<std::int16_t>(part.y), depth_, XCB_IMAGE_FORMAT_Z_PIXMAP,
                               false, segment_->id(), 0);
        } else {
            send_in_bands(drawable);
        }
        connection_.sync();
    }

    void send_in_bands(xcb_drawable_t drawable) {
        const auto [width, height] = picture_.size;
        constexpr int words_in_a_header = 7;
        const int words = static_cast<int>(xcb::get_maximum_request_length(connection_.get()));
        const int most_rows = std::max((words - words_in_a_header) / width, 1);
        for (int top = 0; top < height; top += most_rows) {
            const int rows = std::min(most_rows, height - top);
            xcb::put_image(connection_.get(), XCB_IMAGE_FORMAT_Z_PIXMAP, drawable, context_, width,
                           rows, 0, static_cast<std::int16_t>(top), 0, depth_,
                           rows * picture_.stride, picture_.row(top));
        }
    }

    const Connection& connection_;
    const xcb_window_t window_;
    const int depth_;
    const xcb_gcontext_t context_;
    const bool shares_memory_;
    std::optional<Segment> segment_;
    Bitmap unshared_;
    Pixels picture_;  ///< In one of those two.
    std::map<int, xcb_pixmap_t> slots_;
};

}  // namespace

std::unique_ptr<PixelOutput> open_pixel_output(const Connection& connection, xcb_window_t window,
                                               int screen, xcb_visualid_t visual) {
    const std::optional<int> depth = depth_of_bgra_visual(connection, screen, visual);
    return depth ? std::make_unique<XPixelOutput>(connection, window, *depth) : nullptr;
}

}  // namespace stereoshim::x11
