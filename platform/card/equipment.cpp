#include "platform/card/equipment.hpp"

#include "platform/card/pictograms.hpp"
#include "shim/host/process.hpp"
#include "shim/timing/port.hpp"

namespace stereoshim::card {
namespace {

Answer asking(std::string words, Pictogram picture, std::string question,
              std::vector<Answer> answers) {
    return {std::move(words), std::move(picture), {}, "", std::move(question), std::move(answers)};
}

Answer colored_glasses() {
    constexpr ImU32 red = IM_COL32(235, 40, 40, 255);
    constexpr ImU32 blue = IM_COL32(50, 80, 240, 255);
    const auto kind = [](const char* words, const std::string& name, ImU32 left, ImU32 right) {
        return Answer{words, glasses(left, right), {"output=anaglyph", "glasses=" + name}};
    };
    const Answer red_cyan = kind("Red and cyan", "red-cyan", red, IM_COL32(30, 215, 225, 255));
    return asking("Coloured glasses", red_cyan.draw,
                  "Which colours are the lenses, left one first?",
                  {red_cyan,
                   kind("Green and magenta", "green-magenta", IM_COL32(40, 200, 60, 255),
                        IM_COL32(225, 50, 215, 255)),
                   kind("Amber and blue", "amber-blue", IM_COL32(235, 165, 30, 255), blue),
                   kind("Red and blue", "red-blue", red, blue)});
}

Answer passive_monitor() {
    const std::string note = "Use the screen's own resolution, with the desktop's scale at 100%.";
    return asking(
        "A passive 3D monitor", screen(Output::rows), "What do you wear with it?",
        {{"Light glasses, as in a cinema", screen(Output::rows), {"output=rows"}, note},
         {"Nothing: it needs no glasses", screen(Output::columns), {"output=columns"}, note}});
}

Answer television() {
    const std::string note = "Choose the same 3D format in the TV's or projector's own menu.";
    return asking(
        "A 3D TV or projector", screen(Output::side_by_side),
        "Which 3D format does its menu offer?",
        {{"Side by side", screen(Output::side_by_side), {"output=side-by-side"}, note},
         {"Top and bottom", screen(Output::top_bottom), {"output=top-bottom"}, note},
         {"Checkerboard, or DLP 3-D Ready",
          screen(Output::checkerboard),
          {"output=checkerboard"},
          note},
         {"Frame sequential, or DLP-Link", screen(Output::page_flip), {"output=page-flip"}, note}});
}

Answer shutter_glasses() {
    const std::string note = "Choose a refresh rate of 100 Hz or more in the display settings.";
    const Pictogram picture = shutters();
    const auto flipping = [&](const std::string& words, const std::string& setting) {
        return Answer{words, picture, {"output=page-flip", setting}, note};
    };
    const std::filesystem::path firmware =
        process::default_settings_file().parent_path() / "nvstusb.fw";
    Answer nvidia = flipping("NVIDIA 3D Vision's USB emitter", "emitter=3d-vision");
    if (std::error_code missing; exists(firmware, missing)) {
        nvidia.settings.push_back("emitter-firmware=" + firmware.string());
    } else {
        nvidia.note = "Copy nvstusb.fw from NVIDIA's Windows driver to " + firmware.string() +
                      ", and choose this again.";
    }
    std::vector<Answer> answers{{"A workstation graphics card", picture, {"output=native"}, note},
                                nvidia,
                                flipping("A dongle that reads a blue line", "sync=blue-line"),
                                flipping("Light sensors on the monitor", "sync=optical"),
                                flipping("An eDimensional dongle", "sync=edimensional"),
                                {"SimulEyes", picture, {"output=rows", "sync=white-line"}, note}};
    // USB adapters come last, and are likelier than a port on the board.
    if (const std::vector<std::string> ports = system_devices().serial_ports(); !ports.empty()) {
        answers.push_back(
            flipping("A serial emitter on " + ports.back(), "emitter=serial:" + ports.back()));
        answers.push_back(
            flipping("Open3DOLED on " + ports.front(), "emitter=open3doled:" + ports.front()));
    }
    return asking("Shutter glasses, with a battery", picture, "What switches the glasses?",
                  answers);
}

}  // namespace

Answer all_equipment() {
    return asking(
        "", nullptr, "What do you have for seeing in stereo?",
        {colored_glasses(),
         passive_monitor(),
         television(),
         shutter_glasses(),
         {"A sync doubler",
          screen(Output::above_below),
          {"output=above-below"},
          "Turn the doubler on now."},
         {"Two projectors or monitors", screen(Output::two_screens), {"output=two-screens"}},
         {"A phone in a viewer",
          screen(Output::cardboard),
          {"output=cardboard"},
          "Stream this screen to the phone."},
         {"Nothing: I cross my eyes", screen(Output::cross_eyed), {"output=cross-eyed"}}});
}

}  // namespace stereoshim::card
