#include "shim/api/panorama_drawing.hpp"

#include <algorithm>
#include <optional>

#include "shim/gl/state.hpp"

namespace stereoshim::panorama {
namespace {

/// A framebuffer object for the scene to be drawn in.
class Canvas {
public:
    Canvas(const Scene& scene, const gl::Capabilities& capabilities)
        : scene_(scene), capabilities_(capabilities) {
        gl::GenFramebuffers(1, &framebuffer_);
        gl::GenRenderbuffers(storage_.size(), storage_.data());
    }
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;
    ~Canvas() {
        gl::DeleteFramebuffers(1, &framebuffer_);
        gl::DeleteRenderbuffers(storage_.size(), storage_.data());
    }

    bool resize(Size size) {
        if (std::max(size.width, size.height) > capabilities_.max_size) return false;
        gl::BorrowedState state;
        state.bind_framebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_);
        const auto attach = [&](GLuint name, GLenum format, GLenum attachment) {
            state.bind_renderbuffer(name);
            gl::RenderbufferStorage(GL_RENDERBUFFER, format, size.width, size.height);
            gl::FramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, attachment, GL_RENDERBUFFER, name);
        };
        attach(storage_[0], GL_RGBA8, GL_COLOR_ATTACHMENT0);
        attach(storage_[1], GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL_ATTACHMENT);
        return gl::CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    }

    /// Draws the scene, and reads it back as glReadPixels does.
    void render(const View& view, double eye_x, GLenum format, GLenum type, void* pixels) {
        const auto [width, height] = view.size();
        const glm::dmat4 projection = view.projection(eye_x, scene_.range);
        gl::BorrowedState state;
        state.bind_framebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_);
        state.bind_framebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
        state.disable(GL_SCISSOR_TEST);
        state.at_end(
            [before = gl::four_integers(GL_VIEWPORT)] { std::apply(gl::Viewport, before); });
        gl::Viewport(0, 0, width, height);
        if (capabilities_.fixed_function) load(state, projection);
        clear();
        scene_.draw(projection);

        state.use_plain_pixels(capabilities_);
        gl::BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
        gl::ReadPixels(0, 0, width, height, format, type, pixels);
    }

private:
    /// The scene's function finds the same modelview matrix every time.
    static void load(gl::BorrowedState& state, const glm::dmat4& projection) {
        state.at_end([mode = gl::matrix_mode()] { gl::MatrixMode(mode); });
        for (const auto& [mode, query] : {std::pair(GL_PROJECTION, GL_PROJECTION_MATRIX),
                                          {GL_MODELVIEW, GL_MODELVIEW_MATRIX}}) {
            glm::dmat4 before;
            gl::GetDoublev(query, &before[0].x);
            state.at_end([mode = mode, before] {
                gl::MatrixMode(mode);
                gl::LoadMatrixd(&before[0].x);
            });
        }
        gl::MatrixMode(GL_PROJECTION);
        gl::LoadMatrixd(&projection[0].x);
        gl::MatrixMode(GL_MODELVIEW);
    }

    /// The last translucent thing of a scene often leaves the depth mask off.
    static void clear() {
        const auto depth_mask = static_cast<GLboolean>(gl::integer(GL_DEPTH_WRITEMASK));
        gl::DepthMask(GL_TRUE);
        gl::Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
        gl::DepthMask(depth_mask);
    }

    const Scene& scene_;
    const gl::Capabilities& capabilities_;
    GLuint framebuffer_ = 0;
    std::array<GLuint, 2> storage_{};
};

std::optional<Clearance> measure_clearance(Canvas& canvas, Size panorama, const Range& range) {
    const std::vector<View> views = survey_views(panorama);
    if (!canvas.resize(views.front().size())) return std::nullopt;
    std::vector<float> depths(views.front().size().area());
    std::vector<double> nearest;
    for (const View& view : views) {
        canvas.render(view, 0, GL_DEPTH_COMPONENT, GL_FLOAT, depths.data());
        nearest.push_back(view.nearest_in(depths, range));
    }
    return Clearance{.above = nearest[0],
                     .around = *std::min_element(nearest.begin() + 2, nearest.end()),
                     .below = nearest[1]};
}

}  // namespace

bool render(const Scene& scene, const gl::Capabilities& capabilities,
            const std::array<Pixels, 2>& eyes) {
    scene.report(0);
    Canvas canvas(scene, capabilities);
    const std::optional<Clearance> clearance = measure_clearance(canvas, eyes[0].size, scene.range);
    if (!clearance) return false;

    const std::vector<Tile> tiles = plan_tiles(eyes[0].size, scene.separation, *clearance);
    Bitmap rendered;
    std::size_t percent_reported = 0;
    for (std::size_t done = 0; const Tile& tile : tiles) {
        if (tile.view.size() != rendered.size()) {
            if (!canvas.resize(tile.view.size())) return false;
            rendered = Bitmap(tile.view.size());
        }
        for (const auto& [eye, side] : {std::pair(eyes[0], -1), {eyes[1], 1}}) {
            const double eye_x = side * tile.share_of_separation * scene.separation / 2;
            canvas.render(tile.view, eye_x, GL_RGBA, GL_UNSIGNED_BYTE, rendered.pixels().top_row);
            warp(tile, side, rendered.view(), eye);
        }
        const std::size_t percent = ++done * 100 / tiles.size();
        if (percent > std::exchange(percent_reported, percent)) scene.report(percent / 100.0);
    }
    return true;
}

}  // namespace stereoshim::panorama
