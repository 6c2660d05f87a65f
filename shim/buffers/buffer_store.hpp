#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <vector>

#include "shim/buffers/buffer_names.hpp"
#include "shim/buffers/image_pool.hpp"
#include "shim/buffers/spread.hpp"

namespace stereoshim {

/// How much of its colour buffers a command replaces.
enum class Coverage { partial, total };

/// The buffers of one window, as images that are copied on write.
///
/// Buffers with equal contents share one image. So a swap copies nothing and still leaves the back
/// buffers as they were, the presenter's pair cannot change under it, and a program that draws to
/// both eyes at once draws only once.
class BufferStore {
public:
    BufferStore() = default;
    BufferStore(const PixelFormat& format, bool top_down);

    [[nodiscard]] const Spread& spread() const { return spread_; }
    /// Keeps what fits, anchored at the bottom left.
    void resize(Workbench& bench, const Spread& spread);

    /// The distinct images behind `buffers`, held by nothing else.
    std::vector<ImageRef> for_writing(Workbench& bench, BufferSet buffers, Coverage coverage);
    ImageRef for_reading(Workbench& bench, Buffer buffer);
    /// Null if the format has none.
    ImageRef depth_stencil(Workbench& bench);

    /// The image itself, unless it is multisampled.
    ImageRef resolved(Workbench& bench, const ImageRef& image);
    /// An image of undefined contents, which returns to the store when it is let go.
    ImageRef spare(Workbench& bench, const ImageFormat& format);

    void copy_back_to_front();
    void copy_back_to_front(Workbench& bench, const Rect& area);

    /// Moves the contents to memory, from where any share group can take them.
    void park(Workbench& bench);
    void unpark(Workbench& bench);
    void discard();

private:
    static constexpr unsigned depth_stencil_slot = color_buffer_count;
    template <class T>
    using Slots = std::array<std::shared_ptr<T>, color_buffer_count + 1>;
    struct Parked {
        ImageFormat format;
        std::vector<std::byte> pixels;
    };

    [[nodiscard]] BufferSet sharers(unsigned buffer) const;
    void assign(BufferSet buffers, const ImageRef& image);

    ImageFormat color_format_;
    ImageFormat depth_stencil_format_;
    Spread spread_;
    Slots<Image> slots_;  ///< Null until first used.
    Slots<Parked> parked_;
    ImagePool pool_;  ///< Every image of the present size, used or spare.
};

}  // namespace stereoshim
