#include "platform/card/card.hpp"

#include <cmath>
#include <string>

#include "platform/card/window.hpp"
#include "shim/layout/lettering.hpp"

namespace stereoshim::card {
namespace {

void fill(const Rect& area, double gray) {
    glColor3d(gray, gray, gray);
    glRecti(area.x, area.y, area.x + area.width, area.y + area.height);
}

void write_centred(int middle, int top, const std::string& text, int scale = 1, double gray = 0.8) {
    const std::vector<Rect> strokes = strokes_of(text);
    const int left = middle - width_of(strokes) * scale / 2;
    for (const auto& [x, y, width, height] : strokes) {
        fill({left + x * scale, top + y * scale, width * scale, height * scale}, gray);
    }
}

void draw_eye_order(bool left) {
    write_centred(240, 8, "EYES: close the right one. If you do not read LEFT, press S.");
    write_centred(left ? 140 : 340, 22, left ? "LEFT" : "RIGHT", 4, 1);
    int middle = 150;
    for (const auto& [name, parallax] : {std::pair("NEAR", -2), {"SCREEN", 0}, {"FAR", 2}}) {
        const int seen = middle + (left ? -parallax : parallax);
        fill({seen - 36, 64, 72, 28}, 0.45);
        write_centred(seen, 74, name, 1, 1);
        middle += 90;
    }
}

/// The right eye sees a ghost of the left eye's white beside a gray that emits a known share of it.
void draw_ghosting(bool left) {
    write_centred(240, 108, "GHOSTING: close the left eye, and find the pair that matches.");
    int x = 62;
    for (const char* share : {"0.01", "0.02", "0.04", "0.07", "0.1", "0.15"}) {
        const double gray = 1.055 * std::pow(std::stod(share), 1 / 2.4) - 0.055;
        fill({x + (left ? 0 : 24), 122, 24, 34}, left ? 1 : gray);
        write_centred(x + 24, 160, share);
        x += 62;
    }
    write_centred(240, 172, "Set crosstalk to its number with Left and Right.");
}

void draw_gap(bool left) {
    write_centred(240, 189, "GAP: with both eyes, the lines must meet. If not, press Up or Down.");
    for (const int y : {204, 216, 228}) fill({left ? 120 : 240, y, 120, 2}, 1);
    fill({236, 200, 8, 34}, 0.45);
}

void draw_timing(bool left) {
    write_centred(240, 254, "TIMING: fill the monitor. Each eye must see only its own side bar,");
    write_centred(240, 266, "from top to bottom. If not, press E (earlier) or L (later).");
    write_centred(240, 286, "Escape closes this card, and prints the settings to keep.");
    fill({left ? 0 : card_width - 20, 0, 20, card_height}, 1);
}

}  // namespace

void draw_card(Size window) {
    glViewport(0, 0, window.width, window.height);
    glLoadIdentity();
    glOrtho(0, card_width, card_height, 0, -1, 1);
    for (const bool left : {true, false}) {
        glDrawBuffer(left ? GL_BACK_LEFT : GL_BACK_RIGHT);
        glClear(GL_COLOR_BUFFER_BIT);
        for (const auto part : {draw_eye_order, draw_ghosting, draw_gap, draw_timing}) part(left);
    }
}

}  // namespace stereoshim::card
