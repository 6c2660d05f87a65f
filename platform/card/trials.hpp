#pragma once

#include <memory>
#include <vector>

#include "platform/card/gui.hpp"
#include "platform/card/library.hpp"

namespace stereoshim::card {

/// The display stretches a part of the monitor over the whole of each eye's view.
bool is_split_by_display(Output output);

inline constexpr Size page_size{960, 600};

/// The tests of an output, each with its adjustment. They fill the page above its last 110 units.
class Trials {
public:
    Trials(Gui& gui, Library& library);

    /// Offers only those that do something for the output.
    void lay_out();
    void restart() { current_ = Trial::eyes; }
    [[nodiscard]] bool needs_whole_monitor() const;

private:
    enum class Trial { eyes, colors, ghosting, gap, timing };

    [[nodiscard]] bool applies(Trial trial) const;
    void instruct(const std::string& words);
    void step_buttons(const char* setting, const std::string& value, const char* less,
                      const char* more);
    void try_eyes();
    void try_colors();
    void try_ghosting();
    void try_gap();
    void try_timing();

    Gui& gui_;
    Library& library_;
    Trial current_ = Trial::eyes;
    std::array<Bitmap, 2> molecule_;
    Texture stereo_molecule_;
    std::vector<std::unique_ptr<Texture>> mixes_;  ///< For these glasses:
    Glasses mixed_for_ = Glasses::red_cyan;
};

}  // namespace stereoshim::card
