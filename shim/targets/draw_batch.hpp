#pragma once

#include <vector>

#include "shim/images/image_pool.hpp"
#include "shim/targets/eye_target.hpp"

namespace stereoshim {

/// A long run of draws to a framebuffer object of the program's, on a software driver. Such a
/// driver finishes all drawing at each change of framebuffer, which then costs more than the draws.
/// So both eyes move to a double atlas for the length of the run, as they lie in a stand-in.
///
/// Depths in the right eye round differently there, and programs draw a thing twice and expect the
/// same depths. So a picture is batched from its clear or not at all, as the last one suggests.
class DrawBatch {
public:
    struct Part {
        GLenum point = GL_NONE;
        TwinRef twin;
        ImageRef both_eyes{};
    };

    [[nodiscard]] bool is_open() const { return !parts_.empty(); }
    /// For a clear of colour, which begins a picture.
    void note_clear(Size size);
    /// Counts a draw. True if it belongs in the batch.
    bool takes_draw(Size size);
    [[nodiscard]] bool is_wanted(Size size) const {
        return is_wanted_ && size == size_ && !is_ruled_out_;
    }
    /// For good, once the program has drawn a part of its scene that a batch cannot take.
    void rule_out() { is_ruled_out_ = true; }

    /// Stays closed if the driver has no images of that width.
    void open(ImageOps& ops, std::vector<Part> parts, std::vector<GLenum> buffers,
              Coverage coverage);
    /// Binds it for one draw.
    EyeAtlas enter(gl::BorrowedState& state, const ObjectNames& objects,
                   GLuint programs_framebuffer);
    /// Moves each eye back to its own images.
    void close(Context& context);

    [[nodiscard]] GLuint framebuffer() const { return framebuffer_; }
    void delete_framebuffer();
    void free_images() { pool_.clear(); }

private:
    std::vector<Part> parts_;
    std::vector<GLenum> buffers_;
    EyeAtlas atlas_;
    ImagePool pool_;
    GLuint framebuffer_ = 0;
    std::uint64_t attached_at_ = 0;  ///< The count of our objects' renamings.

    Size size_;              ///< Of the target whose draws are counted.
    std::size_t draws_ = 0;  ///< These two are of its present picture.
    std::size_t runs_ = 0;
    int smaller_clears_ = 0;
    bool is_in_run_ = false;
    bool is_wanted_ = false;
    bool is_ruled_out_ = false;
};

}  // namespace stereoshim
