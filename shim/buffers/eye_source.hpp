#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "shim/buffers/content.hpp"
#include "shim/buffers/eye_pair.hpp"

namespace stereoshim {

class Context;
class StandIn;

/// Has the driver draw something. It may be called several times.
using Command = std::function<void()>;

struct Clearing {
    GLbitfield buffers = 0;
    Rect area;
    std::optional<float> depth;  ///< What the depth buffer will hold there, if we know.
};

/// Gets two eyes out of a window in which the program draws one picture. It belongs to a stand-in,
/// whose lock guards it.
class EyeSource {
public:
    virtual ~EyeSource() = default;

    /// Whether it needs a double spread, to draw a right eye in.
    [[nodiscard]] virtual bool draws_right_eye() const { return false; }

    /// Carries out a draw of the program's to the stand-in.
    virtual void draw(Context& context, const Content& content, const Command& command) = 0;

    /// These come before commands that we carry out alike in each eye of the spread.
    virtual void prepare_to_clear(Context& /*context*/, const Clearing& /*clearing*/) {}
    virtual void prepare_to_copy(Context& /*context*/, GLbitfield /*buffers*/) {}

    /// The raster position has been set: from a point in space, or with none from a pixel.
    virtual void note_raster_position(Context& /*context*/,
                                      const std::optional<Content>& /*point*/) {}

    /// A primitive is going to the program's picture alone. GL may not be called.
    virtual void note_unrepeatable_draw() {}

    /// Makes a pair of the frame. `show_front` completes it as a quad buffer would.
    virtual EyePair complete(Workbench& bench, const std::function<EyePair()>& show_front) = 0;
};

/// The source that the settings name; null for `quad`. shim/sources defines it.
std::unique_ptr<EyeSource> make_eye_source(StandIn& stand_in);

}  // namespace stereoshim
