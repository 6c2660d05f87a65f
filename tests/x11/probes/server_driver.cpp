// For the X server. It takes the place of Mesa's stub, and lists each visual of that again with
// multisampling, accumulation and sRGB. The server only lists them: the client's Mesa draws them.

#include <GL/gl.h>
#include <GL/internal/dri_interface.h>
#include <dlfcn.h>

#include <array>
#include <cstdlib>
#include <string_view>
#include <vector>

namespace {

struct Config {
    const __DRIconfig* plain;
    unsigned samples;
    bool accumulates;
    bool is_srgb;
};

const __DRIcoreExtension* stub_core;
const __DRIswrastExtension* stub_swrast;

bool has_alpha(const __DRIconfig* config) {
    unsigned name = 0;
    unsigned value = 0;
    for (int index = 0; stub_core->indexConfigAttrib(config, index, &name, &value); ++index) {
        if (name == __DRI_ATTRIB_ALPHA_SIZE) return value > 0;
    }
    return false;
}

int describe(const __DRIconfig* handle, int index, unsigned* name, unsigned* value) {
    const Config& config = *reinterpret_cast<const Config*>(handle);
    if (!stub_core->indexConfigAttrib(config.plain, index, name, value)) return GL_FALSE;
    switch (*name) {
        case __DRI_ATTRIB_SAMPLES: *value = config.samples; break;
        case __DRI_ATTRIB_SAMPLE_BUFFERS: *value = config.samples > 0; break;
        case __DRI_ATTRIB_FRAMEBUFFER_SRGB_CAPABLE: *value = config.is_srgb; break;
        case __DRI_ATTRIB_ACCUM_RED_SIZE:
        case __DRI_ATTRIB_ACCUM_GREEN_SIZE:
        case __DRI_ATTRIB_ACCUM_BLUE_SIZE: *value = config.accumulates ? 16 : 0; break;
        case __DRI_ATTRIB_ACCUM_ALPHA_SIZE:
            *value = config.accumulates && has_alpha(config.plain) ? 16 : 0;
            break;
        default: break;
    }
    return GL_TRUE;
}

/// The server frees the list, and each config in it.
__DRIscreen* create_screen(int number, const __DRIextension** loader, const __DRIconfig*** configs,
                           void* data) {
    const __DRIconfig** plain = nullptr;
    __DRIscreen* screen = stub_swrast->createNewScreen(number, loader, &plain, data);
    std::vector<Config> all;
    for (; screen && *plain; ++plain) {
        for (const bool is_srgb : {false, true}) {
            all.insert(all.end(), {{*plain, 0, false, is_srgb},
                                   {*plain, 0, true, is_srgb},
                                   {*plain, 4, false, is_srgb}});
        }
    }
    *configs = static_cast<const __DRIconfig**>(std::calloc(all.size() + 1, sizeof(void*)));
    for (std::size_t index = 0; index < all.size(); ++index) {
        auto* config = static_cast<Config*>(std::malloc(sizeof(Config)));
        *config = all[index];
        (*configs)[index] = reinterpret_cast<const __DRIconfig*>(config);
    }
    return screen;
}

}  // namespace

// NOLINTNEXTLINE(bugprone-reserved-identifier): the name that the server looks for
extern "C" [[gnu::visibility("default")]] const __DRIextension** __driDriverGetExtensions_swrast() {
    const auto of_stub = reinterpret_cast<const __DRIextension** (*)()>(
        dlsym(dlopen(MESAS_STUB, RTLD_NOW), "__driDriverGetExtensions_swrast"));
    for (const __DRIextension** each = of_stub(); *each; ++each) {
        const std::string_view name = (*each)->name;
        if (name == __DRI_CORE) stub_core = reinterpret_cast<const __DRIcoreExtension*>(*each);
        if (name == __DRI_SWRAST)
            stub_swrast = reinterpret_cast<const __DRIswrastExtension*>(*each);
    }
    static __DRIcoreExtension core = *stub_core;
    static __DRIswrastExtension swrast = *stub_swrast;
    core.indexConfigAttrib = describe;
    swrast.createNewScreen = create_screen;
    static std::array<const __DRIextension*, 3> extensions{&core.base, &swrast.base, nullptr};
    return extensions.data();
}
