#include "platform/wsi/win32/monitors.hpp"

#include <algorithm>
#include <map>
#include <string_view>
#include <tuple>
#include <vector>

#include "shim/support/immortal.hpp"
#include "shim/support/lazy_function.hpp"

namespace stereoshim::win32 {
namespace {

FoundFunction in_user32(const char* name) { return {find_in_system_library(L"user32.dll", name)}; }

// Since Windows 10, the windows of one program may differ in their awareness.
constinit LazyFunction<HANDLE(HWND), in_user32> awareness_of("GetWindowDpiAwarenessContext");
constinit LazyFunction<HANDLE(HANDLE), in_user32> set_thread_awareness(
    "SetThreadDpiAwarenessContext");

Rect rect_of(const RECT& area) {
    return {area.left, area.top, area.right - area.left, area.bottom - area.top};
}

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
        const VideoMode mode{
            static_cast<int>(signal.activeSize.cy), static_cast<int>(signal.totalSize.cy),
            1.0 * signal.vSyncFreq.Numerator / std::max(signal.vSyncFreq.Denominator, 1U)};
        if (mode.visible_rows > 0 && mode.total_rows > mode.visible_rows) return mode;
    }
    return {};
}

/// Asking takes milliseconds, so the answer is kept until the monitor's settings change.
const Monitor& describe_monitor(const MONITORINFOEXW& info, const DEVMODEW& settings) {
    static const Immortal<std::map<std::tuple<std::wstring, DWORD, DWORD>, Monitor>> known;
    const auto [entry, is_new] =
        known->try_emplace({info.szDevice, settings.dmPelsHeight, settings.dmDisplayFrequency});
    Monitor& monitor = entry->second;
    monitor.area = rect_of(info.rcMonitor);
    monitor.is_transformed = settings.dmDisplayOrientation != DMDO_DEFAULT;
    if (!is_new) return monitor;
    monitor.mode = video_mode_of(info.szDevice);
    monitor.name = utf8(info.szDevice);
    monitor.name.erase(0, monitor.name.rfind('\\') + 1);
    HDC dc = CreateDCW(nullptr, info.szDevice, nullptr, nullptr);
    monitor.width_in_mm = GetDeviceCaps(dc, HORZSIZE);
    DeleteDC(dc);
    return monitor;
}

BOOL CALLBACK add_monitor(HMONITOR monitor, HDC /*dc*/, RECT* /*area*/, LPARAM list) {
    const MONITORINFOEXW info = info_of(monitor);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the system passes it so
    reinterpret_cast<std::vector<Monitor>*>(list)->push_back(
        describe_monitor(info, settings_of(info)));
    return TRUE;
}

}  // namespace

MONITORINFOEXW info_of(HMONITOR monitor) {
    MONITORINFOEXW info{};
    info.cbSize = sizeof info;
    GetMonitorInfoW(monitor, &info);
    return info;
}

DEVMODEW settings_of(const MONITORINFOEXW& monitor) {
    DEVMODEW settings{};
    settings.dmSize = sizeof settings;
    EnumDisplaySettingsW(monitor.szDevice, ENUM_CURRENT_SETTINGS, &settings);
    return settings;
}

std::vector<Monitor> list_monitors() {
    std::vector<Monitor> monitors;
    EnumDisplayMonitors(nullptr, nullptr, add_monitor, reinterpret_cast<LPARAM>(&monitors));
    return monitors;
}

std::optional<Placement> placement_of(HWND window) {
    set_thread_awareness(awareness_of(window));
    RECT area{};
    if (!IsWindowVisible(window) || IsIconic(GetAncestor(window, GA_ROOT)) ||
        !GetClientRect(window, &area) || IsRectEmpty(&area)) {
        return std::nullopt;
    }
    MapWindowPoints(window, HWND_DESKTOP, reinterpret_cast<POINT*>(&area), 2);
    const MONITORINFOEXW info = info_of(MonitorFromWindow(window, MONITOR_DEFAULTTONEAREST));
    const DEVMODEW settings = settings_of(info);
    Placement placement = place_on({describe_monitor(info, settings)}, rect_of(area));
    if (settings.dmPelsHeight &&
        static_cast<int>(settings.dmPelsHeight) != placement.monitor.height) {
        placement.scaling_remedy =
            "Set the display's scale to 100%, or in the program's Properties choose Compatibility, "
            "Change high DPI settings, and scaling performed by Application";
    }
    return placement;
}

}  // namespace stereoshim::win32
