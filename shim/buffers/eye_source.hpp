#pragma once

#include <functional>
#include <memory>

#include "shim/buffers/content.hpp"
#include "shim/buffers/eye_pair.hpp"

namespace stereoshim {

class Context;
class StandIn;

/// Gets two eyes out of a window in which the program draws one picture. It belongs to a stand-in,
/// whose lock guards it.
class EyeSource {
public:
    virtual ~EyeSource() = default;

    /// The program is about to draw to the stand-in.
    virtual void note_draw(Context& context, Content content) = 0;

    /// Makes a pair of the frame. `show_front` completes it as a quad buffer would.
    virtual EyePair complete(Workbench& bench, const std::function<EyePair()>& show_front) = 0;
};

/// The source that the settings name; null for `quad`. shim/sources defines it.
std::unique_ptr<EyeSource> make_eye_source(StandIn& stand_in);

}  // namespace stereoshim
