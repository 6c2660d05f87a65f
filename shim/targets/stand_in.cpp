#include "shim/targets/stand_in.hpp"

#include <algorithm>
#include <utility>

#include "shim/host/advice.hpp"
#include "shim/targets/destination_alpha.hpp"

namespace stereoshim {

DrawAttachments StandIn::for_drawing(ImageOps& ops, const std::vector<BufferSet>& outputs,
                                     Coverage coverage) {
    const std::lock_guard lock(mutex_);
    update_storage(ops);
    DrawAttachments target{{}, store_.depth_stencil(ops), ++revision_};
    if (target.depth_stencil) target.depth_stencil->resolved = nullptr;
    for (const BufferSet buffers : outputs) {
        target.colors.push_back(store_.for_writing(ops, buffers, coverage));
        if (buffers & front_buffers) front_is_unshown_ = true;
        if (!(buffers & front_buffers) != !(buffers & back_buffers))
            front_was_drawn_last_ = buffers & front_buffers;
        if (favours_one_eye(buffers)) drawn_apart_ = true;
    }
    return target;
}

ReadAttachments StandIn::for_reading(ImageOps& ops, Buffer buffer, Reading reading) {
    const std::lock_guard lock(mutex_);
    update_storage(ops);
    if (store_.stop_padding(ops)) ++revision_;
    ReadAttachments source{store_.for_reading(ops, buffer), store_.depth_stencil(ops), revision_};
    if (reading == Reading::samples || !format_.samples) return source;

    // The new revision sends the next drawing through for_drawing(), which outdates these copies.
    const ImageRef depth_stencil =
        reading == Reading::resolved_all ? source.depth_stencil : nullptr;
    return {store_.resolved(ops, source.color), store_.resolved(ops, depth_stencil), ++revision_};
}

ImageRef StandIn::spare(ImageOps& ops, const ImageFormat& format) {
    const std::lock_guard lock(mutex_);
    update_storage(ops);
    return store_.spare(ops, format);
}

ImageRef StandIn::depth_stencil(ImageOps& ops) {
    const std::lock_guard lock(mutex_);
    update_storage(ops);
    return store_.depth_stencil(ops);
}

Size StandIn::size(ImageOps& ops) {
    const std::lock_guard lock(mutex_);
    update_storage(ops);
    return store_.atlas().window;
}

EyeAtlas StandIn::atlas() const {
    const std::lock_guard lock(mutex_);
    return {store_.atlas().window, given_up_ ? 0 : store_.atlas().right_origin};
}

void StandIn::accumulate(ImageOps& ops, const std::function<void(Accumulation&)>& work) {
    const std::lock_guard lock(mutex_);
    update_storage(ops);
    accumulation_.fit(store_.atlas().image());
    work(accumulation_);
}

void StandIn::note_viewport(const Rect& viewport) {
    const std::lock_guard lock(mutex_);
    if (drawable_->may_have_been_resized(viewport)) recheck_size();
}

void StandIn::drop_right_eye() {
    const std::lock_guard lock(mutex_);
    holds_right_eye_ = false;
    recheck_size();
}

void StandIn::recheck_size() {
    const std::lock_guard lock(mutex_);
    size_is_known_ = false;
    ++revision_;
}

Size StandIn::drawable_size() const {
    const std::lock_guard lock(mutex_);
    return drawable_size_;
}

void StandIn::copy_back_to_front(ImageOps& ops, const std::optional<Rect>& area) {
    const std::lock_guard lock(mutex_);
    if (!format_.double_buffered) return;
    area ? store_.copy_back_to_front(ops, *area) : store_.copy_back_to_front();
}

void StandIn::publish(ImageOps& ops, EyePair& pair, Image::Publication publication) {
    const std::lock_guard lock(mutex_);
    for (Image* image : {&pair.left->storage(), &pair.right->storage()})
        image->publication = std::max(image->publication, publication);
    pair.drawn = ops.fence();
    front_is_unshown_ = false;
    recheck_size();  // The program may now sleep through a resize.
    home_->objects().collect_garbage();
}

EyePair StandIn::front_pair(ImageOps& ops) {
    const std::lock_guard lock(mutex_);
    EyePair pair;
    pair.left = store_.resolved(ops, store_.for_reading(ops, front_left));
    pair.right =
        format_.stereo ? store_.resolved(ops, store_.for_reading(ops, front_right)) : pair.left;
    pair.drawn_apart = std::exchange(drawn_apart_, false) && format_.stereo;
    return pair;
}

void StandIn::note_use(GLenum target, const gl::Capabilities& capabilities) {
    const std::lock_guard lock(mutex_);
    if (used_) return;
    // Mesa's windows can encode sRGB even where their config does not say so. On Windows it is
    // the other way round: drivers answer GL_LINEAR, and encode as the config says.
    gl::BorrowedState state;
    state.bind_framebuffer(target, 0);
    GLint encoding = GL_LINEAR;
    const GLenum buffer = format_.double_buffered ? GL_BACK_LEFT : GL_FRONT_LEFT;
    gl::GetFramebufferAttachmentParameteriv(target, capabilities.is_es ? GL_BACK : buffer,
                                            GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING, &encoding);
    PixelFormat stored = format_;
    stored.srgb |= encoding == GL_SRGB;
    store_ = BufferStore(stored, capabilities.flipped_framebuffers, capabilities.software);
    used_ = true;
}

void StandIn::note_release(ImageOps& ops) {
    const std::lock_guard lock(mutex_);
    if (home_ == ops.group()) released_ = ops.fence();
}

std::shared_ptr<ShareGroup> StandIn::home() const {
    const std::lock_guard lock(mutex_);
    return home_;
}

void StandIn::save_images_from(const ShareGroup& group) noexcept try {
    const std::lock_guard lock(mutex_);
    if (home_.get() == &group) move_to_memory();
} catch (const std::exception& error) {
    give_up(error);
}

void StandIn::give_up(const std::exception& error) {
    const std::string reason = dynamic_cast<const std::bad_alloc*>(&error)
                                   ? "there is not enough memory for two"
                                   : error.what();
    if (!given_up_.exchange(true))
        advice::note_flat_picture("showing only the left eye, because " + reason);
    ++revision_;
}

void StandIn::free_storage() {
    const std::lock_guard lock(mutex_);
    store_ = BufferStore();
    accumulation_ = Accumulation();
}

void StandIn::update_storage(ImageOps& ops) {
    if (home_ != ops.group()) {
        if (home_) move_to_memory();
        home_ = ops.group();
        home_->ensure_hidden_context();
        home_->add_owner(weak_from_this());
        store_.restore_from_memory(ops);
        ++revision_;
    }
    if (released_) std::exchange(released_, nullptr)->wait();
    // OpenGL ES resolves samples only to the very same format.
    if ((DestinationAlpha::may_be_used() || ops.capabilities().is_es) && store_.stop_padding(ops))
        ++revision_;
    if (std::exchange(size_is_known_, true)) return;

    const Size size = drawable_size_ = drawable_->size().value_or(drawable_size_);
    const int limit = ops.capabilities().max_size;
    const Size window{std::clamp(size.width, 1, limit), std::clamp(size.height, 1, limit)};

    store_.resize(ops, holds_right_eye_ ? EyeAtlas::doubled(window, limit) : EyeAtlas{window});
    ++revision_;
}

void StandIn::move_to_memory() {
    if (drawable_->size()) {
        work_in(home_, [&](ImageOps& ops) {
            if (released_) released_->wait();
            store_.move_to_memory(ops);
            home_->objects().collect_garbage();
        });
    }
    store_.discard();
    released_ = nullptr;
    home_ = nullptr;
    ++revision_;
}

}  // namespace stereoshim
