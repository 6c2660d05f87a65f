#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>

#include <imgui.h>

#include "platform/card/window.hpp"
#include "shim/layout/layout.hpp"

namespace stereoshim::card {

/// A picture for each eye.
class Texture {
public:
    Texture(const ConstPixels& left, const ConstPixels& right);
    Texture(const Texture&) = delete;
    Texture& operator=(const Texture&) = delete;
    ~Texture() { glDeleteTextures(2, names_.data()); }

    void bind(Eye eye) const { glBindTexture(GL_TEXTURE_2D, names_[eye]); }

private:
    std::array<GLuint, 2> names_{};
};

enum class Font { text, heading, sign };
enum class Align { left, centre };

inline constexpr ImU32 white = IM_COL32_WHITE;
constexpr ImU32 gray(int level) { return IM_COL32(level, level, level, 255); }

/// Dear ImGui in a window of one eye or two. Places are in the units of a page, which is scaled to
/// fit the window.
class Gui {
public:
    Gui(GlWindow& window, Size page);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui() { ImGui::DestroyContext(); }

    /// Gives the event to the widgets that `lay_out` makes, and draws the outcome.
    void show(const Event& event, const std::function<void()>& lay_out);

    /// These return whether they were clicked.
    bool button(const std::string& label, const Rect& area, bool is_chosen = false);
    /// A button that the caller draws on.
    bool tile(const std::string& name, const Rect& area, bool is_chosen = false);

    /// It is wrapped to the area's width.
    void text(const std::string& words, const Rect& area, Font font = Font::text,
              Align align = Align::centre, ImU32 color = gray(225));
    void fill(const Rect& area, ImU32 color, int rounding = 0);
    void disc(Point middle, int radius, ImU32 color);
    void image(const Texture& texture, const Rect& area);
    /// From the top of the window to its bottom, at that eye's side.
    void side_bar(Eye side);
    /// Only that eye sees what `draw` draws.
    void for_eye(Eye eye, const std::function<void()>& lay_out);

private:
    void fit(Size window);
    void draw(unsigned buffer, Eye eye) const;
    [[nodiscard]] ImVec2 at(int x, int y) const;
    [[nodiscard]] ImVec2 end_of(const Rect& area) const {
        return at(area.x + area.width, area.y + area.height);
    }

    GlWindow& window_;
    Size page_;
    bool eyes_differ_ = false;  ///< On this page.
    Size size_;
    float scale_ = 1;
    std::array<ImFont*, 3> fonts_{};
    std::optional<Texture> letters_;
};

}  // namespace stereoshim::card
