#include "platform/frontend/x11/xlib_drawing.hpp"

#include <atomic>
#include <map>
#include <mutex>

#include "platform/frontend/x11/mark_layer.hpp"
#include "platform/frontend/x11/presenters.hpp"
#include "platform/frontend/x11/this_process.hpp"
#include "platform/wsi/x11/xlib_internals.hpp"

namespace stereoshim::x11 {
namespace {

std::atomic<bool> any_stereo_window = false;
/// Xlib draws the text of a font set by calling its own functions.
thread_local bool is_inside_call = false;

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

XlibTargets::XlibTargets(Display* display, XID drawable, const std::optional<Rect>& erased)
    : display_(display), targets_{drawable} {
    if (!any_stereo_window || is_inside_call) return;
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
        const std::optional<MarksNews> news =
            erased ? layer.erase(*erased, *underlay) : layer.prepare(drawable, *underlay);
        if (!news) return;
        news_ = news->to_event(drawable, layer.atom());
        is_inside_call = true;
        if (erased) return;
        targets_ = {news->pixmaps[0], news->pixmaps[1], drawable};
        // There it shows at once, as it must between the frames of an animation.
        count_ = underlay->is_in_place ? 3 : 2;
    } catch (const std::exception& error) {
        log_once(error.what());
    }
}

XlibTargets::~XlibTargets() {
    if (!news_) return;
    is_inside_call = false;
    const GuestScope scope;
    xlib::SendEvent(display_, news_->xclient.window, False, marks_event_mask, &*news_);
    xlib::unlock_display(display_);
}

}  // namespace stereoshim::x11
