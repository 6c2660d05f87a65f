#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "shim/images/eye_pair.hpp"
#include "shim/settings/live_settings.hpp"
#include "shim/sources/picture.hpp"
#include "shim/targets/program_framebuffer.hpp"

namespace stereoshim {

enum class Admission {
    refused,
    granted,
    granted_to_all_within,  ///< The bounds of the run. There is no need to ask for those.
};

struct Clearing {
    GLbitfield buffers = 0;
    Rect area;
    std::optional<float> depth;  ///< What the depth buffer will hold there, if we know.
};

/// Gets two eyes out of a window in which the program draws one picture. It belongs to the window's
/// session, which lets one thread use it at a time, or to a context that has no window.
class EyeSource {
public:
    virtual ~EyeSource() = default;

    /// Whether it draws a right eye: in a double atlas, and for the program's framebuffer objects.
    [[nodiscard]] virtual bool draws_right_eye() const { return false; }

    /// The program has shown stereo of its own, so the source is to be asked no more.
    [[nodiscard]] virtual bool has_given_way() const { return false; }

    /// Carries out a draw of the program's.
    virtual void draw(BoundTarget& bound, const Draw& draw) = 0;
    /// Whether this primitive can be drawn in one go with the others of a run. All have the state
    /// of the draw that began it. GL may be called, but nothing may be drawn.
    virtual Admission admit_to_run(std::uint64_t /*run*/, const Content& /*primitive*/) {
        return Admission::refused;
    }
    /// These come before commands that we carry out alike in each eye of the atlas.
    virtual void prepare_to_clear(BoundTarget& /*bound*/, const Clearing& /*clearing*/) {}
    virtual void prepare_to_copy(BoundTarget& /*bound*/, GLbitfield /*buffers*/) {}
    /// The raster position has been set: from a point in space, or with none from a pixel.
    virtual void note_raster_position(BoundTarget& /*bound*/,
                                      const std::optional<Content>& /*point*/) {}
    /// A primitive is going to the program's picture alone. GL may not be called.
    virtual void note_unrepeatable_draw() {}

    /// The window is about to be painted from these.
    virtual void prepare_to_paint(BoundTarget& /*window*/, const std::vector<TwinRef>& /*twins*/) {}
    /// Its right eye is about to be copied from the window. Returns what that holds.
    virtual mono::PictureSet prepare_to_copy_from(BoundTarget& /*window*/) { return {}; }
    /// What has been drawn to the framebuffer object may be used from now on.
    virtual void settle(ProgramFramebuffer& /*framebuffer*/) {}
    /// A context that has drawn offscreen is being released.
    virtual void note_release() {}

    /// The frame that is about to be completed is one of many flushes, and may never be shown.
    virtual void note_passing_flush() {}
    /// Makes a pair of the frame. `show_front` completes it as a quad buffer would.
    virtual EyePair complete(ImageOps& ops, EyeTarget& target,
                             const std::function<EyePair()>& show_front) = 0;
};

/// The source that the settings name; null for `quad`. `top_row` tells in which row of its monitor
/// the window begins, if there is a window.
std::unique_ptr<EyeSource> make_eye_source(const std::shared_ptr<const LiveSettings>& settings,
                                           std::function<int()> top_row = nullptr);

}  // namespace stereoshim
