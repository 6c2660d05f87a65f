#include "platform/card/trials.hpp"

#include <cmath>

#include "platform/card/molecule.hpp"
#include "shim/layout/memory_composer.hpp"
#include "shim/settings/table.hpp"
#include "shim/settings/whole_desktop.hpp"
#include "shim/support/text.hpp"

namespace stereoshim::card {
namespace {

constexpr Size molecule_size{960, 600};

}  // namespace

bool is_split_by_display(Output output) {
    return whole_desktop::splits_monitor(output) && output != Output::cross_eyed;
}

Trials::Trials(Gui& gui, Library& library)
    : gui_(gui),
      library_(library),
      molecule_(draw_molecule(molecule_size)),
      stereo_molecule_(molecule_[left_eye].view(), molecule_[right_eye].view()) {}

bool Trials::applies(Trial trial) const {
    const Settings& settings = library_.settings();
    const Output output = settings.output;
    const bool is_seen_apart = output == Output::cross_eyed || output == Output::cardboard ||
                               output == Output::left || output == Output::right;
    switch (trial) {
        case Trial::colors:
            return output == Output::anaglyph && settings.glasses != Glasses::red_blue;
        case Trial::ghosting: return output != Output::anaglyph && !is_seen_apart;
        case Trial::gap: return output == Output::above_below;
        case Trial::timing:
            return settings.emitter != EmitterChoice() &&
                   (output == Output::page_flip || output == Output::native ||
                    output == Output::rows);
        default: return true;
    }
}

bool Trials::needs_whole_monitor() const {
    const Settings& settings = library_.settings();
    return current_ == Trial::timing || (is_split_by_display(settings.output) && !settings.desktop);
}

void Trials::lay_out() {
    if (!applies(current_)) restart();
    struct Tab {
        Trial trial;
        const char* name;
        void (Trials::*lay_out)();
    };
    int left = 40;
    for (const Tab& tab : {Tab{Trial::eyes, "Left and right", &Trials::try_eyes},
                           {Trial::colors, "Colours", &Trials::try_colors},
                           {Trial::ghosting, "Ghosting", &Trials::try_ghosting},
                           {Trial::gap, "Gap", &Trials::try_gap},
                           {Trial::timing, "Timing", &Trials::try_timing}}) {
        if (!applies(tab.trial)) continue;
        if (tab.trial == current_) (this->*tab.lay_out)();
        if (gui_.button(tab.name, {left, 20, 180, 44}, tab.trial == current_)) current_ = tab.trial;
        left += 192;
    }
}

void Trials::instruct(const std::string& words) { gui_.text(words, {60, 84, 840, 0}); }

void Trials::step_buttons(const char* setting, const std::string& value, const char* less,
                          const char* more) {
    if (gui_.button(less, {200, 430, 170, 44})) library_.ask({"lower", setting});
    gui_.text(value, {370, 442, 220, 0});
    if (gui_.button(more, {590, 430, 170, 44})) library_.ask({"raise", setting});
}

void Trials::try_eyes() {
    instruct(
        "Close your right eye. You should now see only the word LEFT. If you see RIGHT, swap the "
        "eyes.");
    gui_.image(stereo_molecule_, {256, 140, 448, 280});
    gui_.for_eye(left_eye, [this] {
        gui_.text("LEFT", {40, 250, 216, 0}, Font::sign, Align::centre, white);
    });
    gui_.for_eye(right_eye, [this] {
        gui_.text("RIGHT", {704, 250, 216, 0}, Font::sign, Align::centre, white);
    });
    if (gui_.button("Swap the eyes", {380, 430, 200, 44}, library_.settings().swap_eyes))
        library_.adjust({library_.settings().swap_eyes ? "swap-eyes=off" : "swap-eyes=on"});
}

/// Each is mixed here, and both eyes get the result. The output leaves such a picture as it is.
void Trials::try_colors() {
    constexpr std::array names{"Least ghosting", "True colours", "Half colours", "Gray"};
    instruct(
        "Coloured glasses change colours. Click the picture that is easiest on your eyes, and in "
        "which you can still tell the red oxygen from the rest.");
    Settings settings = library_.settings();
    if (std::exchange(mixed_for_, settings.glasses) != settings.glasses) mixes_.clear();
    for (int mix = 0; mix < std::ssize(names); ++mix) {
        settings.mix = static_cast<Mix>(mix);
        if (mix == std::ssize(mixes_)) {
            Bitmap mixed({molecule_size.width / 2, molecule_size.height / 2});
            Placement placement;
            placement.window = whole(mixed.size());
            compose(stereoshim::lay_out(settings, placement),
                    {molecule_[left_eye].view(), molecule_[right_eye].view()}, mixed.pixels());
            mixes_.push_back(std::make_unique<Texture>(mixed.view(), mixed.view()));
        }
        const Rect tile{40 + 223 * mix, 190, 211, 190};
        if (gui_.tile(names[mix], tile, settings.mix == library_.settings().mix))
            library_.adjust({"mix=" + find_setting("mix")->syntax.print(settings)});
        gui_.image(*mixes_[mix], {tile.x + 6, tile.y + 6, 199, 124});
        gui_.text(names[mix], tile.moved(0, 148));
    }
}

/// The right eye sees a ghost of the left eye's white beside a gray that emits a known share of it.
void Trials::try_ghosting() {
    instruct(
        "Close your left eye. Each box then holds a faint ghost beside a gray. Click the button "
        "under the box whose halves look alike.");
    int left = 66;
    for (const double share : {0.0, 0.01, 0.02, 0.04, 0.07, 0.1, 0.15}) {
        const int level =
            share > 0 ? static_cast<int>(255 * (1.055 * std::pow(share, 1 / 2.4) - 0.055)) : 0;
        gui_.for_eye(left_eye, [&] { gui_.fill({left, 190, 54, 130}, white); });
        gui_.for_eye(right_eye, [&] { gui_.fill({left + 54, 190, 54, 130}, gray(level)); });
        const bool is_chosen = std::abs(library_.settings().crosstalk - share) < 0.001;
        if (gui_.button(share > 0 ? to_fixed(100 * share, 0) + "%" : "None", {left, 340, 108, 44},
                        is_chosen))
            library_.adjust({"crosstalk=" + to_text(share)});
        left += 120;
    }
}

void Trials::try_gap() {
    instruct("Look with both eyes. The lines must meet in the middle, at the same height.");
    for (const int y : {210, 260, 310}) {
        gui_.for_eye(left_eye, [&] { gui_.fill({240, y, 240, 4}, white); });
        gui_.for_eye(right_eye, [&] { gui_.fill({480, y, 240, 4}, white); });
    }
    gui_.fill({472, 190, 16, 144}, gray(115));
    step_buttons("gap", to_text(library_.settings().gap.value_or(0)) + " rows", "Narrower",
                 "Wider");
}

void Trials::try_timing() {
    instruct(
        "Each eye must see only the bar on its own side, from the top of the monitor to the "
        "bottom. If a part of the other bar shows, move the signal to the glasses.");
    for (const Eye eye : {left_eye, right_eye}) gui_.for_eye(eye, [&] { gui_.side_bar(eye); });
    step_buttons("emitter-delay", to_fixed(library_.settings().emitter_delay / 1e3, 2) + " ms",
                 "Earlier", "Later");
}

}  // namespace stereoshim::card
