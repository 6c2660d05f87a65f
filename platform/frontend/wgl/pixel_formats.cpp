#include "platform/frontend/wgl/pixel_formats.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>

#include "platform/frontend/wgl/hidden_context.hpp"
#include "shim/host/advice.hpp"
#include "shim/host/host_settings.hpp"
#include "shim/host/log.hpp"

namespace stereoshim::win32 {
namespace {

/// Microsoft's generic formats have only OpenGL 1.1.
bool can_be_stereo(const PIXELFORMATDESCRIPTOR& format) {
    constexpr DWORD needed = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL;
    return (format.dwFlags & (needed | PFD_GENERIC_FORMAT)) == needed &&
           format.iPixelType == PFD_TYPE_RGBA;
}

/// Pairs the nth of the mono formats that are described alike with the nth such stereo format.
/// Those that differ only in what a description leaves out, such as samples, come in one order.
std::map<int, int> pair_natives(const std::map<int, PIXELFORMATDESCRIPTOR>& formats) {
    std::map<int, int> natives;
    for (auto [native, wanted] : formats) {
        if (!(wanted.dwFlags & PFD_STEREO)) continue;
        wanted.dwFlags &= ~PFD_STEREO;
        const auto mono = std::ranges::find_if(formats, [&, like = &wanted](const auto& each) {
            return !natives.contains(each.first) &&
                   std::memcmp(&each.second, like, sizeof *like) == 0;
        });
        if (mono != formats.end()) natives[mono->first] = native;
    }
    return natives;
}

}  // namespace

const PixelFormats& PixelFormats::of(HDC dc) {
    static const PixelFormats* const untouched = new PixelFormats;
    static std::atomic<const PixelFormats*> of_display = nullptr;
    const KeepLastError keep;
    if (GetObjectType(dc) != OBJ_DC || GetDeviceCaps(dc, TECHNOLOGY) != DT_RASDISPLAY) {
        return *untouched;
    }
    // With no lock, since the driver may wait for another thread. Two tables would be the same.
    if (!of_display) of_display = new PixelFormats(dc);
    return *of_display;
}

PixelFormats::PixelFormats(HDC dc) : window_formats_(wgl::DescribePixelFormat(dc, 1, 0, nullptr)) {
    std::map<int, PIXELFORMATDESCRIPTOR> usable;
    for (int real = 1; real <= window_formats_; ++real) {
        PIXELFORMATDESCRIPTOR format{};
        wgl::DescribePixelFormat(dc, real, sizeof format, &format);
        if (can_be_stereo(format)) usable[real] = format;
    }
    if (host_settings().prefers_native()) natives_ = pair_natives(usable);
    for (const auto& [real, format] : usable) {
        const bool forced = host_settings().force_stereo && (format.dwFlags & PFD_DOUBLEBUFFER);
        if (forced || (format.dwFlags & PFD_STEREO)) {
            always_stereo_.push_back(real);
        } else if (!natives_.contains(real)) {
            twins_.push_back(real);
        }
        if (format.dwFlags & PFD_STEREO) driver_has_stereo_ = true;
        if (leaves_native_alone() && (format.dwFlags & PFD_STEREO)) left_alone_.insert(real);
    }
    obstacle_ = !usable.empty()
                    ? find_obstacle(usable.begin()->first)
                    : "it needs framebuffer objects, but only Windows' own OpenGL 1.1 is installed";
    if (obstacle_.empty()) return;
    twins_.clear();
    always_stereo_.clear();
    natives_.clear();
    if (host_settings().force_stereo || host_settings().takes_mono_windows()) note_request();
}

PixelFormats::Format PixelFormats::look_up(int number) const {
    if (number <= window_formats_) {
        const bool stereo = std::ranges::binary_search(always_stereo_, number);
        const bool is_ours = stereo
                                 ? !left_alone_.contains(number)
                                 : host_settings().takes_mono_windows() && stereo_number_of(number);
        return {number, false, stereo, is_ours,
                is_ours && natives_.contains(number) ? natives_.at(number) : number};
    }
    const int index = number - window_formats_ - 1;
    if (index < twin_count()) return {twins_[index], true, true, true};
    return {number - twin_count()};
}

int PixelFormats::number_of(int real) const {
    return real > window_formats_ ? real + twin_count() : real;
}

int PixelFormats::stereo_number_of(int real) const {
    if (std::ranges::binary_search(always_stereo_, real)) return real;
    if (natives_.contains(real)) return natives_.at(real);
    const auto twin = std::ranges::lower_bound(twins_, real);
    if (twin == twins_.end() || *twin != real) return 0;
    return window_formats_ + 1 + static_cast<int>(twin - twins_.begin());
}

void PixelFormats::note_request() const {
    left_alone_.empty() ? advice::note_request_for_stereo() : advice::note_native_stereo();
    const KeepLastError keep;
    if (!obstacle_.empty()) log_once("no stereo on this driver: " + obstacle_);
}

}  // namespace stereoshim::win32
