#pragma once

#include <functional>
#include <string>
#include <vector>

#include "platform/card/gui.hpp"
#include "shim/control/request.hpp"

namespace stereoshim::card {

/// An answer to a question about the user's equipment. It leads to settings, or to another
/// question.
struct Answer {
    std::string words;
    /// Draws its picture, in 120 x 80 units around that middle.
    std::function<void(Gui&, Point)> draw;
    control::Words settings{};
    std::string note{};  ///< What the user must still do.

    std::string question{};
    std::vector<Answer> answers{};
};

/// Its question is the first one. No question has more than eight answers.
Answer all_equipment();

}  // namespace stereoshim::card
