#include "platform/offscreen/egl_display.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <vector>

#include "shim/api/boundary.hpp"
#include "shim/host/host_settings.hpp"
#include "shim/host/process.hpp"
#include "shim/support/text.hpp"

namespace stereoshim::egl {
namespace {

STEREOSHIM_EGL(GetPlatformDisplayEXT, PFNEGLGETPLATFORMDISPLAYEXTPROC);
STEREOSHIM_EGL(Initialize, decltype(&eglInitialize));
STEREOSHIM_EGL(QueryDevicesEXT, PFNEGLQUERYDEVICESEXTPROC);
STEREOSHIM_EGL(QueryDeviceStringEXT, PFNEGLQUERYDEVICESTRINGEXTPROC);

struct Candidate {
    EGLenum platform;
    EGLDeviceEXT device;
    std::string name;
};

std::string name_of(EGLDeviceEXT device, int number) {
    const auto text = [&](EGLint name) {
        const char* answer = QueryDeviceStringEXT(device, name);
        return std::string(answer ? answer : "");
    };
    const auto has = [&](const char* extension) {
        return std::ranges::count(split(text(EGL_EXTENSIONS), ' '), extension) > 0;
    };
    if (has("EGL_MESA_device_software")) return software_device;
    const std::string file = has("EGL_EXT_device_drm") ? text(EGL_DRM_DEVICE_FILE_EXT) : "";
    return file.empty() ? "gpu" + to_text(number) : file;
}

/// GPUs come first, because Mesa's display with no surfaces also works where it cannot use them.
std::vector<Candidate> list_candidates() {
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    QueryDevicesEXT(devices.size(), devices.data(), &count);
    std::vector<Candidate> candidates;
    candidates.reserve(count + 1);
    for (EGLint index = 0; index < count; ++index)
        candidates.push_back(
            {EGL_PLATFORM_DEVICE_EXT, devices[index], name_of(devices[index], index)});
    const auto software =
        std::stable_partition(candidates.begin(), candidates.end(),
                              [](const Candidate& each) { return each.name != software_device; });
    // Unlike the device, it obeys Mesa's variables that choose among the software drivers.
    const bool is_software = software == candidates.begin() ||
                             to_switch(process::variable("LIBGL_ALWAYS_SOFTWARE")) == true;
    if (is_software)
        candidates.insert(candidates.begin(),
                          {EGL_PLATFORM_SURFACELESS_MESA, nullptr, software_device});
    return candidates;
}

}  // namespace

FoundFunction find(const char* name) {
    void* library = dlopen("libEGL.so.1", RTLD_LAZY);
    // The program's own comes first, which is a hook of ours if it links stereoshim-gl.
    if (void* linked = library ? dlsym(RTLD_DEFAULT, name) : nullptr) return {linked};
    const auto get = reinterpret_cast<decltype(&eglGetProcAddress)>(
        library ? dlsym(library, "eglGetProcAddress") : nullptr);
    return {get ? reinterpret_cast<void*>(get(name)) : nullptr};
}

Device open_device() {
    const std::string wanted = host_settings().offscreen_device;
    std::vector<std::string> names;
    for (const auto& [platform, device, name] : list_candidates()) {
        if (std::ranges::count(names, name) == 0) names.push_back(name);
        if (!wanted.empty() && wanted != name) continue;
        EGLDisplay display = GetPlatformDisplayEXT(platform, device, nullptr);
        if (display && Initialize(display, nullptr, nullptr)) return {display, name};
    }
    throw api::Refusal(STEREOSHIM_NO_CONTEXT,
                       wanted.empty()
                           ? "no EGL driver works without a screen; install Mesa's "
                             "(libegl1, libegl-mesa0 and libgl1-mesa-dri)"
                           : "the offscreen-device " + in_quotes(wanted) +
                                 " does not work; the devices are: " + joined(names, ", "));
}

}  // namespace stereoshim::egl
