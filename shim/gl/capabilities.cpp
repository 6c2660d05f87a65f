#include "shim/gl/capabilities.hpp"

#include <algorithm>
#include <cstdlib>
#include <string_view>

#include "shim/gl/state.hpp"

namespace stereoshim::gl {
namespace {

std::string text(const GLubyte* bytes) { return bytes ? reinterpret_cast<const char*>(bytes) : ""; }

class Features {
public:
    Features() {
        const std::size_t dot = description_.find('.');
        if (dot > 0 && dot < description_.size() - 1)
            version_ = (description_[dot - 1] - '0') * 10 + (description_[dot + 1] - '0');
        if (version_ < 30) {
            extensions_ += text(GetString(GL_EXTENSIONS)) + " ";
            return;
        }
        for (GLint count = integer(GL_NUM_EXTENSIONS); count > 0; --count) {
            extensions_ += text(GetStringi(GL_EXTENSIONS, count - 1)) + " ";
        }
    }

    [[nodiscard]] const std::string& description() const { return description_; }
    [[nodiscard]] int version() const { return version_; }
    [[nodiscard]] bool is_es() const { return description_.starts_with("OpenGL ES"); }
    [[nodiscard]] bool since(int version) const { return version_ >= version; }
    [[nodiscard]] bool has(const std::string& extension) const {
        return extensions_.find(" " + extension + " ") != std::string::npos;
    }

    [[nodiscard]] bool fixed_function() const {
        if (!since(30)) return true;
        if (integer(GL_CONTEXT_FLAGS) & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT) return false;
        if (since(32)) return !(integer(GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_CORE_PROFILE_BIT);
        return !since(31) || has("GL_ARB_compatibility");
    }

private:
    std::string description_ = text(GetString(GL_VERSION));
    int version_ = 0;
    std::string extensions_ = " ";
};

/// What the context lacks, or null.
const char* missing_feature(const Features& features) {
    if (features.is_es()) return features.since(31) ? nullptr : "OpenGL ES 3.1";
    if (!features.since(30) && !features.has("GL_ARB_framebuffer_object")) {
        return "framebuffer objects (GL_ARB_framebuffer_object)";
    }
    if (!features.since(21)) return "OpenGL 2.1";
    if (integer(GL_MAX_DRAW_BUFFERS) < 4) return "four draw buffers";
    return nullptr;
}

Capabilities of_es(const Features& features) {
    return {
        .obstacle = {},
        .version = features.since(32) ? 40 : 31,
        .is_es = true,
        .flipped_framebuffers = features.has("GL_MESA_framebuffer_flip_y"),
        .image_copies = features.since(32),
        .texture_swizzles = true,
        .depth_reads = features.has("GL_NV_read_depth"),
        .fences = true,
        .srgb_switch = features.has("GL_EXT_sRGB_write_control"),
        .srgb_decode_switch = features.has("GL_EXT_texture_sRGB_decode"),
        .transform_feedback = true,
        .pausable_feedback = true,
        .program_pipelines = true,
        .program_interfaces = true,
        .shader_writes = true,
        .uniform_buffers = true,
        .storage_buffers = true,
        .indexed_masks = features.since(32),
        .indexed_blending = features.since(32),
        .samplers = true,
    };
}

Capabilities of_desktop(const Features& features) {
    return {
        .obstacle = {},
        .version = features.version(),
        .fixed_function = features.fixed_function(),
        .flipped_framebuffers = features.since(43) && features.has("GL_MESA_framebuffer_flip_y"),
        .image_copies = features.since(43) || features.has("GL_ARB_copy_image"),
        .texture_swizzles = features.since(33),
        .rectangle_textures = features.since(31) || features.has("GL_ARB_texture_rectangle"),
        .depth_reads = true,
        .fences = features.since(32) || features.has("GL_ARB_sync"),
        .srgb_switch = features.since(30) || features.has("GL_ARB_framebuffer_sRGB"),
        .srgb_decode_switch = features.has("GL_EXT_texture_sRGB_decode"),
        .transform_feedback = features.since(30),
        .pausable_feedback = features.since(40) || features.has("GL_ARB_transform_feedback2"),
        .viewport_arrays = features.since(41) || features.has("GL_ARB_viewport_array"),
        .assembly_programs =
            features.has("GL_ARB_vertex_program") && features.has("GL_ARB_fragment_program"),
        .program_pipelines = features.since(41) || features.has("GL_ARB_separate_shader_objects"),
        .program_interfaces = features.since(43) || features.has("GL_ARB_program_interface_query"),
        .shader_writes = features.since(43) || (features.has("GL_ARB_program_interface_query") &&
                                                features.has("GL_ARB_shader_atomic_counters") &&
                                                features.has("GL_ARB_shader_image_load_store")),
        .uniform_buffers = features.since(31) || features.has("GL_ARB_uniform_buffer_object"),
        .storage_buffers =
            features.since(43) || features.has("GL_ARB_shader_storage_buffer_object"),
        .query_buffers = features.since(44) || features.has("GL_ARB_query_buffer_object"),
        .indexed_masks = features.since(30),
        .indexed_blending = features.since(40),
        .conditional_rendering = features.since(30),
        .samplers = features.since(33) || features.has("GL_ARB_sampler_objects"),
        .subroutines = features.since(40),
        .clip_control = features.since(45) || features.has("GL_ARB_clip_control"),
        .depth_bounds = features.has("GL_EXT_depth_bounds_test"),
    };
}

}  // namespace

Capabilities Capabilities::of_current_context() {
    const Features features;
    if (const char* missing = missing_feature(features)) {
        return {.obstacle = "it needs " + std::string(missing) + ", but the driver gave version " +
                            features.description() + " without"};
    }
    Capabilities result = features.is_es() ? of_es(features) : of_desktop(features);
    const std::string renderer = text(GetString(GL_RENDERER));
    result.driver = renderer + (features.is_es() ? ", " : ", OpenGL ") + features.description();
    result.max_size = std::min(integer(GL_MAX_TEXTURE_SIZE), integer(GL_MAX_RENDERBUFFER_SIZE));
    result.software = renderer.starts_with("llvmpipe") || renderer.starts_with("softpipe");
    // Mesa's client of virgl_test_server has one socket for all contexts, and no lock for it.
    const char* gallium = std::getenv("GALLIUM_DRIVER");
    result.thread_safe =
        !renderer.starts_with("virgl") || !gallium || gallium != std::string("virpipe");
    return result;
}

}  // namespace stereoshim::gl
