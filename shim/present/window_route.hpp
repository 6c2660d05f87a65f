#pragma once

#include <memory>

#include "shim/layout/plan.hpp"
#include "shim/present/pair_feed.hpp"

namespace stereoshim {

/// How the next frames get into the program's window. The presenter decides it.
struct WindowRoute {
    enum class Writer {
        program,    ///< They are composed in its context, and shown by its own swap.
        presenter,  ///< It shows them from their pixels, and the program's swap is skipped.
        /// The presenter has covered the window for a while, and must uncover it first.
        program_once_uncovered,
    };

    Writer writer = Writer::program;
    bool feeds_other_surfaces = false;  ///< The presenter shows the pairs elsewhere too.
    /// For frames of this shape. Null while the window cannot be seen.
    std::shared_ptr<const Plan> plan;
    FrameShape shape;
    Placement placement;  ///< The last that was known.

    [[nodiscard]] bool presenter_takes_each_pair() const {
        return writer == Writer::presenter || feeds_other_surfaces;
    }
};

}  // namespace stereoshim
