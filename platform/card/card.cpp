// The test card of `stereoshim calibrate`. With any argument, a small black window instead.

extern "C" {
#include "samples/common/window.h"
}

#include <cmath>
#include <iostream>
#include <string>

#include "shim/control/request.hpp"
#include "shim/host/process.hpp"
#include "shim/outputs/lettering.hpp"

namespace {

using stereoshim::Rect;

constexpr int card_width = 480;
constexpr int card_height = 300;

void fill(const Rect& area, double gray) {
    glColor3d(gray, gray, gray);
    glRecti(area.x, area.y, area.x + area.width, area.y + area.height);
}

void write_centred(int middle, int top, const std::string& text, int scale = 1, double gray = 0.8) {
    const std::vector<Rect> strokes = stereoshim::strokes_of(text);
    const int left = middle - stereoshim::width_of(strokes) * scale / 2;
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

void draw_eyes(void (*draw)(bool left)) {
    for (const bool left : {true, false}) {
        glDrawBuffer(left ? GL_BACK_LEFT : GL_BACK_RIGHT);
        glClear(GL_COLOR_BUFFER_BIT);
        if (draw) draw(left);
    }
}

void draw_card(int width, int height) {
    glViewport(0, 0, width, height);
    glLoadIdentity();
    glOrtho(0, card_width, card_height, 0, -1, 1);
    draw_eyes([](bool left) {
        for (const auto part : {draw_eye_order, draw_ghosting, draw_gap, draw_timing}) part(left);
    });
}

/// The settings live in the library, which we reach as `stereoshim ctl` does.
void ask_library(const stereoshim::control::Words& request) try {
    const auto connection = stereoshim::channel::connect(stereoshim::process::id());
    if (!connection) throw std::runtime_error("the card cannot reach its settings");
    std::cout << stereoshim::control::ask(*connection, request);
} catch (const std::runtime_error& error) {
    std::cerr << "stereoshim: " << error.what() << '\n';
}

void press(int key) {
    switch (key) {
        case 's': return ask_library({"raise", "swap-eyes"});
        case ARROW_LEFT: return ask_library({"lower", "crosstalk"});
        case ARROW_RIGHT: return ask_library({"raise", "crosstalk"});
        case ARROW_DOWN: return ask_library({"lower", "gap"});
        case ARROW_UP: return ask_library({"raise", "gap"});
        case 'e': return ask_library({"lower", "emitter-delay"});
        case 'l': return ask_library({"raise", "emitter-delay"});
        default: return;
    }
}

}  // namespace

int main(int argc, char** /*argv*/) {
    if (argc > 1) {
        window_open("stereoshim doctor", 160, 40, WINDOW_STEREO);
        window_run({[](int /*width*/, int /*height*/) { draw_eyes(nullptr); }, nullptr, nullptr});
    } else {
        window_open("stereoshim calibrate", 2 * card_width, 2 * card_height, WINDOW_STEREO);
        window_run({draw_card, press, nullptr});
        ask_library({"keep"});
    }
}
