#pragma once

#include <string>

namespace stereoshim::gl {

/// What one context can do. Touching state that it lacks would leave the program a GL error.
struct Capabilities {
    /// Why it cannot hold a stand-in framebuffer; empty if it can.
    std::string obstacle;
    std::string driver{};  ///< Its renderer and version, for reports.
    int version = 0;       ///< As in 33 for OpenGL 3.3. For ES, that of the nearest desktop GL.
    int max_size = 0;
    bool software = false;    ///< It draws on the processor.
    bool thread_safe = true;  ///< Its contexts can be used by two threads at once.
    bool is_es = false;
    bool fixed_function = false;
    bool flipped_framebuffers = false;
    bool image_copies = false;
    bool texture_swizzles = false;
    bool rectangle_textures = false;
    bool depth_reads = false;
    bool fences = false;
    bool srgb_switch = false;
    bool srgb_decode_switch = false;
    bool transform_feedback = false;
    bool pausable_feedback = false;
    bool viewport_arrays = false;
    bool assembly_programs = false;
    bool program_pipelines = false;
    bool program_interfaces = false;
    bool shader_writes = false;  ///< Shaders can write counters and images, and we can find which.
    bool uniform_buffers = false;
    bool storage_buffers = false;
    bool query_buffers = false;
    bool indexed_masks = false;  ///< Colour masks and blending are switched for each draw buffer.
    bool indexed_blending = false;
    bool conditional_rendering = false;
    bool samplers = false;
    bool subroutines = false;
    bool clip_control = false;
    bool depth_bounds = false;

    static Capabilities of_current_context();
};

}  // namespace stereoshim::gl
