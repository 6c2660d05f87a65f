#pragma once

#include <utility>
#include <vector>

#include "shim/buffers/eye_pair.hpp"
#include "shim/gl/capabilities.hpp"
#include "shim/outputs/layout.hpp"
#include "shim/outputs/pane_shader.hpp"

namespace stereoshim {

/// Draws pairs in layouts. It has a context to itself, which must be current.
class Compositor {
public:
    void draw(const EyePair& pair, const Layout& layout);

    /// Compares the pixels.
    bool eyes_differ(const EyePair& pair, Size window);

    /// The programs belong to the share group, and would outlive the context.
    void delete_programs();

private:
    void draw_pane(const EyePair& pair, const Layout& layout, const Pane& pane,
                   PaneFeatures features);
    void bind(GLenum unit, const Image& image, bool filtered) const;
    GLuint use_program(const PaneFeatures& features);

    gl::Capabilities capabilities_ = gl::Capabilities::of_current_context();
    std::vector<std::pair<PaneFeatures, GLuint>> programs_;
};

}  // namespace stereoshim
