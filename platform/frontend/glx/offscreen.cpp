#include "platform/frontend/glx/offscreen.hpp"

#include "platform/wsi/x11/font_glyphs.hpp"
#include "shim/host/log.hpp"
#include "shim/layout/lettering.hpp"
#include "shim/session/dispatcher.hpp"

namespace stereoshim::x11 {
namespace {

Glyph glyph_in_own_letters(int code) {
    constexpr int ascent = 7;
    const std::vector<Rect> strokes = strokes_of(std::string(1, code < 128 ? code : '?'));
    Glyph glyph{
        {0, -ascent, width_of(strokes), 0}, strokes.empty() ? 4 : width_of(strokes) + 1, {}};
    for (const Rect& stroke : strokes)
        glyph.box.height = std::max(glyph.box.height, stroke.y + stroke.height);
    for (int y = 0; y < glyph.box.height; ++y) {
        for (int x = 0; x < glyph.box.width; ++x) {
            glyph.ink.push_back(std::ranges::any_of(strokes, [&](const Rect& stroke) {
                return stroke.contains({x, y, 1, 1});
            }));
        }
    }
    return glyph;
}

std::vector<Glyph> glyphs_of(Font font, int first, int count) try {
    return read_glyphs(font, first, count);
} catch (const std::runtime_error& error) {
    log_once(std::string("glXUseXFont gets letters of our own, because ") + error.what());
    std::vector<Glyph> glyphs;
    for (int code = first; code < first + count; ++code)
        glyphs.push_back(glyph_in_own_letters(code));
    return glyphs;
}

/// From the bottom row up, each padded to four bytes.
std::vector<GLubyte> bits_of(const Glyph& glyph) {
    const auto [width, height] = glyph.box.size();
    const int stride = (width + 31) / 32 * 4;
    std::vector<GLubyte> bits(stride * height);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x)
            bits[(height - 1 - y) * stride + x / 8] |= glyph.ink[y * width + x] << (7 - x % 8);
    }
    return bits;
}

}  // namespace

std::shared_ptr<StereoDrawable> current_offscreen() {
    const Dispatcher* dispatcher = Dispatcher::current();
    auto drawable = dispatcher ? dispatcher->drawable() : nullptr;
    // A pbuffer of GLX's has a connection.
    const bool is_offscreen = drawable && dynamic_cast<Pbuffer*>(&drawable->native()) &&
                              !drawable->native().connection && !glx::GetCurrentContext();
    return is_offscreen ? drawable : nullptr;
}

void list_glyphs(Font font, int first, int count, GLuint first_list) {
    if (gl::integer(GL_LIST_INDEX) != 0) return;  // GLX refuses it while a list is open.
    gl::BorrowedState state;
    state.use_plain_pixels(Context::current()->capabilities());
    state.pixel_store(GL_UNPACK_LSB_FIRST, GL_FALSE);
    for (Glyph& glyph : glyphs_of(font, first, count)) {
        if (glyph.box.empty())
            glyph = {{0, 0, 1, 1}, glyph.advance, {false}};  // Mesa 22 refuses it.
        const Rect& box = glyph.box;
        gl::NewList(first_list++, GL_COMPILE);
        gl::Bitmap(box.width, box.height, -box.x, box.y + box.height - 1, glyph.advance, 0,
                   bits_of(glyph).data());
        gl::EndList();
    }
}

}  // namespace stereoshim::x11
