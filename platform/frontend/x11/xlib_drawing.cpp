#include "platform/frontend/x11/xlib_drawing.hpp"

#include <atomic>
#include <map>
#include <mutex>
#include <vector>

#include "platform/frontend/x11/presenters.hpp"
#include "platform/frontend/x11/this_process.hpp"
#include "platform/wsi/x11/xlib_internals.hpp"

namespace stereoshim::x11 {
namespace {

/// The pixmaps for one window, on one connection. They are the program's, so that they cannot go
/// while it draws in them. Lock the display to use them.
class MarkLayer {
public:
    explicit MarkLayer(Display* display) : connection_(xlib::GetXCBConnection(display)) {}

    /// Empty if the window can have no marks.
    std::optional<MarksNews> prepare(Window window, const WindowSink::Underlay& underlay) {
        const auto frame = static_cast<std::uint32_t>(underlay.frame);
        const bool is_new = news_.size != underlay.window;
        if (is_new) allocate(window, underlay.window);
        if (!exists_) return std::nullopt;
        if (std::exchange(news_.frame, frame) != frame || is_new) wipe();
        return news_;
    }

    [[nodiscard]] xcb_atom_t atom() const { return atom_; }

    void free() {
        if (!std::exchange(exists_, false)) return;
        for (const xcb_pixmap_t pixmap : news_.pixmaps) xcb::free_pixmap(connection_, pixmap);
    }

private:
    void allocate(Window window, Size size) {
        free();
        news_.size = size;
        atom_ = marks_atom(connection_);
        const auto geometry = xcb::get_geometry(connection_, window);
        if (!geometry || (geometry->depth != 24 && geometry->depth != 32)) return;
        for (xcb_pixmap_t& pixmap : news_.pixmaps) {
            pixmap = xcb::generate_id(connection_);
            const Allocated<xcb_generic_error_t> error(xcb::request_check(
                connection_, xcb::create_pixmap_checked(connection_, geometry->depth, pixmap,
                                                        geometry->root, size.width, size.height)));
            if (!error) continue;
            if (pixmap != news_.pixmaps[0]) xcb::free_pixmap(connection_, news_.pixmaps[0]);
            return;
        }
        exists_ = true;
    }

    void wipe() const {
        const xcb_rectangle_t all{0, 0, static_cast<std::uint16_t>(news_.size.width),
                                  static_cast<std::uint16_t>(news_.size.height)};
        for (const auto& [pixmap, function] :
             {std::pair<xcb_pixmap_t, std::uint32_t>(news_.pixmaps[0], XCB_GX_CLEAR),
              {news_.pixmaps[1], XCB_GX_SET}}) {
            xcb::create_gc(connection_, pen_, pixmap, XCB_GC_FUNCTION, &function);
            xcb::poly_fill_rectangle(connection_, pixmap, pen_, 1, &all);
            xcb::free_gc(connection_, pen_);
        }
    }

    xcb_connection_t* const connection_;
    const xcb_gcontext_t pen_ = xcb::generate_id(connection_);
    xcb_atom_t atom_ = XCB_NONE;
    MarksNews news_;
    bool exists_ = false;
};

std::atomic<bool> any_stereo_window = false;

/// Its lock is never held during a call of Xlib's.
class MarkedWindows {
public:
    static MarkedWindows& get() { return of_this_process<MarkedWindows>(); }

    void add(const std::string& server, Window window, const std::shared_ptr<WindowSink>& sink) {
        const std::lock_guard lock(mutex_);
        std::erase_if(windows_, [](const auto& entry) { return entry.second.sink.expired(); });
        windows_.insert({window, {server, sink}});
    }

    std::shared_ptr<WindowSink> find(Display* display, XID drawable) {
        const std::lock_guard lock(mutex_);
        for (auto [entry, end] = windows_.equal_range(drawable); entry != end; ++entry) {
            auto sink =
                entry->second.server == server_name(display) ? entry->second.sink.lock() : nullptr;
            if (sink) return sink;
        }
        return nullptr;
    }

    /// Lock the display first. It frees the layers of that display's windows that have gone.
    MarkLayer& layer_for(Display* display, const std::shared_ptr<WindowSink>& sink) {
        std::unique_lock lock(mutex_);
        const auto [entry, is_new_display] = layers_.try_emplace(display);
        Layers& layers = entry->second;
        lock.unlock();
        if (is_new_display) call_at_close(display, forget_display);
        std::erase_if(layers, [](auto& layer) {
            const bool has_gone = layer.first.expired();
            if (has_gone) layer.second->free();
            return has_gone;
        });
        std::unique_ptr<MarkLayer>& layer = layers[sink];
        if (!layer) layer = std::make_unique<MarkLayer>(display);
        return *layer;
    }

private:
    struct Entry {
        std::string server;
        std::weak_ptr<WindowSink> sink;
    };
    using Layers =
        std::map<std::weak_ptr<WindowSink>, std::unique_ptr<MarkLayer>, std::owner_less<>>;

    static int forget_display(Display* display, XExtCodes* /*codes*/) {
        const std::lock_guard lock(get().mutex_);
        get().layers_.erase(display);
        return 0;
    }

    std::mutex mutex_;
    std::multimap<Window, Entry> windows_;
    std::map<Display*, Layers> layers_;
};

}  // namespace

void catch_xlib_drawing(const std::string& server_name, Window window,
                        const std::shared_ptr<WindowSink>& sink) {
    MarkedWindows::get().add(server_name, window, sink);
    any_stereo_window = true;
}

XlibTargets::XlibTargets(Display* display, XID drawable) : display_(display), targets_{drawable} {
    if (!any_stereo_window) return;
    try {
        const GuestScope scope;
        const auto sink = MarkedWindows::get().find(display, drawable);
        const auto underlay = sink ? sink->underlay() : std::nullopt;
        if (!underlay) return;
        xlib::lock_display(display);
        const ScopeExit unless_drawing([this] {
            if (!news_) xlib::unlock_display(display_);
        });
        MarkLayer& layer = MarkedWindows::get().layer_for(display, sink);
        const std::optional<MarksNews> news = layer.prepare(drawable, *underlay);
        if (!news) return;
        news_ = news->to_event(drawable, layer.atom());
        targets_ = {news->pixmaps[0], news->pixmaps[1], drawable};
        // There it shows at once, as it must between the frames of an animation.
        count_ = underlay->is_in_place ? 3 : 2;
    } catch (const std::exception& error) {
        log_once(error.what());
    }
}

XlibTargets::~XlibTargets() {
    if (!news_) return;
    const GuestScope scope;
    xlib::SendEvent(display_, news_->xclient.window, False, marks_event_mask, &*news_);
    xlib::unlock_display(display_);
}

}  // namespace stereoshim::x11
