#include "platform/x11/desktop/shared_memory_sink.hpp"

#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include <map>
#include <stdexcept>

#include "platform/x11/descriptor.hpp"

namespace stereoshim::x11 {
namespace {

/// Memory that the server reads too.
class Segment {
public:
    Segment(xcb_connection_t* connection, std::size_t bytes)
        : connection_(connection), id_(xcb::generate_id(connection)), size_(bytes) {
        const std::string problem = "there is no shared memory";
        Descriptor file(checked(memfd_create("stereoshim", MFD_CLOEXEC), problem));
        checked(ftruncate(file.get(), static_cast<off_t>(bytes)), problem);
        address_ = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file.get(), 0);
        if (address_ == MAP_FAILED)
            throw std::system_error(errno, std::generic_category(), problem);
        const Allocated<xcb_generic_error_t> error(xcb::request_check(
            connection, xcb::shm_attach_fd_checked(connection, id_, file.release(), true)));
        if (!error) return;
        munmap(address_, size_);
        throw std::runtime_error("the X server cannot reach our memory");
    }
    Segment(const Segment&) = delete;
    Segment& operator=(const Segment&) = delete;
    ~Segment() {
        xcb::shm_detach(connection_, id_);
        munmap(address_, size_);
    }

    [[nodiscard]] xcb_shm_seg_t id() const { return id_; }
    [[nodiscard]] std::uint8_t* bytes() const { return static_cast<std::uint8_t*>(address_); }

private:
    xcb_connection_t* connection_;
    xcb_shm_seg_t id_;
    std::size_t size_;
    void* address_;
};

/// A segment is a file: it travels only over a local socket, and counts against the size limit.
bool can_pass_segments(xcb_connection_t* connection) {
    sockaddr_storage address{};
    socklen_t length = sizeof address;
    getsockname(xcb::get_file_descriptor(connection), reinterpret_cast<sockaddr*>(&address),
                &length);
    rlimit limit{};
    getrlimit(RLIMIT_FSIZE, &limit);
    return address.ss_family == AF_UNIX && limit.rlim_cur == RLIM_INFINITY;
}

class SharedMemorySink : public PixelSink {
public:
    SharedMemorySink(xcb_connection_t* connection, Window window, int depth)
        : connection_(connection),
          window_(window),
          depth_(depth),
          context_(xcb::generate_id(connection)) {
        segment_.emplace(connection_, sizeof(Pixel));
        xcb::create_gc(connection_, context_, window_, 0, nullptr);
    }
    SharedMemorySink(const SharedMemorySink&) = delete;
    SharedMemorySink& operator=(const SharedMemorySink&) = delete;
    ~SharedMemorySink() override {
        for (const auto& [slot, pixmap] : slots_) xcb::free_pixmap(connection_, pixmap);
        xcb::free_gc(connection_, context_);
    }

    Pixels begin(Size size) override {
        if (size != size_) segment_.emplace(connection_, size.area() * sizeof(Pixel));
        size_ = size;
        return {segment_->bytes(), size, size.width * 4};
    }

    void show() override { copy_to(window_); }

    void keep(int slot) override {
        // A queued pixmap lives on in the server until it has been shown.
        if (slots_.contains(slot)) xcb::free_pixmap(connection_, slots_[slot]);
        slots_[slot] = xcb::generate_id(connection_);
        xcb::create_pixmap(connection_, depth_, slots_[slot], window_, size_.width, size_.height);
        copy_to(slots_[slot]);
    }

    void queue(int slot, Field field) override {
        xcb::present_pixmap(connection_, window_, slots_.at(slot), 0, XCB_NONE, XCB_NONE, 0, 0,
                            XCB_NONE, XCB_NONE, XCB_NONE, XCB_PRESENT_OPTION_COPY, field, 2,
                            field % 2, 0, nullptr);
        xcb::flush(connection_);
    }

private:
    /// Returns when the server has read the segment.
    void copy_to(xcb_drawable_t drawable) {
        const auto [width, height] = size_;
        const Allocated<xcb_generic_error_t> window_has_gone(xcb::request_check(
            connection_, xcb::shm_put_image_checked(
                             connection_, drawable, context_, width, height, 0, 0, width, height, 0,
                             0, depth_, XCB_IMAGE_FORMAT_Z_PIXMAP, false, segment_->id(), 0)));
    }

    xcb_connection_t* connection_;
    Window window_;
    int depth_;
    xcb_gcontext_t context_;
    Size size_;
    std::optional<Segment> segment_;
    std::map<int, xcb_pixmap_t> slots_;
};

}  // namespace

std::unique_ptr<PixelSink> open_shared_memory_sink(xcb_connection_t* connection, Window window,
                                                   int depth) try {
    if (!find_extension(connection, "xcb_shm_id") || !can_pass_segments(connection)) return nullptr;
    return std::make_unique<SharedMemorySink>(connection, window, depth);
} catch (const std::runtime_error&) {
    return nullptr;
}

}  // namespace stereoshim::x11
