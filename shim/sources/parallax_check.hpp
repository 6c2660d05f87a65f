#pragma once

#include <memory>
#include <vector>

#include "shim/images/eye_pair.hpp"
#include "shim/images/image_pool.hpp"
#include "shim/sources/picture.hpp"

namespace stereoshim::mono {

/// Measures a frame that has been shown. If its parallax was badly chosen and no frame follows, it
/// asks for a repaint, and failing that reprojects.
class ParallaxCheck : public FollowUp {
public:
    struct Subject {
        Picture picture;
        DepthRange depths;
    };

    /// `bare_colors` is the left eye without its overlays, or null if it has none.
    ParallaxCheck(std::vector<Picture> pictures, EyePair pair, ImageRef bare_colors,
                  ImagePool samples);

    Outcome run(ImageOps& ops) override;

    /// Of the largest scene.
    [[nodiscard]] StereoReport report() const;

private:
    enum class Step { await_pause, measure, ask, reproject };

    Outcome measure(ImageOps& ops);
    Outcome ask(ImageOps& ops);
    Outcome reproject(ImageOps& ops);

    std::vector<Subject> subjects_;
    EyePair pair_;
    ImageRef bare_colors_;
    ImagePool samples_;
    Step next_ = Step::measure;
};

}  // namespace stereoshim::mono
