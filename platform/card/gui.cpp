#include "platform/card/gui.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "shim/host/process.hpp"

namespace stereoshim::card {
namespace {

constexpr std::array<Eye, 2> both_eyes{left_eye, right_eye};

ImVec4 shade(int level) { return ImGui::ColorConvertU32ToFloat4(gray(level)); }

}  // namespace

Texture::Texture(const ConstPixels& left, const ConstPixels& right) {
    glGenTextures(2, names_.data());
    for (const Eye eye : both_eyes) {
        const ConstPixels& pixels = eye == left_eye ? left : right;
        bind(eye);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, pixels.size.width, pixels.size.height, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, pixels.top_row);
    }
}

Gui::Gui(GlWindow& window, Size page) : window_(window), page_(page) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    // Gray alone looks the same through coloured glasses.
    ImVec4* colors = ImGui::GetStyle().Colors;
    colors[ImGuiCol_Button] = shade(56);
    colors[ImGuiCol_ButtonHovered] = shade(84);
    colors[ImGuiCol_ButtonActive] = shade(110);
    colors[ImGuiCol_Border] = shade(235);
}

void Gui::fit(Size window) {
    size_ = window;
    scale_ = std::clamp(
        std::min(1.F * window.width / page_.width, 1.F * window.height / page_.height), 0.25F, 4.F);
    ImGui::GetIO().DisplaySize = ImVec2(window.width, window.height);
    ImGui::GetStyle().FrameRounding = 8 * scale_;

    const std::filesystem::path file = process::executable().parent_path() / "DejaVuSans.ttf";
    if (!exists(file)) throw std::runtime_error("the font " + file.string() + " is not installed");
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    ImFontConfig sharp;
    sharp.OversampleH = 1;
    sharp.PixelSnapH = true;
    std::ranges::transform(std::array{20, 30, 52}, fonts_.begin(), [&](int height) {
        return atlas.AddFontFromFileTTF(file.string().c_str(), std::round(height * scale_), &sharp);
    });
    Pixels letters;
    atlas.GetTexDataAsRGBA32(&letters.top_row, &letters.size.width, &letters.size.height);
    const ConstPixels same{letters.top_row, letters.size, 4 * letters.size.width};
    atlas.SetTexID(&letters_.emplace(same, same));
}

void Gui::show(const Event& event, const std::function<void()>& lay_out) {
    if (const Size size = window_.size(); size != size_) fit(size);
    ImGuiIO& io = ImGui::GetIO();
    io.MousePos = ImVec2(event.pointer.x, event.pointer.y);
    io.MouseDown[0] = event.button_is_down;
    // A widget acts in one pass, and the next shows what it has done.
    for (int pass = 0; pass < 2; ++pass) {
        eyes_differ_ = false;
        ImGui::NewFrame();
        ImGui::SetNextWindowPos({0, 0});
        ImGui::SetNextWindowSize(io.DisplaySize);
        ImGui::Begin("page", nullptr,
                     ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground |
                         ImGuiWindowFlags_NoMove);
        ImGui::PushClipRect({0, 0}, io.DisplaySize, false);
        lay_out();
        ImGui::PopClipRect();
        ImGui::End();
        ImGui::Render();
    }

    glViewport(0, 0, size_.width, size_.height);
    glLoadIdentity();
    glOrtho(0, size_.width, size_.height, 0, -1, 1);
    glEnable(GL_TEXTURE_2D);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    for (const GLenum array : {GL_VERTEX_ARRAY, GL_TEXTURE_COORD_ARRAY, GL_COLOR_ARRAY})
        glEnableClientState(array);
    // An anaglyph keeps the true colours of a page that is drawn once for both eyes.
    draw(eyes_differ_ ? GL_BACK_LEFT : GL_BACK, left_eye);
    if (eyes_differ_) draw(GL_BACK_RIGHT, right_eye);
    window_.swap();
}

void Gui::draw(unsigned buffer, Eye eye) const {
    glDrawBuffer(buffer);
    glClear(GL_COLOR_BUFFER_BIT);
    const ImDrawData& page = *ImGui::GetDrawData();
    for (int index = 0; index < page.CmdListsCount; ++index) {
        const ImDrawList& list = *page.CmdLists[index];
        if (list.VtxBuffer.empty()) continue;
        const ImDrawVert& first = list.VtxBuffer.front();
        glVertexPointer(2, GL_FLOAT, sizeof first, &first.pos);
        glTexCoordPointer(2, GL_FLOAT, sizeof first, &first.uv);
        glColorPointer(4, GL_UNSIGNED_BYTE, sizeof first, &first.col);
        const void* viewer = nullptr;
        for (const ImDrawCmd& command : list.CmdBuffer) {
            if (command.UserCallback) {
                viewer = command.UserCallbackData;
            } else if (!viewer || viewer == &both_eyes[eye]) {
                static_cast<const Texture*>(command.TextureId)->bind(eye);
                glDrawElements(GL_TRIANGLES, command.ElemCount, GL_UNSIGNED_SHORT,
                               list.IdxBuffer.Data + command.IdxOffset);
            }
        }
    }
}

void Gui::for_eye(Eye eye, const std::function<void()>& lay_out) {
    eyes_differ_ = true;
    // The callback is only a mark in the list, whose data names the eye that sees what follows.
    const ImDrawCallback mark = [](const ImDrawList* /*list*/, const ImDrawCmd* /*command*/) {};
    ImGui::GetWindowDrawList()->AddCallback(mark, const_cast<Eye*>(&both_eyes[eye]));
    lay_out();
    ImGui::GetWindowDrawList()->AddCallback(mark, nullptr);
}

ImVec2 Gui::at(int x, int y) const {
    return {std::round((size_.width + (2 * x - page_.width) * scale_) / 2),
            std::round((size_.height + (2 * y - page_.height) * scale_) / 2)};
}

bool Gui::button(const std::string& label, const Rect& area, bool is_chosen) {
    ImGui::SetCursorScreenPos(at(area.x, area.y));
    ImGui::PushStyleVar(ImGuiStyleVar_FrameBorderSize, is_chosen ? 2 * scale_ : 0);
    const bool is_clicked =
        ImGui::Button(label.c_str(), {area.width * scale_, area.height * scale_});
    ImGui::PopStyleVar();
    return is_clicked;
}

bool Gui::tile(const std::string& name, const Rect& area, bool is_chosen) {
    return button("##" + name, area, is_chosen);
}

void Gui::text(const std::string& words, const Rect& area, Font font, Align align, ImU32 color) {
    const ImFont& face = *fonts_[static_cast<int>(font)];
    const float width = area.width * scale_;
    ImVec2 place = at(area.x, area.y);
    const char* const end = words.data() + words.size();
    for (const char* line = words.data(); line < end; place.y += std::round(face.FontSize * 1.2F)) {
        const char* const paragraph_end = std::find(line, end, '\n');
        const char* line_end = std::max(face.CalcWordWrapPositionA(1, line, paragraph_end, width),
                                        std::min(line + 1, paragraph_end));
        const float spare = width - face.CalcTextSizeA(face.FontSize, FLT_MAX, 0, line, line_end).x;
        const float indent = align == Align::centre ? std::round(spare / 2) : 0;
        ImGui::GetWindowDrawList()->AddText(&face, face.FontSize, {place.x + indent, place.y},
                                            color, line, line_end);
        line = line_end + (line_end < end && (*line_end == ' ' || *line_end == '\n'));
    }
}

void Gui::fill(const Rect& area, ImU32 color, int rounding) {
    ImGui::GetWindowDrawList()->AddRectFilled(at(area.x, area.y), end_of(area), color,
                                              rounding * scale_);
}

void Gui::disc(Point middle, int radius, ImU32 color) {
    ImGui::GetWindowDrawList()->AddCircleFilled(at(middle.x, middle.y), radius * scale_, color);
}

void Gui::image(const Texture& texture, const Rect& area) {
    ImGui::GetWindowDrawList()->AddImage(const_cast<Texture*>(&texture), at(area.x, area.y),
                                         end_of(area));
}

void Gui::side_bar(Eye side) {
    const float width = 24 * scale_;
    const float left = side == left_eye ? 0 : size_.width - width;
    ImGui::GetWindowDrawList()->AddRectFilled({left, 0}, ImVec2(left + width, size_.height), white);
}

}  // namespace stereoshim::card
