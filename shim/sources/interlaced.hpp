#pragma once

#include <functional>
#include <utility>

#include "shim/images/image_pool.hpp"
#include "shim/sources/eye_source.hpp"

namespace stereoshim {

/// For programs that draw the left eye in the monitor's even rows and the right in its odd ones.
/// Each eye repeats its own rows in place of the other's.
class InterlacedSource : public EyeSource {
public:
    explicit InterlacedSource(std::function<int()> top_row) : top_row_(std::move(top_row)) {}

    void draw(BoundTarget& bound, const Draw& draw) override;
    EyePair complete(ImageOps& ops, EyeTarget& target,
                     const std::function<EyePair()>& show_front) override;

private:
    std::function<int()> top_row_;
    ImagePool eyes_;
    ImagePool doubled_rows_;
    ImagePool sorted_rows_;
};

}  // namespace stereoshim
