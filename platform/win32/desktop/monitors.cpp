#include "platform/win32/desktop/monitors.hpp"

#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "shim/gl/function.hpp"

namespace stereoshim::win32 {
namespace {

gl::Found in_user32(const char* name) {
    return {reinterpret_cast<void*>(GetProcAddress(GetModuleHandleW(L"user32.dll"), name))};
}

// Since Windows 10, the windows of one program may differ in their awareness.
constinit gl::Function<HANDLE(HWND), in_user32> awareness_of("GetWindowDpiAwarenessContext");
constinit gl::Function<HANDLE(HANDLE), in_user32> set_thread_awareness(
    "SetThreadDpiAwarenessContext");

std::optional<VideoMode> video_mode_of(std::wstring_view device) {
    UINT32 path_count = 0;
    UINT32 mode_count = 0;
    if (GetDisplayConfigBufferSizes(QDC_ONLY_ACTIVE_PATHS, &path_count, &mode_count)) return {};
    std::vector<DISPLAYCONFIG_PATH_INFO> paths(path_count);
    std::vector<DISPLAYCONFIG_MODE_INFO> modes(mode_count);
    if (QueryDisplayConfig(QDC_ONLY_ACTIVE_PATHS, &path_count, paths.data(), &mode_count,
                           modes.data(), nullptr)) {
        return {};
    }
    paths.resize(path_count);

    for (const DISPLAYCONFIG_PATH_INFO& path : paths) {
        DISPLAYCONFIG_SOURCE_DEVICE_NAME source{};
        source.header = {DISPLAYCONFIG_DEVICE_INFO_GET_SOURCE_NAME, sizeof source,
                         path.sourceInfo.adapterId, path.sourceInfo.id};
        if (DisplayConfigGetDeviceInfo(&source.header) || device != source.viewGdiDeviceName) {
            continue;
        }
        if (path.targetInfo.modeInfoIdx >= mode_count) continue;
        const auto& signal = modes[path.targetInfo.modeInfoIdx].targetMode.targetVideoSignalInfo;
        const VideoMode mode{static_cast<int>(signal.activeSize.cy),
                             static_cast<int>(signal.totalSize.cy)};
        if (mode.visible_rows > 0 && mode.total_rows > mode.visible_rows) return mode;
    }
    return {};
}

/// Asking takes milliseconds, so the answer is kept until the monitor's settings change.
std::optional<VideoMode> known_video_mode_of(const MONITORINFOEXW& monitor,
                                             const DEVMODEW& settings) {
    using Key = std::tuple<LONG, LONG, DWORD, DWORD>;
    static Key last_key;
    static std::optional<VideoMode> last_mode;
    const Key key{monitor.rcMonitor.left, monitor.rcMonitor.top, settings.dmPelsHeight,
                  settings.dmDisplayFrequency};
    if (std::exchange(last_key, key) != key) last_mode = video_mode_of(monitor.szDevice);
    return last_mode;
}

}  // namespace

std::optional<Placement> placement_of(HWND window) {
    set_thread_awareness(awareness_of(window));
    RECT area{};
    MONITORINFOEXW monitor{};
    monitor.cbSize = sizeof monitor;
    if (!IsWindowVisible(window) || IsIconic(GetAncestor(window, GA_ROOT)) ||
        !GetClientRect(window, &area) || IsRectEmpty(&area) ||
        !GetMonitorInfoW(MonitorFromWindow(window, MONITOR_DEFAULTTONEAREST), &monitor)) {
        return std::nullopt;
    }
    MapWindowPoints(window, HWND_DESKTOP, reinterpret_cast<POINT*>(&area), 2);
    const RECT& screen = monitor.rcMonitor;
    Placement placement{{area.left - screen.left, area.top - screen.top, area.right - area.left,
                         area.bottom - area.top},
                        {}};

    // These settings are in physical pixels, whatever the program is told.
    DEVMODEW settings{};
    settings.dmSize = sizeof settings;
    if (!EnumDisplaySettingsW(monitor.szDevice, ENUM_CURRENT_SETTINGS, &settings)) return placement;
    placement.mode = known_video_mode_of(monitor, settings);
    if (static_cast<LONG>(settings.dmPelsHeight) != screen.bottom - screen.top) {
        placement.scaling_remedy =
            "Set the display's scale to 100%, or in the program's Properties choose Compatibility, "
            "Change high DPI settings, and scaling performed by Application";
    }
    return placement;
}

}  // namespace stereoshim::win32
