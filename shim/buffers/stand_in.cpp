#include "shim/buffers/stand_in.hpp"

#include <algorithm>
#include <utility>

#include "shim/buffers/context.hpp"
#include "shim/host/log.hpp"

namespace stereoshim {

StandIn::StandIn(const PixelFormat& format, std::shared_ptr<Drawable> drawable)
    : format_(format), drawable_(std::move(drawable)), eye_source_(make_eye_source(*this)) {}

EyeTarget StandIn::target(Workbench& bench, const std::vector<BufferSet>& outputs,
                          Coverage coverage) {
    const std::lock_guard lock(mutex_);
    settle(bench);
    EyeTarget target{{}, store_.depth_stencil(bench), ++revision_};
    if (target.depth_stencil) target.depth_stencil->resolved = nullptr;
    for (const BufferSet buffers : outputs) {
        target.colors.push_back(store_.for_writing(bench, buffers, coverage));
        if (buffers & front_buffers) front_is_unshown_ = true;
        if (favours_one_eye(buffers)) drawn_apart_ = true;
    }
    return target;
}

ReadSource StandIn::source(Workbench& bench, Buffer buffer, Reading reading) {
    const std::lock_guard lock(mutex_);
    settle(bench);
    ReadSource source{store_.for_reading(bench, buffer), store_.depth_stencil(bench), revision_};
    if (reading == Reading::samples || !format_.samples) return source;

    // The new revision sends the next drawing through target(), which outdates these copies.
    const ImageRef depth_stencil =
        reading == Reading::resolved_all ? source.depth_stencil : nullptr;
    return {store_.resolved(bench, source.color), store_.resolved(bench, depth_stencil),
            ++revision_};
}

ImageRef StandIn::spare(Workbench& bench, const ImageFormat& format) {
    const std::lock_guard lock(mutex_);
    settle(bench);
    return store_.spare(bench, format);
}

ImageRef StandIn::depth_stencil(Workbench& bench) {
    const std::lock_guard lock(mutex_);
    settle(bench);
    return store_.depth_stencil(bench);
}

Size StandIn::size(Workbench& bench) {
    const std::lock_guard lock(mutex_);
    settle(bench);
    return store_.spread().window;
}

Spread StandIn::spread() const {
    const std::lock_guard lock(mutex_);
    return {store_.spread().window, given_up_ ? 0 : store_.spread().right_origin};
}

void StandIn::accumulate(Workbench& bench, const std::function<void(Accumulation&)>& work) {
    const std::lock_guard lock(mutex_);
    settle(bench);
    accumulation_.fit(store_.spread().image());
    work(accumulation_);
}

void StandIn::suspect_resize(std::optional<Size> reach) {
    const std::lock_guard lock(mutex_);
    const Size size = store_.spread().window;
    if (reach && reach->width <= size.width && reach->height <= size.height) return;
    size_is_known_ = false;
    ++revision_;
}

EyePair StandIn::swap(Workbench& bench) {
    ++swaps_;
    return complete(bench, [&] {
        if (format_.double_buffered) store_.copy_back_to_front();
    });
}

EyePair StandIn::copy_to_front(Workbench& bench, const Rect& area) {
    return complete(bench, [&] {
        if (format_.double_buffered) store_.copy_back_to_front(bench, area);
    });
}

EyePair StandIn::flush(Workbench& bench) {
    return complete(bench, [] {});
}

EyePair StandIn::complete(Workbench& bench, const std::function<void()>& change_front) {
    const std::lock_guard lock(mutex_);
    size_is_known_ = false;
    settle(bench);
    const auto show_front = [&] {
        change_front();
        return front_pair(bench);
    };
    EyePair pair = eye_source_ ? eye_source_->complete(bench, show_front) : show_front();
    pair.drawn = bench.fence();
    front_is_unshown_ = false;
    size_is_known_ = false;  // The program may now sleep through a resize.
    ++revision_;
    home_->objects().collect_garbage();
    return pair;
}

EyePair StandIn::front_pair(Workbench& bench) {
    EyePair pair;
    pair.left = store_.resolved(bench, store_.for_reading(bench, front_left));
    pair.right =
        format_.stereo ? store_.resolved(bench, store_.for_reading(bench, front_right)) : pair.left;
    pair.drawn_apart = std::exchange(drawn_apart_, false) && format_.stereo;
    return pair;
}

void StandIn::note_use(GLenum target, const gl::Capabilities& capabilities) {
    const std::lock_guard lock(mutex_);
    if (used_) return;
    // Mesa's windows can encode sRGB even where their config does not say so.
    gl::BorrowedState state;
    state.bind_framebuffer(target, 0);
    GLint encoding = GL_LINEAR;
    gl::GetFramebufferAttachmentParameteriv(target,
                                            format_.double_buffered ? GL_BACK_LEFT : GL_FRONT_LEFT,
                                            GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING, &encoding);
    PixelFormat stored = format_;
    stored.srgb = encoding == GL_SRGB;
    store_ = BufferStore(stored, capabilities.flipped_framebuffers);
    used_ = true;
}

void StandIn::note_release(Workbench& bench) {
    const std::lock_guard lock(mutex_);
    if (home_ == bench.group()) released_ = bench.fence();
}

std::shared_ptr<ShareGroup> StandIn::home() const {
    const std::lock_guard lock(mutex_);
    return home_;
}

void StandIn::move_out_of(const ShareGroup& group) {
    const std::lock_guard lock(mutex_);
    if (home_.get() == &group) park();
}

void StandIn::give_up(const std::string& reason) {
    if (!given_up_.exchange(true)) log_once("showing only the left eye, because " + reason);
    ++revision_;
}

/// Brings the contents into the bench's share group, at the drawable's present size.
void StandIn::settle(Workbench& bench) {
    if (home_ != bench.group()) {
        if (home_) park();
        home_ = bench.group();
        home_->ensure_anchor();
        home_->add_tenant(weak_from_this());
        store_.unpark(bench);
        ++revision_;
    }
    if (released_) std::exchange(released_, nullptr)->wait();
    if (std::exchange(size_is_known_, true)) return;

    const Size size = drawable_->size().value_or(store_.spread().window);
    const int limit = bench.capabilities().max_size;
    const Size window{std::clamp(size.width, 1, limit), std::clamp(size.height, 1, limit)};
    const bool doubled = eye_source_ && eye_source_->draws_right_eye();
    store_.resize(bench, doubled ? Spread::doubled(window, limit) : Spread{window});
    ++revision_;
}

void StandIn::park() {
    if (drawable_->size()) {
        work_in(home_, [&](Workbench& bench) {
            if (released_) released_->wait();
            store_.park(bench);
            home_->objects().collect_garbage();
        });
    }
    store_.discard();
    released_ = nullptr;
    home_ = nullptr;
    ++revision_;
}

}  // namespace stereoshim
