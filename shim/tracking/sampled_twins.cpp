#include "shim/tracking/sampled_twins.hpp"

#include <algorithm>
#include <utility>

#include "shim/gl/shaders.hpp"

namespace stereoshim {
namespace {

std::vector<GLenum> sampling_parameters(const gl::Capabilities& capabilities,
                                        const ImageFormat& format) {
    std::vector<GLenum> names;
    const auto add = [&](bool applies, std::initializer_list<GLenum> more) {
        if (applies) names.insert(names.end(), more);
    };
    const bool is_filtered = format.samples == 0;
    add(is_filtered,
        {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER, GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T});
    add(is_filtered && !capabilities.is_es, {GL_TEXTURE_BORDER_COLOR});
    add(is_filtered && capabilities.srgb_decode_switch, {GL_TEXTURE_SRGB_DECODE_EXT});
    add(is_filtered && !format.is_color(), {GL_TEXTURE_COMPARE_MODE, GL_TEXTURE_COMPARE_FUNC});
    add(capabilities.fixed_function && !format.is_color(), {GL_DEPTH_TEXTURE_MODE});
    add((capabilities.is_es || capabilities.version >= 43) && has_packed_stencil(format),
        {GL_DEPTH_STENCIL_TEXTURE_MODE});
    add(capabilities.texture_swizzles,
        {GL_TEXTURE_SWIZZLE_R, GL_TEXTURE_SWIZZLE_G, GL_TEXTURE_SWIZZLE_B, GL_TEXTURE_SWIZZLE_A});
    return names;
}

bool can_have_mipmaps(const gl::Capabilities& capabilities, const ImageFormat& format) {
    if (capabilities.is_es) return has_byte_colors(format) || format.internal == GL_RGBA16F;
    return format.is_color() && !has_integer_colors(format);
}

/// Whether the bound texture is sampled from levels beyond its first.
bool uses_mipmaps(GLenum target) {
    if (target != GL_TEXTURE_2D) return false;
    GLint width = 0;
    gl::GetTexLevelParameteriv(target, 1, GL_TEXTURE_WIDTH, &width);
    return width > 0;
}

/// Each sampler's texture unit and target.
std::vector<std::pair<GLuint, GLenum>> sampler_bindings(const Shaders& shaders) {
    std::vector<std::pair<GLuint, GLenum>> bindings;
    for (const auto& program : shaders.programs) {
        // After a link that has failed, it still draws but answers no questions.
        if (program->samplers().empty() || !gl::program_value(program->name(), GL_LINK_STATUS))
            continue;
        for (const Uniform& sampler : program->samplers()) {
            GLint unit = 0;
            gl::GetUniformiv(program->name(), sampler.location, &unit);
            bindings.emplace_back(unit, sampler.sampled_target());
        }
    }
    return bindings;
}

/// Each with its unit.
std::vector<std::pair<GLuint, GLuint>> sampled_textures(Context& context) {
    const Shaders& shaders = context.shaders();
    std::vector<std::pair<GLuint, GLuint>> sampled;
    const auto look_at = [&](GLuint unit, GLenum target, bool needs_enabling) {
        if (unit >= context.observed.texture_units) return;
        gl::BorrowedState state;
        if (context.observed.texture_units > 1) state.activate_texture_unit(unit);
        if (needs_enabling && !gl::IsEnabled(target)) return;
        const std::pair<GLuint, GLuint> bound(unit, gl::integer(gl::binding_of(target)));
        if (bound.second && std::ranges::count(sampled, bound) == 0) sampled.push_back(bound);
    };
    for (const auto& [unit, target] : sampler_bindings(shaders)) look_at(unit, target, false);
    if (!shaders.has_fixed_fragments) return sampled;
    const gl::Capabilities& capabilities = context.capabilities();
    const bool is_assembly =
        capabilities.assembly_programs && gl::IsEnabled(GL_FRAGMENT_PROGRAM_ARB);
    for (GLuint unit = gl::integer(is_assembly ? GL_MAX_TEXTURE_IMAGE_UNITS : GL_MAX_TEXTURE_UNITS);
         unit-- > 0;) {
        look_at(unit, GL_TEXTURE_2D, !is_assembly);
        if (capabilities.rectangle_textures) look_at(unit, GL_TEXTURE_RECTANGLE, !is_assembly);
    }
    return sampled;
}

}  // namespace

std::vector<SampledTwin> find_sampled_twins(Context& context) {
    const TwinTable& twins = context.group()->twins();
    if (twins.is_empty()) return {};
    KnownState& known = context.known();
    std::vector<SampledTwin> sampled;
    for (const auto& [unit, texture] :
         known.recall(known.sampled_textures,
                      KnownState::textures | KnownState::programs | KnownState::switches,
                      [&] { return sampled_textures(context); })) {
        if (TwinRef twin = twins.find({ObjectKind::texture, texture}))
            sampled.push_back({unit, std::move(twin)});
    }
    return sampled;
}

void bind_right_eyes(gl::BorrowedState& state, const gl::Capabilities& capabilities,
                     const std::vector<SampledTwin>& sampled) {
    for (const auto& [unit, twin] : sampled) {
        const ImageFormat& format = twin->right->format();
        const GLenum target = format.target();
        gl::BorrowedState active;
        active.activate_texture_unit(unit);
        const std::vector<GLenum> names = sampling_parameters(capabilities, format);
        std::vector<std::array<GLfloat, 4>> values(names.size());
        for (std::size_t index = 0; index < names.size(); ++index)
            gl::GetTexParameterfv(target, names[index], values[index].data());
        GLint first_level = 0;
        gl::GetTexParameteriv(target, GL_TEXTURE_BASE_LEVEL, &first_level);
        if (first_level != 0) continue;  // Such a level is drawn to by itself, and has no twin.
        const bool has_mipmaps = can_have_mipmaps(capabilities, format) && uses_mipmaps(target);

        state.at_end([target, unit = unit, left = twin->left->object().name] {
            gl::BorrowedState active;
            active.activate_texture_unit(unit);
            gl::BindTexture(target, left);
        });
        gl::BindTexture(target, twin->right->object().name);
        for (std::size_t index = 0; index < names.size(); ++index)
            gl::TexParameterfv(target, names[index], values[index].data());
        if (!has_mipmaps) continue;
        constexpr GLint all_levels = 1000;
        gl::TexParameteri(target, GL_TEXTURE_MAX_LEVEL, all_levels);
        gl::GenerateMipmap(target);
    }
}

}  // namespace stereoshim
