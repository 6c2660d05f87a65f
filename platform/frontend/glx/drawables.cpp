#include "platform/frontend/glx/drawables.hpp"

#include "platform/frontend/glx/formats.hpp"
#include "platform/frontend/x11/presenters.hpp"
#include "platform/frontend/x11/stereo_window.hpp"
#include "platform/frontend/x11/virtualgl.hpp"
#include "shim/host/advice.hpp"
#include "shim/host/host_settings.hpp"

namespace stereoshim::x11 {
namespace {

bool has_quad_buffers(Display* display, GLXFBConfig config) {
    return config && attribute_of(display, config, GLX_STEREO) && !virtualgl::hides_its_stereo();
}

WindowTraits traits_of(Display* display, int screen, GLXFBConfig config,
                       const PixelFormat& format) {
    WindowTraits traits = traits_of_screen(display, screen);
    traits.double_buffered = format.double_buffered;
    traits.has_quad_buffers = has_quad_buffers(display, config);
    return traits;
}

PixelFormat with_stereo(PixelFormat format, bool stereo) {
    format.stereo = stereo;
    return format;
}

}  // namespace

void Drawables::add_glx_window(GLXWindow id, Window window, const Origin& origin) {
    const std::lock_guard lock(mutex_);
    created_[id] = {window, origin};
}

void Drawables::add_pbuffer(Display* display, GLXPbuffer id, const Origin& origin) {
    const std::lock_guard lock(mutex_);
    created_[id] = {None, origin};
    if (!origin.stereo || !origin.format) return;
    const auto query = [&](int name) {
        unsigned value = 0;
        glx::QueryDrawable(display, id, name, &value);
        return static_cast<int>(value);
    };
    auto pbuffer = make_stereo_pbuffer(with_stereo(*origin.format, true),
                                       {query(GLX_WIDTH), query(GLX_HEIGHT)});
    pbuffer->native().connection = display;
    host_tracker().add_drawable(id_in_tracker(id), std::move(pbuffer));
}

void Drawables::remove(GLXDrawable id) {
    const std::lock_guard lock(mutex_);
    if (created_.contains(id)) host_tracker().remove_drawable(id_in_tracker(id));
    created_.erase(id);
}

void Drawables::forget(Display* display) {
    const std::lock_guard lock(mutex_);
    std::erase_if(created_,
                  [&](const auto& entry) { return entry.second.origin.connection == display; });
}

std::shared_ptr<StereoDrawable> Drawables::find(GLXDrawable id) {
    const std::lock_guard lock(mutex_);
    return host_tracker().find_drawable(id_in_tracker(id));
}

std::shared_ptr<StereoDrawable> Drawables::find_or_adopt(Display* display, GLXDrawable id,
                                                         const Origin& context) {
    const std::lock_guard lock(mutex_);
    Origin origin = context;
    Window window = id;
    if (const auto created = created_.find(id); created != created_.end()) {
        window = created->second.window;
        origin.format = created->second.origin.format;
        origin.stereo |= created->second.origin.stereo;
    }
    if (auto known = find(id); known || window == None) {
        if (known && window != None) known->native().connection = display;
        return known;
    }
    const int screen = origin.screen;
    const bool takes_mono =
        host_settings().takes_mono_windows() && screens_.grants_stereo(display, screen);
    if (origin.format && !origin.stereo && !takes_mono) return nullptr;

    const std::optional<VisualID> visual = visual_of_window(display, window);
    if (!visual) return nullptr;
    GLXFBConfig config = config_of_visual(display, screen, *visual);
    if (has_quad_buffers(display, config) && leaves_native_alone()) {
        advice::note_native_stereo();
        return nullptr;
    }
    if (origin.format)
        return adopt(display, screen, window, config, with_stereo(*origin.format, origin.stereo));

    // With no config anywhere, the window's visual decides.
    if (!config) return nullptr;
    const bool stereo =
        screens_.with_visuals(screen, [&](auto& visuals) { return visuals.is_stereo(*visual); }) ||
        is_always_stereo(display, config, screens_.forces_stereo(display, screen));
    if (!stereo && !(takes_mono && can_be_stereo(display, config))) return nullptr;
    return adopt(display, screen, window, config, with_stereo(format_of(display, config), stereo));
}

std::shared_ptr<StereoDrawable> Drawables::find_or_adopt_mono(Display* display, Window window) {
    const std::lock_guard lock(mutex_);
    if (auto known = find(window)) return known;
    const std::optional<VisualID> visual = visual_of_window(display, window);
    for (int screen = 0; visual && screen < ScreenCount(display); ++screen) {
        GLXFBConfig config = config_of_visual(display, screen, *visual);
        if (config && can_be_stereo(display, config))
            return adopt(display, screen, window, config, format_of(display, config));
    }
    return nullptr;
}

bool Drawables::is_window(Display* display, GLXDrawable id) {
    const std::lock_guard lock(mutex_);
    const auto created = created_.find(id);
    if (created != created_.end()) return created->second.window != None;
    return visual_of_window(display, id).has_value();
}

std::optional<Origin> Drawables::origin_of(GLXDrawable id) {
    const std::lock_guard lock(mutex_);
    const auto created = created_.find(id);
    return created == created_.end() ? std::nullopt : std::optional(created->second.origin);
}

void Drawables::set_swap_interval(GLXDrawable id, int interval) {
    const std::lock_guard lock(mutex_);
    if (const auto known = find(id)) return known->session()->set_swap_interval(interval);
    early_swap_interval_ = {id_in_tracker(id).id, interval};
}

DrawableId Drawables::id_in_tracker(GLXDrawable id) const {
    const auto created = created_.find(id);
    const bool is_glx_window = created != created_.end() && created->second.window != None;
    return {this, is_glx_window ? created->second.window : id};
}

std::shared_ptr<StereoDrawable> Drawables::adopt(Display* display, int screen, Window window,
                                                 GLXFBConfig config, const PixelFormat& format) {
    if (!presenter_) presenter_ = presenter_of(server_name_);
    auto sink = presenter_->add(window, traits_of(display, screen, config, format));
    if (early_swap_interval_.first == window) sink->set_swap_interval(early_swap_interval_.second);
    auto drawable = make_stereo_window(
        format, std::make_shared<StereoWindow>(server_name_, window, sink), sink);
    drawable->native().connection = display;
    host_tracker().add_drawable(id_in_tracker(window), drawable);
    return drawable;
}

}  // namespace stereoshim::x11
