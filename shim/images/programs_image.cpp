#include "shim/images/programs_image.hpp"

#include <algorithm>

namespace stereoshim {
namespace {

/// What a texture and a renderbuffer both tell of their storage.
struct Storage {
    Size size;
    GLenum internal = GL_NONE;
    int samples = 0;
    bool fixed_sample_locations = true;
    std::array<int, 4> color_bits{};
    int depth_bits = 0;
    int stencil_bits = 0;
    bool is_float = false;
};

Storage storage_of_renderbuffer(GLuint name) {
    gl::BorrowedState state;
    state.bind_renderbuffer(name);
    const auto get = [](GLenum parameter) {
        GLint value = 0;
        gl::GetRenderbufferParameteriv(GL_RENDERBUFFER, parameter, &value);
        return value;
    };
    const GLenum internal = get(GL_RENDERBUFFER_INTERNAL_FORMAT);
    return {.size = {get(GL_RENDERBUFFER_WIDTH), get(GL_RENDERBUFFER_HEIGHT)},
            .internal = internal,
            .samples = get(GL_RENDERBUFFER_SAMPLES),
            .color_bits = {get(GL_RENDERBUFFER_RED_SIZE), get(GL_RENDERBUFFER_GREEN_SIZE),
                           get(GL_RENDERBUFFER_BLUE_SIZE), get(GL_RENDERBUFFER_ALPHA_SIZE)},
            .depth_bits = get(GL_RENDERBUFFER_DEPTH_SIZE),
            .stencil_bits = get(GL_RENDERBUFFER_STENCIL_SIZE),
            .is_float = internal == GL_DEPTH_COMPONENT32F || internal == GL_DEPTH32F_STENCIL8};
}

Storage storage_of_texture(const gl::Capabilities& capabilities, GLenum target, GLuint name) {
    gl::BorrowedState state;
    state.bind_texture(name, target);
    const auto get = [=](GLenum parameter) {
        GLint value = 0;
        gl::GetTexLevelParameteriv(target, 0, parameter, &value);
        return value;
    };
    if (get(GL_TEXTURE_COMPRESSED)) return {};
    const bool has_samples = target == GL_TEXTURE_2D_MULTISAMPLE;
    return {.size = {get(GL_TEXTURE_WIDTH), get(GL_TEXTURE_HEIGHT)},
            .internal = static_cast<GLenum>(get(GL_TEXTURE_INTERNAL_FORMAT)),
            .samples = has_samples ? get(GL_TEXTURE_SAMPLES) : 0,
            .fixed_sample_locations = !has_samples || get(GL_TEXTURE_FIXED_SAMPLE_LOCATIONS),
            .color_bits = {get(GL_TEXTURE_RED_SIZE), get(GL_TEXTURE_GREEN_SIZE),
                           get(GL_TEXTURE_BLUE_SIZE), get(GL_TEXTURE_ALPHA_SIZE)},
            .depth_bits = get(GL_TEXTURE_DEPTH_SIZE),
            .stencil_bits = get(GL_TEXTURE_STENCIL_SIZE),
            .is_float = capabilities.version >= 30 && (get(GL_TEXTURE_RED_TYPE) == GL_FLOAT ||
                                                       get(GL_TEXTURE_DEPTH_TYPE) == GL_FLOAT)};
}

GLenum sized_depth_format(const Storage& storage) {
    if (storage.stencil_bits) return storage.is_float ? GL_DEPTH32F_STENCIL8 : GL_DEPTH24_STENCIL8;
    if (storage.is_float) return GL_DEPTH_COMPONENT32F;
    if (storage.depth_bits > 24) return GL_DEPTH_COMPONENT32;
    return storage.depth_bits > 16 ? GL_DEPTH_COMPONENT24 : GL_DEPTH_COMPONENT16;
}

/// Programs often leave the size of the channels to the driver, and a copy must get the same.
GLenum sized_color_format(const Storage& storage) {
    using ByChannels = std::array<GLenum, 4>;
    constexpr ByChannels bytes{GL_R8, GL_RG8, GL_RGB8, GL_RGBA8};
    constexpr ByChannels halves{GL_R16F, GL_RG16F, GL_RGB16F, GL_RGBA16F};
    constexpr ByChannels floats{GL_R32F, GL_RG32F, GL_RGB32F, GL_RGBA32F};
    constexpr std::array<GLenum, 8> unsized{3,      4,       GL_RED,  GL_RG,
                                            GL_RGB, GL_RGBA, GL_BGRA, GL_BGRA8_EXT};
    if (storage.internal == GL_SRGB) return GL_SRGB8;
    if (storage.internal == GL_SRGB_ALPHA) return GL_SRGB8_ALPHA8;
    if (std::ranges::count(unsized, storage.internal) == 0) return storage.internal;
    const ByChannels& formats = !storage.is_float            ? bytes
                                : storage.color_bits[0] > 16 ? floats
                                                             : halves;
    return formats.at(3 - std::ranges::count(storage.color_bits, 0));
}

}  // namespace

ImageRef borrow_image(const ImageOps& ops, GLenum target, GLuint name) {
    const bool is_texture = target != GL_RENDERBUFFER;
    // Binding the name of a deleted object, which may still be attached, would make a new one.
    if (is_texture ? !gl::binding_of(target) || !gl::IsTexture(name) : !gl::IsRenderbuffer(name))
        return nullptr;
    const Storage storage = is_texture ? storage_of_texture(ops.capabilities(), target, name)
                                       : storage_of_renderbuffer(name);
    ImageFormat format{.samples = storage.samples,
                       .fixed_target = target,
                       .fixed_sample_locations = storage.fixed_sample_locations};
    if (storage.depth_bits) {
        format.internal = sized_depth_format(storage);
        format.attachment =
            storage.stencil_bits ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT;
    } else if (storage.color_bits[0]) {
        format.internal = sized_color_format(storage);
        format.attachment = GL_COLOR_ATTACHMENT0;
    } else if (storage.stencil_bits && !is_texture) {
        format.internal = GL_STENCIL_INDEX8;
        format.attachment = GL_STENCIL_ATTACHMENT;
    }
    if (!format.internal || storage.size.area() == 0) return nullptr;
    const ObjectName object{is_texture ? ObjectKind::texture : ObjectKind::renderbuffer, name};
    return std::make_shared<Image>(ops.group(), object, storage.size, format,
                                   Image::Owner::program);
}

}  // namespace stereoshim
