#pragma once

#include "shim/support/pixels.hpp"

namespace stereoshim {

/// One eye's picture for the memory composer, which asks for its rows more or less in order.
class EyeRows {
public:
    virtual ~EyeRows() = default;

    [[nodiscard]] virtual Size size() const = 0;
    /// From the top, as RGBA. Valid until the next call.
    virtual const Pixel* row(int y) = 0;
};

class RowsInMemory : public EyeRows {
public:
    explicit RowsInMemory(const ConstPixels& picture) : picture_(picture) {}

    [[nodiscard]] Size size() const override { return picture_.size; }
    const Pixel* row(int y) override { return reinterpret_cast<const Pixel*>(picture_.row(y)); }

private:
    ConstPixels picture_;
};

}  // namespace stereoshim
