#include "shim/outputs/painter.hpp"

#include <algorithm>
#include <utility>

#include "shim/gl/state.hpp"
#include "shim/host/host_settings.hpp"
#include "shim/outputs/compositor.hpp"
#include "shim/outputs/memory_compositor.hpp"
#include "shim/sync/sync_codes.hpp"

namespace stereoshim {
namespace {

/// What a stored picture shows.
struct Stored {
    std::uint64_t serial = 0;
    Layout layout;

    /// False if it shows that already.
    bool becomes(const HeldPair& held, const Layout& wanted) {
        const bool same_pair = serial == held.serial() || wanted.panes.empty();
        if (same_pair && layout == wanted) return false;
        *this = {held.serial(), wanted};
        return true;
    }
};

class GlPainter : public Painter {
public:
    GlPainter(Surface& surface, HeldPair& held) : surface_(surface), held_(held) {}
    GlPainter(const GlPainter&) = delete;
    GlPainter& operator=(const GlPainter&) = delete;
    ~GlPainter() override {
        if (!surface_.make_current()) return;
        compositor_.delete_programs();
        gl::Finish();
    }

    [[nodiscard]] Composer composer() const override { return Composer::gl; }

    bool eyes_differ(Size surface) override {
        enter(surface_);
        return compositor_.eyes_differ(held_.pair(), surface);
    }

    void show(std::span<const Layout> layouts, std::optional<int> swap_interval) override {
        enter(surface_);
        if (layouts.size() == 1) {
            compositor_.draw(held_.pair(), layouts.front());
        } else {
            draw_quad_buffers(layouts);
        }
        back_buffer_ = {};
        is_reading_ = true;
        surface_.swap(swap_interval);
    }

    [[nodiscard]] int lead() const override {
        return held_.driver_is_software() && !surface_.dates_swaps() ? 0 : 1;
    }

    void prepare(const Layout& layout, int /*slot*/) override {
        if (!back_buffer_.becomes(held_, layout)) return;
        enter(surface_);
        compositor_.draw(held_.pair(), layout);
        // This also waits for a swap that was late, so that two are never queued.
        gl::Finish();
    }

    void submit(Field field) override {
        enter(surface_);
        back_buffer_ = {};
        surface_.swap_in(field);
    }

    void release_pair() override {
        if (std::exchange(is_reading_, false) && surface_.make_current()) gl::Finish();
    }

private:
    void draw_quad_buffers(std::span<const Layout> layouts) {
        const bool back = gl::integer(GL_DOUBLEBUFFER);
        gl::DrawBuffer(back ? GL_BACK_LEFT : GL_FRONT_LEFT);
        compositor_.draw(held_.pair(), layouts[left_eye]);
        gl::DrawBuffer(back ? GL_BACK_RIGHT : GL_FRONT_RIGHT);
        compositor_.draw(held_.pair(), layouts[right_eye]);
        gl::DrawBuffer(back ? GL_BACK : GL_FRONT);
    }

    Surface& surface_;
    HeldPair& held_;
    Compositor compositor_;
    Stored back_buffer_;
    bool is_reading_ = false;
};

class MemoryPainter : public Painter {
public:
    MemoryPainter(std::unique_ptr<PixelSink> sink, HeldPair& held)
        : sink_(std::move(sink)), held_(held) {}

    [[nodiscard]] Composer composer() const override { return Composer::memory; }

    bool eyes_differ(Size /*surface*/) override {
        const auto [left, right] = held_.pixels();
        for (int y = 0; y < left.size.height; ++y) {
            if (!std::equal(left.row(y), left.row(y) + left.size.width * sizeof(Pixel),
                            right.row(y)))
                return true;
        }
        return false;
    }

    void show(std::span<const Layout> layouts, std::optional<int> /*swap_interval*/) override {
        draw(layouts.front());
        sink_->show();
    }

    /// Long enough to compose a new pair in, and to ride out a busy scheduler.
    [[nodiscard]] int lead() const override { return 6; }

    void prepare(const Layout& layout, int slot) override {
        slot_ = slot;
        if (!slots_.at(slot).becomes(held_, layout)) return;
        draw(layout);
        sink_->keep(slot);
    }

    void submit(Field field) override { sink_->queue(slot_, field); }

    void release_pair() override {}

private:
    void draw(const Layout& layout) {
        const Pixels output = sink_->begin(layout.size);
        compose(layout, held_.pixels(), output);
        swap_red_and_blue(output);  // Mesa would take far longer to read BGRA.
    }

    std::unique_ptr<PixelSink> sink_;
    HeldPair& held_;
    std::array<Stored, fields_in_a_cycle> slots_;
    int slot_ = 0;
};

bool prefers_memory(Surface& surface, const HeldPair& held) {
    if (surface.is_stereo() || host_settings().composer == Composer::gl) return false;
    // A textured pass costs a software driver more than all else. But a sink cannot pace.
    return host_settings().composer == Composer::memory ||
           (held.driver_is_software() && !held.home().dates_swaps());
}

}  // namespace

std::unique_ptr<Painter> make_painter(Surface& surface, HeldPair& held) {
    if (auto sink = prefers_memory(surface, held) ? surface.open_sink() : nullptr) {
        return std::make_unique<MemoryPainter>(std::move(sink), held);
    }
    if (&surface != &held.home()) join(surface, *held.group());
    enter(surface);
    return std::make_unique<GlPainter>(surface, held);
}

}  // namespace stereoshim
