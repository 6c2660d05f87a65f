#pragma once

#include "shim/images/gl_composer.hpp"
#include "shim/present/canvas.hpp"

namespace stereoshim {

/// Composes with the GL composer, from textures that it fills with the pair's pixels.
class GlCanvas : public Canvas {
public:
    GlCanvas(Surface& surface, std::unique_ptr<GlOutput> output);
    GlCanvas(const GlCanvas&) = delete;
    GlCanvas& operator=(const GlCanvas&) = delete;
    ~GlCanvas() override { keep_time(false); }  // The refresh source may use the output.

    [[nodiscard]] ComposerChoice composer() const override { return ComposerChoice::gl; }
    [[nodiscard]] int lead() const override { return output_->waits_for_refresh() ? 1 : 0; }
    bool preload(const PairPixels& pixels, Instant until) override;
    [[nodiscard]] bool has_preloaded(const PairPixels& pixels) const override;

private:
    /// A pair's textures, which are filled from the left eye's bottom row to the right eye's top.
    struct Textures {
        std::uint64_t serial = 0;
        EyePair pair;
        int filled_rows = 0;
    };

    GlOutput* gl_output() override { return output_.get(); }
    void show(const PairPixels& pixels, const Plan& plan,
              std::optional<int> swap_interval) override;
    void prepare_slot(const PairPixels& pixels, const Layout& layout, int slot) override;
    void submit_prepared(Field field) override;

    ImageOps enter();
    const EyePair& textures_of(const PairPixels& pixels);
    [[nodiscard]] GlComposer::Buffer buffer() const;

    std::unique_ptr<GlOutput> output_;
    gl::Capabilities capabilities_;
    std::shared_ptr<ShareGroup> group_ = std::make_shared<ShareGroup>();
    GlComposer composer_{group_};
    Textures shown_;
    Textures coming_;
    Stored back_buffer_;
};

}  // namespace stereoshim
