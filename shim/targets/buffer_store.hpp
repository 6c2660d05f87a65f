#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <vector>

#include "shim/images/image_pool.hpp"
#include "shim/targets/buffer_names.hpp"
#include "shim/targets/eye_atlas.hpp"
#include "shim/targets/eye_target.hpp"

namespace stereoshim {

/// The buffers of one window, as images that are copied on write.
///
/// Buffers with equal contents share one image. So a swap only moves pointers and still leaves the
/// back buffers as they were, a pair cannot change under a sink, and a program that draws to both
/// eyes at once draws only once. The first drawing after a swap copies the image, unless it is a
/// full clear.
class BufferStore {
public:
    BufferStore() = default;
    BufferStore(const PixelFormat& format, bool top_down, bool pads_alpha);

    [[nodiscard]] const EyeAtlas& atlas() const { return atlas_; }
    /// Keeps what fits, from the bottom left.
    void resize(ImageOps& ops, const EyeAtlas& atlas);

    /// From now on, a format that has no alpha is stored without. Returns whether that is a change.
    bool stop_padding(ImageOps& ops);

    /// The distinct images behind `buffers`, held by nothing else.
    std::vector<ImageRef> for_writing(ImageOps& ops, BufferSet buffers, Coverage coverage);
    ImageRef for_reading(ImageOps& ops, Buffer buffer);
    /// Null if the format has none.
    ImageRef depth_stencil(ImageOps& ops);

    /// The image itself, unless it is multisampled.
    ImageRef resolved(ImageOps& ops, const ImageRef& image);
    /// An image of undefined contents, which returns to the store when it is let go.
    ImageRef spare(ImageOps& ops, const ImageFormat& format);

    void copy_back_to_front();
    void copy_back_to_front(ImageOps& ops, const Rect& area);

    /// Moves the contents to memory, from where any share group can take them.
    void move_to_memory(ImageOps& ops);
    void restore_from_memory(ImageOps& ops);
    void discard();

private:
    static constexpr unsigned depth_stencil_slot = color_buffer_count;
    template <class T>
    using Slots = std::array<std::shared_ptr<T>, color_buffer_count + 1>;
    struct InMemory {
        ImageFormat format;
        std::vector<std::byte> pixels;
    };

    [[nodiscard]] BufferSet sharers(unsigned buffer) const;
    void assign(BufferSet buffers, const ImageRef& image);

    ImageFormat unpadded_format_;
    ImageFormat color_format_;
    ImageFormat depth_stencil_format_;
    EyeAtlas atlas_;
    Slots<Image> slots_;  ///< Null until first used.
    Slots<InMemory> in_memory_;
    ImagePool pool_;
};

}  // namespace stereoshim
