#pragma once

#include <memory>
#include <span>

#include "shim/outputs/held_pair.hpp"

namespace stereoshim {

/// Gets pairs onto one surface, by GL or through memory.
class Painter {
public:
    virtual ~Painter() = default;

    [[nodiscard]] virtual Composer composer() const = 0;

    /// Compares the pixels.
    virtual bool eyes_differ(Size surface) = 0;

    /// One layout, or one for each side of the driver's quad buffers.
    virtual void show(std::span<const Layout> layouts, std::optional<int> swap_interval) = 0;

    /// How many fields ahead it takes a picture. With 0, the picture shows as soon as it is given.
    [[nodiscard]] virtual int lead() const = 0;
    /// Does all that takes time, unless it has been done. `slot` is below fields_in_a_cycle.
    virtual void prepare(const Layout& layout, int slot) = 0;
    /// For the picture that was prepared last.
    virtual void submit(Field field) = 0;

    /// Returns when the driver has stopped reading the pair, which the program may then draw to.
    virtual void release_pair() = 0;
};

/// Both must outlast it. Throws if the driver gives no context.
std::unique_ptr<Painter> make_painter(Surface& surface, HeldPair& held);

}  // namespace stereoshim
