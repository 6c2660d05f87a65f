#include "shim/targets/default_framebuffer.hpp"

#include <algorithm>
#include <utility>

namespace stereoshim {

void DefaultFramebuffer::Port::substitute(GLuint framebuffer) {
    if (std::exchange(substitute_, framebuffer) != framebuffer)
        gl::BindFramebuffer(target_, framebuffer);
}

void DefaultFramebuffer::Port::step_aside() {
    if (std::exchange(substitute_, 0)) gl::BindFramebuffer(target_, program_binding_);
}

void DefaultFramebuffer::Port::attach(const std::vector<ImageRef>& colors,
                                      const ImageRef& depth_stencil) {
    const bool is_new = framebuffer_ == 0;
    if (is_new) gl::GenFramebuffers(1, &framebuffer_);
    substitute(framebuffer_);
    if (is_new) (colors.empty() ? depth_stencil : colors.front())->orient(target_);
    for (std::size_t index = 0; index < std::max(colors.size(), color_count_); ++index) {
        const auto attachment = static_cast<GLenum>(GL_COLOR_ATTACHMENT0 + index);
        if (index < colors.size()) {
            colors[index]->attach(target_, attachment);
        } else {
            gl::FramebufferRenderbuffer(target_, attachment, GL_RENDERBUFFER, 0);
        }
    }
    color_count_ = colors.size();
    if (depth_stencil) {
        depth_stencil->attach(target_, depth_stencil->format().attachment);
    } else {
        gl::FramebufferRenderbuffer(target_, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, 0);
    }
}

void DefaultFramebuffer::enter(std::shared_ptr<StandIn> draw, std::shared_ptr<StandIn> read) {
    draw_.stand_in_ = std::move(draw);
    read_.stand_in_ = std::move(read);
    if (!is_in_use()) return;
    note_bindings_changed();
    if (std::exchange(has_selections_, true)) return;

    const PixelFormat& format = (draw_.stand_in_ ? draw_ : read_).stand_in_->format();
    const GLenum initial = format.double_buffered ? GL_BACK : GL_FRONT;
    draw_selection_ = select_draw_buffer(initial, format).value();
    read_selection_ = select_read_buffer(initial, format).value();
}

void DefaultFramebuffer::leave() {
    for (Port* port : {&draw_, &read_}) {
        release(*port);
        port->stand_in_ = nullptr;
    }
}

void DefaultFramebuffer::note_bindings_changed() {
    for (Port* port : {&draw_, &read_}) {
        const GLuint binding = gl::integer(port->binding_);
        const bool is_ours = binding == draw_.framebuffer_ || binding == read_.framebuffer_;
        port->substitute_ = is_ours ? binding : 0;
        port->program_binding_ = is_ours ? 0 : binding;
    }
}

void DefaultFramebuffer::step_aside() {
    draw_.step_aside();
    read_.step_aside();
}

void DefaultFramebuffer::cover_window() {
    for (Port* port : {&draw_, &read_}) {
        if (!port->substitute_ && port->is_active() && !port->stand_in_->has_given_up())
            port->substitute(port->framebuffer_ ? port->framebuffer_ : draw_.framebuffer_);
    }
}

void DefaultFramebuffer::release(Port& port) {
    port.step_aside();
    if (read_.substitute_ == port.framebuffer_) read_.step_aside();
    if (port.framebuffer_) gl::DeleteFramebuffers(1, &port.framebuffer_);
    port.framebuffer_ = 0;
    port.color_count_ = 0;
    port.attached_at_.reset();
}

void DefaultFramebuffer::vacate(GLuint framebuffer) {
    for (Port* port : {&draw_, &read_}) {
        if (port->framebuffer_ == framebuffer) release(*port);
    }
}

void DefaultFramebuffer::select(DrawSelection selection) {
    if (selection.outputs != draw_selection_.outputs) draw_.attached_at_.reset();
    draw_selection_ = std::move(selection);
}

void DefaultFramebuffer::select(const ReadSelection& selection) {
    if (selection.buffer != read_selection_.buffer) read_.attached_at_.reset();
    read_selection_ = selection;
}

void DefaultFramebuffer::push_selections(GLbitfield mask) {
    step_aside();
    Pushed pushed{gl::integer(GL_ATTRIB_STACK_DEPTH) + 1, {}, {}};
    if (pushed.stack_depth > gl::integer(GL_MAX_ATTRIB_STACK_DEPTH)) return;
    if ((mask & GL_COLOR_BUFFER_BIT) && draw_.is_active()) pushed.draw = draw_selection_;
    if ((mask & GL_PIXEL_MODE_BIT) && read_.is_active()) pushed.read = read_selection_;
    pushed_.push_back(std::move(pushed));
}

void DefaultFramebuffer::pop_selections() {
    if (pushed_.empty()) return;
    const GLint depth = gl::integer(GL_ATTRIB_STACK_DEPTH);
    for (; !pushed_.empty() && pushed_.back().stack_depth >= depth; pushed_.pop_back()) {
        const Pushed& pushed = pushed_.back();
        if (pushed.stack_depth > depth) continue;  // It was popped where we could not see.
        step_aside();
        if (pushed.draw && draw_.is_active()) select(*pushed.draw);
        if (pushed.read && read_.is_active()) select(*pushed.read);
    }
}

bool DefaultFramebuffer::resume(Port& port) {
    if (port.attached_at_ != stamp(port.stand_in_->revision())) return false;
    if (port.is_active()) port.substitute(port.framebuffer_);
    cover_window();
    return true;
}

bool DefaultFramebuffer::work_on(const Port& port, const ImageTask& task) try {
    context_.work([&](ImageOps& ops) {
        cover_window();
        task(ops);
    });
    return true;
} catch (const std::exception& error) {
    port.stand_in_->give_up(error);
    return false;
}

void DefaultFramebuffer::prepare_to_draw(Coverage coverage) {
    if (coverage == Coverage::partial && resume(draw_)) return;
    const auto attach = [&](ImageOps& ops) { attach_for_drawing(ops, coverage); };
    // After a failure, the second try selects the left eye in the driver's window.
    if (!work_on(draw_, attach) && !work_on(draw_, attach)) step_aside();
}

void DefaultFramebuffer::prepare_to_read(Reading reading) {
    if (reading == reading_ && resume(read_)) return;
    if (!work_on(read_, [&](ImageOps& ops) { attach_for_reading(ops, reading); })) step_aside();
}

void DefaultFramebuffer::prepare_to_read_copy(const Rect& area, bool of_color) {
    if (read_.stand_in_->has_given_up()) return prepare_to_read(Reading::samples);
    if (!work_on(read_, [&](ImageOps& ops) { attach_copy(ops, area, of_color); })) step_aside();
}

void DefaultFramebuffer::attach_for_drawing(ImageOps& ops, Coverage coverage) {
    StandIn& stand_in = *draw_.stand_in_;
    if (stand_in.has_given_up()) {
        stand_in.free_storage();
        ops.group()->objects().collect_garbage();
        gl::Finish();  // The memory must be free before the window is bound.
        release(read_);
        release(draw_);
        fans_out_ = false;
        const GLenum name = draw_selection_.names.empty() ? GL_NONE : draw_selection_.names.front();
        if (draw_.is_active() && !ops.capabilities().is_es)
            gl::DrawBuffer(left_counterpart(name) == name ? name : GL_NONE);
        return finish_attaching(draw_, stand_in.revision());
    }

    const DrawAttachments target = stand_in.for_drawing(ops, draw_selection_.outputs, coverage);
    fans_out_ = !target.colors.empty() && target.colors.front().size() > 1;
    std::vector<ImageRef> colors;
    std::vector<GLenum> outputs;
    for (const std::vector<ImageRef>& images : target.colors) {
        if (images.empty()) outputs.push_back(GL_NONE);
        for (const ImageRef& image : images) {
            outputs.push_back(static_cast<GLenum>(GL_COLOR_ATTACHMENT0 + colors.size()));
            colors.push_back(image);
        }
    }
    if (outputs.empty()) outputs.push_back(GL_NONE);
    // Unlike a window, a framebuffer object is incomplete with nothing in it.
    if (colors.empty() && !target.depth_stencil) {
        colors.push_back(stand_in.for_reading(ops, front_left, Reading::samples).color);
    }
    draw_.attach(colors, target.depth_stencil);
    gl::DrawBuffers(static_cast<GLsizei>(outputs.size()), outputs.data());
    finish_attaching(draw_, target.revision);
}

void DefaultFramebuffer::attach_alone(const ImageRef& color, const ImageRef& depth_stencil) {
    draw_.attach({color}, depth_stencil);
    gl::draw_to_attachment(GL_COLOR_ATTACHMENT0);
    finish_attaching(draw_, std::nullopt);
}

void DefaultFramebuffer::attach_for_reading(ImageOps& ops, Reading reading) {
    StandIn& stand_in = *read_.stand_in_;
    reading_ = reading;
    if (stand_in.has_given_up()) {
        release(read_);
        if (read_.is_active()) gl::ReadBuffer(left_counterpart(read_selection_.name));
        return finish_attaching(read_, stand_in.revision());
    }

    const std::optional<Buffer> buffer = read_selection_.buffer;
    const ReadAttachments source = stand_in.for_reading(ops, buffer.value_or(front_left), reading);
    read_.attach({source.color}, source.depth_stencil);
    gl::ReadBuffer(buffer ? GL_COLOR_ATTACHMENT0 : GL_NONE);
    finish_attaching(read_, source.revision);
}

void DefaultFramebuffer::attach_copy(ImageOps& ops, const Rect& area, bool of_color) {
    StandIn& stand_in = *read_.stand_in_;
    const std::optional<Buffer> buffer = read_selection_.buffer;
    const ReadAttachments source =
        stand_in.for_reading(ops, buffer.value_or(front_left), Reading::samples);
    const auto copy_of = [&](const ImageRef& image, bool is_read) {
        // Mesa would decode sRGB on the way, which it does not for a window.
        ImageRef copy = stand_in.spare(ops, without_srgb(image->format().single_sampled()));
        if (is_read) ops.copy(*image, *copy, intersection(area, whole(image->size())));
        return copy;
    };
    const bool of_depth = !of_color && source.depth_stencil;
    read_.attach({copy_of(source.color, of_color)},
                 of_depth ? copy_of(source.depth_stencil, true) : nullptr);
    gl::ReadBuffer(buffer ? GL_COLOR_ATTACHMENT0 : GL_NONE);
    finish_attaching(read_, std::nullopt);
}

void DefaultFramebuffer::finish_attaching(Port& port, std::optional<std::uint64_t> revision) {
    if (!port.is_active()) port.step_aside();  // A call that names framebuffer 0 brought us here.
    cover_window();
    port.attached_at_ = revision ? std::optional(stamp(*revision)) : std::nullopt;
}

}  // namespace stereoshim
