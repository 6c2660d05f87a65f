#include "shim/targets/draw_batch.hpp"

#include <algorithm>
#include <utility>

namespace stereoshim {
namespace {

/// So many changes of framebuffer cost as much as the copies.
std::size_t draws_to_break_even(Size size) {
    constexpr std::size_t pixels_per_draw = 32768;
    return 8 + size.area() / pixels_per_draw;
}

}  // namespace

void DrawBatch::note_clear(Size size) {
    // A smaller target may be a texture of the scene's, or the view after a resize.
    constexpr int most_textures = 16;
    if (size.area() < size_.area() && ++smaller_clears_ <= most_textures) return;
    smaller_clears_ = 0;
    is_wanted_ = size == size_ && draws_ > runs_ * draws_to_break_even(size);
    size_ = size;
    draws_ = runs_ = 0;
}

bool DrawBatch::takes_draw(Size size) {
    if (size != size_) return false;
    ++draws_;
    runs_ += !std::exchange(is_in_run_, true);
    return is_wanted(size);
}

void DrawBatch::open(ImageOps& ops, std::vector<Part> parts, std::vector<GLenum> buffers,
                     Coverage coverage) {
    const Size size = size_;
    atlas_ = EyeAtlas::doubled(size, ops.capabilities().max_size);
    if (!atlas_.is_double()) return;
    for (auto part = parts.begin(); part != parts.end(); ++part) {
        // One image may hold both depth and stencil.
        if (const auto first = std::ranges::find(parts, part->twin, &Part::twin); first != part) {
            part->both_eyes = first->both_eyes;
            continue;
        }
        part->both_eyes = pool_.lease(ops, atlas_.image(), part->twin->left->format());
        if (coverage == Coverage::total) continue;
        ops.copy(*part->twin->left, *part->both_eyes, whole(size));
        ops.copy(*part->twin->right, whole(size), *part->both_eyes,
                 whole(size).moved(atlas_.right_origin, 0));
    }
    parts_ = std::move(parts);
    buffers_ = std::move(buffers);
}

EyeAtlas DrawBatch::enter(gl::BorrowedState& state, const ObjectNames& objects,
                          GLuint programs_framebuffer) {
    if (std::exchange(attached_at_, objects.renamings()) != objects.renamings())
        delete_framebuffer();
    const bool is_new = framebuffer_ == 0;
    if (is_new) gl::GenFramebuffers(1, &framebuffer_);
    state.bind_framebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_, programs_framebuffer);
    if (is_new) {
        for (const Part& part : parts_) part.both_eyes->attach(GL_DRAW_FRAMEBUFFER, part.point);
        gl::DrawBuffers(static_cast<GLsizei>(buffers_.size()), buffers_.data());
    }
    return atlas_;
}

void DrawBatch::close(Context& context) {
    is_in_run_ = false;
    if (!is_open()) return;
    const Size size = atlas_.window;
    delete_framebuffer();
    context.work([&, parts = std::exchange(parts_, {})](ImageOps& ops) {
        for (const Part& part : parts) {
            if (&*std::ranges::find(parts, part.twin, &Part::twin) != &part) continue;
            ops.copy(*part.both_eyes, *part.twin->left, whole(size));
            ops.copy(*part.both_eyes, whole(size).moved(atlas_.right_origin, 0), *part.twin->right,
                     whole(size));
        }
    });
}

void DrawBatch::delete_framebuffer() {
    if (framebuffer_) gl::DeleteFramebuffers(1, &framebuffer_);
    framebuffer_ = 0;
}

}  // namespace stereoshim
