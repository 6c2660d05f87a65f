#pragma once

#include <atomic>
#include <optional>

#include "shim/images/hidden_context.hpp"
#include "shim/support/geometry.hpp"

namespace stereoshim {

/// A window or pbuffer of the program's, as the program's own threads see it.
class Drawable {
public:
    virtual ~Drawable() = default;

    /// Empty if the drawable is gone. It is called for each frame, so it must be quick.
    virtual std::optional<Size> size() = 0;
    /// Programs set the viewport when they learn of a resize. Returns whether this may be one.
    virtual bool may_have_been_resized(const Rect& viewport) = 0;
    [[nodiscard]] virtual bool is_destroyed() const { return false; }

    /// The program's connection that last drew here.
    std::atomic<NativeConnection> connection = nullptr;
};

class Pbuffer : public Drawable {
public:
    explicit Pbuffer(Size size) : size_(size) {}
    std::optional<Size> size() override { return size_; }
    bool may_have_been_resized(const Rect& /*viewport*/) override { return false; }

private:
    Size size_;
};

}  // namespace stereoshim
