#include "shim/layout/anaglyph.hpp"

#include <glm/matrix.hpp>

namespace stereoshim {
namespace {

/// Each row gives one channel of the result.
glm::mat3 from_rows(glm::vec3 red, glm::vec3 green, glm::vec3 blue) {
    return glm::transpose(glm::mat3(red, green, blue));
}

/// Eric Dubois' least-squares projections.
Anaglyph dubois(Glasses glasses) {
    if (glasses == Glasses::green_magenta) {
        return {from_rows({-.062, -.158, -.039}, {.284, .668, .143}, {-.015, -.027, .021}),
                from_rows({.529, .705, .024}, {-.016, -.015, -.065}, {.009, .075, .937}), true};
    }
    if (glasses == Glasses::amber_blue) {
        return {from_rows({1.062, -.205, .299}, {-.026, .908, .068}, {-.038, -.173, .022}),
                from_rows({-.016, -.123, -.017}, {.006, .062, -.017}, {.094, .185, .911}), true};
    }
    return {from_rows({.437, .449, .164}, {-.062, -.062, -.024}, {-.048, -.050, -.017}),
            from_rows({-.011, -.032, -.007}, {.377, .761, .009}, {-.026, -.093, 1.234}), true};
}

/// The channels that each eye's filter passes.
struct Filters {
    glm::vec3 left;
    glm::vec3 right;
};

Filters filters_of(Glasses glasses) {
    switch (glasses) {
        case Glasses::green_magenta: return {{0, 1, 0}, {1, 0, 1}};
        case Glasses::amber_blue: return {{1, 1, 0}, {0, 0, 1}};
        case Glasses::red_blue: return {{1, 0, 0}, {0, 0, 1}};
        default: return {{1, 0, 0}, {0, 1, 1}};
    }
}

glm::mat3 in_color(glm::vec3 filter) {
    return from_rows({filter.r, 0, 0}, {0, filter.g, 0}, {0, 0, filter.b});
}

glm::mat3 in_gray(glm::vec3 filter) {
    return glm::outerProduct(filter, glm::vec3(.299, .587, .114));
}

}  // namespace

Anaglyph anaglyph_for(Glasses glasses, Mix mix) {
    // With green reaching neither eye, these glasses cannot show colour.
    if (glasses == Glasses::red_blue) mix = Mix::gray;
    const auto [left, right] = filters_of(glasses);
    switch (mix) {
        case Mix::color: return {in_color(left), in_color(right)};
        case Mix::half_color: return {in_gray(left), in_color(right)};
        case Mix::gray: return {in_gray(left), in_gray(right)};
        default: return dubois(glasses);
    }
}

}  // namespace stereoshim
