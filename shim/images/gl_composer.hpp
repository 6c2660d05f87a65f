#pragma once

#include <utility>
#include <vector>

#include "shim/images/eye_pair.hpp"
#include "shim/images/image_ops.hpp"
#include "shim/images/image_pool.hpp"
#include "shim/images/pane_shader.hpp"
#include "shim/layout/plan.hpp"

namespace stereoshim {

/// Draws pairs in layouts, into the window of the current context. That may be any context of the
/// composer's share group, and all its state is left as it was. Throws if the driver refuses.
class GlComposer {
public:
    enum class Buffer { back, front };

    explicit GlComposer(std::shared_ptr<ShareGroup> group) : group_(std::move(group)) {}
    GlComposer(const GlComposer&) = delete;
    GlComposer& operator=(const GlComposer&) = delete;
    ~GlComposer();

    [[nodiscard]] const std::shared_ptr<ShareGroup>& group() const { return group_; }

    /// Of a cycle of fields it draws the first. The window must be bound for drawing.
    void draw(ImageOps& ops, const EyePair& pair, const Plan& plan, Buffer buffer);
    void draw(ImageOps& ops, const EyePair& pair, const Layout& layout, Buffer buffer);

private:
    class Pass;

    GLuint program_for(const PaneFeatures& features);

    std::shared_ptr<ShareGroup> group_;
    std::vector<std::pair<PaneFeatures, GLuint>> programs_;
    ImagePool sprites_;
};

}  // namespace stereoshim
