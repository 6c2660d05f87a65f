#include "shim/session/eye_copies.hpp"

#include <algorithm>
#include <climits>

#include "shim/images/programs_image.hpp"
#include "shim/session/eye_uploads.hpp"
#include "shim/targets/fan_out.hpp"
#include "shim/tracking/rewind.hpp"

namespace stereoshim {
namespace {

/// Where it can, Mesa turns glCopyPixels into a blit that encodes sRGB unasked, unless the target
/// is a window. An alpha test that passes everything rules that out.
void copy_as_fragments(gl::BorrowedState& state) {
    if (gl::IsEnabled(GL_ALPHA_TEST)) return;
    GLfloat reference = 0;
    gl::GetFloatv(GL_ALPHA_TEST_REF, &reference);
    state.at_end([reference, function = gl::integer(GL_ALPHA_TEST_FUNC)] {
        gl::AlphaFunc(function, reference);
        gl::Disable(GL_ALPHA_TEST);
    });
    gl::AlphaFunc(GL_GEQUAL, 0);
    gl::Enable(GL_ALPHA_TEST);
}

/// Of the columns from `x` on, those that lie before the right eye.
GLsizei columns_in_picture(const EyeAtlas& atlas, GLint x, GLsizei width) {
    if (!atlas.is_double()) return width;
    const std::int64_t room = std::max<std::int64_t>(std::int64_t{atlas.window.width} - x, 0);
    return static_cast<GLsizei>(std::min<std::int64_t>(width, room));
}

/// The atlas of what a command reads; a single one unless that is the stand-in.
EyeAtlas atlas_to_read(DefaultFramebuffer& framebuffer, bool reads_stand_in, Reading reading) {
    if (!reads_stand_in) return {};
    framebuffer.prepare_to_read(reading);
    return framebuffer.read().stand_in()->atlas();
}

void prepare_to_copy_into(Dispatcher& dispatcher, GLbitfield buffers) {
    DefaultFramebuffer& framebuffer = dispatcher.framebuffer();
    dispatcher.tell_source(
        [&](EyeSource& source) { source.prepare_to_copy(framebuffer, buffers); });
    framebuffer.prepare_to_draw(Coverage::partial);
}

/// The two eyes of what a command reads.
class EyesToRead {
public:
    EyesToRead(Dispatcher& dispatcher, NamedFramebuffer named, GLbitfield buffers, Reading reading)
        : stand_in_(dispatcher.framebuffer()),
          name_(named.value_or(0)),
          reads_stand_in_(stand_in_.read().is_meant_by(named)) {
        OffscreenTargets& offscreen = dispatcher.offscreen();
        offscreen.settle();
        if (reads_stand_in_ && stand_in_.read().stand_in() == stand_in_.draw().stand_in()) {
            dispatcher.tell_source(
                [&](EyeSource& source) { pictures = source.prepare_to_copy_from(stand_in_); });
        } else if (!reads_stand_in_ && offscreen.are_followed()) {
            object = &offscreen.for_reading(named);
            twins = object->twins(buffers);
            pictures = mono::pictures_in(twins);
        }
        right_origin_ = atlas_to_read(stand_in_, reads_stand_in_, reading).right_origin;
    }

    [[nodiscard]] bool differ() const { return !twins.empty() || !pictures.all.empty(); }
    [[nodiscard]] BlitEnd left() const {
        return {reads_stand_in_ ? stand_in_.read().framebuffer() : name_};
    }
    /// Binds the right eye for the length of `state`.
    BlitEnd enter_right(gl::BorrowedState& state) const {
        if (twins.empty()) return {left().framebuffer, right_origin_};
        object->enter_right_eye(state);
        return {object->right_framebuffer()};
    }

    ProgramFramebuffer* object = nullptr;  ///< Null unless it is one that we follow.
    std::vector<TwinRef> twins;
    mono::PictureSet pictures;

private:
    DefaultFramebuffer& stand_in_;
    GLuint name_;
    bool reads_stand_in_;
    int right_origin_ = 0;
};

Size extent_of(const std::array<GLint, 4>& corners) {
    const auto length = [](std::int64_t from, std::int64_t to) {
        return static_cast<int>(std::min<std::int64_t>(std::abs(to - from), INT_MAX));
    };
    return {length(corners[0], corners[2]), length(corners[1], corners[3])};
}

/// OpenGL ES resolves samples only to the very place that they have.
void resolve_to_right_eye(DefaultFramebuffer& window, ProgramFramebuffer& source,
                          const Blit& blit) {
    if (!(blit.buffers & GL_COLOR_BUFFER_BIT) || blit.from != blit.to) return;
    window.work([&](ImageOps& ops) {
        const EyeAtlas atlas = window.target().atlas();
        const auto [width, height] = extent_of(blit.to);
        const Rect area =
            intersection(intersection({blit.to[0], blit.to[1], width, height}, whole(atlas.window)),
                         whole(source.atlas().window));
        const ImageRef left = source.for_reading(ops, front_left, Reading::samples).color;
        const ImageRef twin = source.right_eye_of(left);
        const DrawAttachments target =
            window.target().for_drawing(ops, window.outputs(), Coverage::partial);
        if (!left || area.empty() || target.colors.empty()) return;
        for (const ImageRef& color : target.colors.front())
            ops.copy(twin ? *twin : *left, area, *color, area.moved(atlas.right_origin, 0));
    });
}

void blit_to_window(Dispatcher& dispatcher, const Blit& blit, const EyesToRead& from) {
    DefaultFramebuffer& window = dispatcher.framebuffer();
    if (!from.twins.empty())
        dispatcher.tell_source(
            [&](EyeSource& source) { source.prepare_to_paint(window, from.twins); });
    prepare_to_copy_into(dispatcher, blit.buffers);
    const auto left = [&] { blit.driver(from.left(), {window.draw().framebuffer()}); };
    const auto right = [&](int origin) {
        gl::BorrowedState state;
        blit.driver(from.enter_right(state), {window.draw().framebuffer(), origin});
    };
    if (!window.has_right_eye() && !from.twins.empty() && !window.target().has_given_up())
        return draw_eyes_apart(window, {Content::Kind::pixels}, left, [&] { right(0); });

    const bool resolves_in_place =
        dispatcher.context().capabilities().is_es && from.object && from.object->format().samples;
    in_each_eye(window, [&](int origin) {
        if (origin == 0) return left();
        resolves_in_place ? resolve_to_right_eye(window, *from.object, blit) : right(origin);
    });
}

void blit_offscreen(OffscreenTargets& offscreen, const Blit& blit, EyesToRead& from) {
    const auto left = [&] { blit.driver(from.left(), {blit.target.value_or(0)}); };
    if (!offscreen.are_followed()) return left();
    ProgramFramebuffer& target = offscreen.for_drawing(blit.target);
    offscreen.tell_source([&](EyeSource& source) { source.prepare_to_copy(target, blit.buffers); });
    const Size extent = extent_of(blit.to);
    offscreen.write_each_eye(target, from.differ() ? std::optional(extent) : std::nullopt, left,
                             [&] {
                                 gl::BorrowedState state;
                                 blit.driver(from.enter_right(state), {target.right_framebuffer()});
                             });

    const std::vector<TwinRef> written = target.twins(blit.buffers);
    for (const TwinRef& twin : written) {
        if (extent == twin->left->size() && !gl::IsEnabled(GL_SCISSOR_TEST))
            twin->pictures.store({});
    }
    if (blit.from != blit.to) from.pictures.note_displacement();
    add_pictures(written, from.pictures);
}

void copy_to_both_eyes(OffscreenTargets& offscreen, const Command& copy) {
    offscreen.are_followed() ? offscreen.write_each_eye(offscreen.for_drawing(), {}, copy, copy)
                             : copy();
}

void copy_pixels_offscreen(Dispatcher& dispatcher, const Rect& area,
                           const std::function<void(const Rect&)>& copy) {
    OffscreenTargets& offscreen = dispatcher.offscreen();
    if (!offscreen.are_followed()) return copy(area);
    const EyesToRead from(dispatcher, {}, all_buffers, Reading::samples);
    offscreen.write_each_eye(
        offscreen.for_drawing(), from.differ() ? std::optional(area.size()) : std::nullopt,
        [&] { copy(area); },
        [&] {
            gl::BorrowedState state;
            from.enter_right(state);
            copy(area);
        });
}

}  // namespace

GLsizei prepare_to_read_pixels(DefaultFramebuffer& framebuffer, gl::BorrowedState& state, GLint x,
                               GLsizei width, GLenum format) {
    const bool is_color =
        format != GL_DEPTH_COMPONENT && format != GL_STENCIL_INDEX && format != GL_DEPTH_STENCIL;
    const EyeAtlas atlas = atlas_to_read(
        framebuffer, true, is_color ? Reading::resolved_color : Reading::resolved_all);
    const GLsizei columns = columns_in_picture(atlas, x, width);
    if (columns != width && !gl::integer(GL_PACK_ROW_LENGTH))
        state.pixel_store(GL_PACK_ROW_LENGTH, width);
    return columns;
}

void copy_pixels_in_each_eye(Dispatcher& dispatcher, const Rect& area, GLenum type,
                             const std::function<void(const Rect&)>& copy) {
    if (!dispatcher.context().capabilities().fixed_function) return copy(area);
    DefaultFramebuffer& framebuffer = dispatcher.framebuffer();
    const bool draws = framebuffer.draw().is_active();
    const bool reads = framebuffer.read().is_active();
    if (!draws && !reads) return copy_pixels_offscreen(dispatcher, area, copy);

    gl::BorrowedState state;
    if (draws) {
        prepare_to_copy_into(dispatcher,
                             type == GL_COLOR ? GL_COLOR_BUFFER_BIT : GL_DEPTH_BUFFER_BIT);
        if (type == GL_COLOR) copy_as_fragments(state);
    }
    const EyeAtlas from = atlas_to_read(framebuffer, reads, Reading::samples);
    const auto copy_eye = [&](int origin) {
        const Rect of_eye{shifted(area.x, origin ? from.right_origin : 0), area.y,
                          columns_in_picture(from, area.x, area.width), area.height};
        // The driver sees two framebuffers, and would not guard against an overlap.
        if (reads) framebuffer.prepare_to_read_copy(of_eye, type == GL_COLOR);
        if (!draws) return copy_to_both_eyes(dispatcher.offscreen(), [&] { copy(of_eye); });

        const Content pixels{Content::Kind::pixels};
        gl::BorrowedState raster;
        if (origin != 0 && !rewind_at_end(raster, pixels)) return;
        move_raster(origin);
        draw_to_selection(framebuffer, pixels, [&] { copy(of_eye); });
    };
    draws ? in_each_eye(framebuffer, copy_eye) : copy_eye(0);
}

void blit_each_eye(Dispatcher& dispatcher, const Blit& blit) {
    // OpenGL ES would resolve the right eye only to the place that it has in the atlas.
    const bool is_es = dispatcher.context().capabilities().is_es;
    EyesToRead from(dispatcher, blit.source, blit.buffers,
                    is_es ? Reading::resolved_all : Reading::samples);
    dispatcher.framebuffer().draw().is_meant_by(blit.target)
        ? blit_to_window(dispatcher, blit, from)
        : blit_offscreen(dispatcher.offscreen(), blit, from);
}

void copy_each_eye_to_texture(Dispatcher& dispatcher, const TextureCopy& copy,
                              const Command& call) {
    EyesToRead from(dispatcher, {}, all_buffers, Reading::resolved_all);
    call();
    if (copy.texture == 0 || !dispatcher.offscreen().are_followed()) return;

    const ObjectName name{ObjectKind::texture, copy.texture};
    const Point to = copy.offset.value_or(Point());
    TwinTable& twins = dispatcher.context().group()->twins();
    if (!from.differ() || twins.is_declined(copy.area.size()))
        return copy.offset
                   ? note_upload(dispatcher, name, {to.x, to.y, copy.area.width, copy.area.height})
                   : note_new_storage(dispatcher, name);

    work_on_twins(dispatcher.context(), [&](ImageOps& ops) {
        const GLenum target = twins.target_of(copy.texture);
        const ImageRef left = borrow_image(ops, target, copy.texture);
        const TwinRef old = twins.find(name);
        // Many programs give the texture the same storage anew in each frame.
        if (!copy.offset && !(left && old && old->left->size() == left->size() &&
                              old->left->format() == left->format()))
            note_new_storage(dispatcher, name);
        const TwinRef twin = left ? twins.find_or_add(ops, left) : nullptr;
        if (!twin) return;

        gl::BorrowedState state;
        state.bind_texture(twin->right->object().name, target);
        const int origin = from.enter_right(state).origin;
        gl::CopyTexSubImage2D(target, 0, to.x, to.y, shifted(copy.area.x, origin), copy.area.y,
                              copy.area.width, copy.area.height);
        twin->shape = copy.area.size();
        if (copy.area.size() == left->size()) twin->pictures.store({});
        if (Point{copy.area.x, copy.area.y} != to) from.pictures.note_displacement();
        add_pictures({twin}, from.pictures);
    });
}

}  // namespace stereoshim
