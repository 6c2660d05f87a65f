#include "shim/targets/program_framebuffer.hpp"

#include <algorithm>
#include <bit>
#include <string>
#include <utility>

#include "shim/host/log.hpp"
#include "shim/images/programs_image.hpp"

namespace stereoshim {

void work_on_twins(Context& context, const ImageTask& task) try {
    context.work(task);
} catch (const std::exception& error) {
    context.group()->twins().clear();
    const bool lacks_memory = dynamic_cast<const std::bad_alloc*>(&error);
    log_once(std::string("showing the program's picture flat, because ") +
             (lacks_memory ? "there is not enough memory for two" : error.what()));
}

void ProgramFramebuffer::follow(Attachments attachments) {
    end_batch();
    attachments_ = std::move(attachments);
    described_at_.reset();
    release();
    slots_.clear();
    shape_ = {};
    outputs_.clear();
    for (const GLenum buffer : attachments_.buffers) {
        const bool is_attached =
            std::ranges::count(attachments_.images, buffer, &Attachment::point) > 0;
        outputs_.push_back(is_attached ? only(outputs_.size()) : 0);
    }
}

void ProgramFramebuffer::refresh() {
    if (const std::uint64_t revision = table().revision();
        std::exchange(described_at_, revision) == revision)
        return;
    end_batch();
    release();
    slots_.clear();
    work_on_twins(context_, [&](ImageOps& ops) {
        for (const Attachment& attachment : attachments_.images) {
            const auto [kind, name] = attachment.object;
            Slot& slot = slots_.emplace_back(Slot{attachment, nullptr, nullptr});
            if (!attachment.is_first_level) continue;
            slot.twin = table().find(attachment.object);
            slot.image = slot.twin
                             ? slot.twin->left
                             : borrow_image(ops,
                                            kind == ObjectKind::texture ? table().target_of(name)
                                                                        : GL_RENDERBUFFER,
                                            name);
        }
    });
    describe_images();
}

void ProgramFramebuffer::describe_images() {
    can_have_twins_ = !slots_.empty() && std::ranges::count(slots_, nullptr, &Slot::image) == 0;
    format_ = {};
    size_ = can_have_twins_ ? slots_.front().image->size() : Size{1, 1};
    for (const Slot& slot : slots_) {
        if (!slot.image) continue;
        size_ = intersection(whole(size_), whole(slot.image->size())).size();
        format_.samples = slot.image->format().samples;
        if (slot.attachment.point == GL_DEPTH_ATTACHMENT)
            format_.depth = depth_bits_of(slot.image->format());
    }
}

void ProgramFramebuffer::release() {
    if (right_framebuffer_) gl::DeleteFramebuffers(1, &right_framebuffer_);
    right_framebuffer_ = 0;
}

void ProgramFramebuffer::vacate(GLuint framebuffer) {
    if (framebuffer == right_framebuffer_) release();
    if (framebuffer == batch_.framebuffer()) batch_.delete_framebuffer();
}

void ProgramFramebuffer::end_batch() {
    if (!is_drawing_in_batch_) batch_.close(context_);
}

void ProgramFramebuffer::forget() {
    follow({});
    batch_.free_images();
}

bool ProgramFramebuffer::begin_picture(GLbitfield replaced, const Command& clear) {
    end_batch();
    batch_.note_clear(size_);
    const auto is_replaced = [&](const Slot& slot) {
        const bool has_stencil = has_packed_stencil(slot.image->format());
        return (replaced & slot.attachment.buffer_bit()) &&
               (!has_stencil ||
                ((replaced & GL_STENCIL_BUFFER_BIT) && image_at(GL_STENCIL_ATTACHMENT)));
    };
    if (!batch_.is_wanted(size_) || !is_split() || !std::ranges::all_of(slots_, is_replaced))
        return false;
    open_batch(Coverage::total);
    if (!batch_.is_open()) return false;
    gl::BorrowedState state;
    batch_.enter(state, context_.group()->objects(), attachments_.framebuffer);
    clear();
    return true;
}

void ProgramFramebuffer::open_batch(Coverage coverage) {
    const gl::Capabilities& capabilities = context_.capabilities();
    if (!capabilities.software || (capabilities.is_es && format_.samples) ||
        context_.observed.splits_primitives)
        return batch_.rule_out();
    std::vector<DrawBatch::Part> parts(slots_.size());
    std::ranges::transform(slots_, parts.begin(), [](const Slot& slot) {
        return DrawBatch::Part{slot.attachment.point, slot.twin};
    });
    try {
        context_.work([&](ImageOps& ops) {
            batch_.open(ops, std::move(parts), attached_buffers(), coverage);
        });
    } catch (const std::exception&) {
        batch_.free_images();  // The drawing is slower without it, and no more.
        batch_.rule_out();
    }
}

EyeAtlas ProgramFramebuffer::batch(gl::BorrowedState& state) {
    if (!batch_.takes_draw(size_)) {
        if (batch_.is_open()) end_batch();
    } else if (!batch_.is_open()) {
        open_batch(Coverage::partial);
    }
    is_drawing_in_batch_ = true;
    state.at_end([this] { is_drawing_in_batch_ = false; });
    return batch_.is_open()
               ? batch_.enter(state, context_.group()->objects(), attachments_.framebuffer)
               : atlas();
}

bool ProgramFramebuffer::has_attached(ObjectName object) const {
    return std::ranges::count(attachments_.images, object, &Attachment::object) > 0;
}

std::vector<TwinRef> ProgramFramebuffer::twins(GLbitfield buffers) const {
    std::vector<TwinRef> twins;
    for (const Slot& slot : slots_) {
        if (slot.twin && (slot.attachment.buffer_bit() & buffers)) twins.push_back(slot.twin);
    }
    return twins;
}

void ProgramFramebuffer::remove_twins(GLbitfield buffers) {
    for (const TwinRef& twin : twins(buffers)) table().remove(twin->left->object());
    refresh();
}

bool ProgramFramebuffer::can_reproject() const {
    const gl::Capabilities& capabilities = context_.capabilities();
    const auto is_plain = [](const Slot& slot) {
        return !slot.image->format().is_color() || has_byte_colors(slot.image->format());
    };
    return can_have_twins_ && format_.depth && can_read_depths() &&
           !(capabilities.is_es && format_.samples) && std::ranges::all_of(slots_, is_plain);
}

bool ProgramFramebuffer::has_right_eye() const {
    return std::ranges::any_of(slots_, [](const Slot& slot) { return slot.twin != nullptr; });
}

bool ProgramFramebuffer::is_split() const {
    return can_have_twins_ && std::ranges::count(slots_, nullptr, &Slot::twin) == 0;
}

bool ProgramFramebuffer::split_eyes(Size shape) {
    const auto is_allowed = [this](const Slot& slot) {
        return slot.twin || table().allows(*slot.image);
    };
    if (can_have_twins_ && !is_split() && std::ranges::all_of(slots_, is_allowed)) {
        work([&](ImageOps& ops) {
            for (const Slot& slot : slots_) {
                if (!table().find_or_add(ops, slot.image)) break;
            }
        });
        shape_ = {};
    }
    if (is_split() && !right_framebuffer_ && !right_eye_is_complete()) {
        for (const Slot& slot : slots_) table().keep_single(slot.attachment.object);
        refresh();
    }
    if (!is_split()) {
        if (has_right_eye()) remove_twins(all_buffers);  // They would miss the next command.
        return false;
    }
    if (shape.area() > shape_.area()) {
        shape_ = shape;
        for (const Slot& slot : slots_) slot.twin->shape = shape;
    }
    return true;
}

void ProgramFramebuffer::enter_right_eye(gl::BorrowedState& state) {
    end_batch();
    if (!batch_.is_open())
        bind_right_framebuffer(
            state, is_drawing_in_batch_ ? std::optional(attachments_.framebuffer) : std::nullopt);
}

/// It is not where the driver makes up samples, or where a name has come to mean another image.
bool ProgramFramebuffer::right_eye_is_complete() {
    gl::BorrowedState state;
    bind_right_framebuffer(state, std::nullopt);
    return gl::CheckFramebufferStatus(binding_) == GL_FRAMEBUFFER_COMPLETE;
}

void ProgramFramebuffer::bind_right_framebuffer(gl::BorrowedState& state,
                                                std::optional<GLuint> bound) {
    const std::uint64_t renamings = context_.group()->objects().renamings();
    if (std::exchange(attached_at_, renamings) != renamings) release();
    const bool is_new = right_framebuffer_ == 0;
    if (is_new) gl::GenFramebuffers(1, &right_framebuffer_);
    state.bind_framebuffer(binding_, right_framebuffer_, bound);
    if (is_new) attach_right_eyes();
}

std::vector<GLenum> ProgramFramebuffer::attached_buffers() const {
    std::vector<GLenum> buffers = attachments_.buffers;
    for (GLenum& buffer : buffers) {
        if (!image_at(buffer)) buffer = GL_NONE;
    }
    return buffers;
}

void ProgramFramebuffer::attach_right_eyes() {
    for (const Slot& slot : slots_) {
        if (slot.image)
            (slot.twin ? slot.twin->right : slot.image)->attach(binding_, slot.attachment.point);
    }
    const std::vector<GLenum> buffers = attached_buffers();
    context_.work([&](ImageOps& /*ops*/) {
        binding_ == GL_READ_FRAMEBUFFER
            ? gl::ReadBuffer(buffers.front())
            : gl::DrawBuffers(static_cast<GLsizei>(buffers.size()), buffers.data());
    });
}

void ProgramFramebuffer::work(const ImageTask& task) {
    work_on_twins(context_, task);
    refresh();
}

DrawAttachments ProgramFramebuffer::for_drawing(ImageOps& ops,
                                                const std::vector<BufferSet>& outputs,
                                                Coverage /*coverage*/) {
    DrawAttachments images{{}, depth_stencil(ops)};
    for (const BufferSet output : outputs) {
        images.colors.emplace_back();
        if (output)
            images.colors.back().push_back(
                image_at(attachments_.buffers.at(std::countr_zero(output))));
    }
    return images;
}

ReadAttachments ProgramFramebuffer::for_reading(ImageOps& ops, Buffer buffer, Reading /*reading*/) {
    return {image_at(attachments_.buffers.at(buffer)), depth_stencil(ops)};
}

ImageRef ProgramFramebuffer::depth_stencil(ImageOps& /*ops*/) {
    end_batch();
    return image_at(GL_DEPTH_ATTACHMENT);
}

ImageRef ProgramFramebuffer::right_eye_of(const ImageRef& image) const {
    const auto slot = std::ranges::find(slots_, image, &Slot::image);
    return slot != slots_.end() && slot->twin ? slot->twin->right : nullptr;
}

ImageRef ProgramFramebuffer::image_at(GLenum point) const {
    const auto slot =
        std::ranges::find(slots_, point, [](const Slot& each) { return each.attachment.point; });
    return slot == slots_.end() ? nullptr : slot->image;
}

}  // namespace stereoshim
