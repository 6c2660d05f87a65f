#include "shim/layout/color_mixer.hpp"

#include <algorithm>
#include <cmath>

#include <glm/gtc/color_space.hpp>

#include "shim/layout/row_kernels.hpp"
#include "shim/support/immortal.hpp"

namespace stereoshim {
namespace {

// A sum is in fixed point, from -1 to 3. Its steps are finer than the darkest levels of sRGB.
constexpr int sum_bits = 15;
constexpr int sum_count = 1 << sum_bits;
constexpr float sum_of_one = sum_count / 4.F;

std::vector<std::uint8_t> make_levels(bool from_linear_light) {
    std::vector<std::uint8_t> levels(sum_count);
    for (int sum = 0; sum < sum_count; ++sum) {
        const glm::vec3 value(std::clamp(sum / sum_of_one - 1, 0.F, 1.F));
        levels[sum] =
            std::lround(255 * (from_linear_light ? glm::convertLinearToSRGB(value) : value).r);
    }
    return levels;
}

const std::vector<std::uint8_t>& levels_for(bool from_linear_light) {
    static const Immortal<std::array<std::vector<std::uint8_t>, 2>> tables(
        std::array{make_levels(false), make_levels(true)});
    return (*tables)[from_linear_light];
}

/// A negative value borrows from its neighbour, and the sum of all terms pays that back.
std::uint64_t side_by_side(glm::vec3 values) {
    std::uint64_t packed = 0;
    for (int byte = 0; byte < 3; ++byte) {
        packed += static_cast<std::uint64_t>(std::llround(values[byte] * sum_of_one))
                  << byte * sum_bits;
    }
    return packed;
}

}  // namespace

ColorMixer::ColorMixer(const Anaglyph& matrices, float floor)
    : floor_(side_by_side(glm::vec3(floor + 1))), levels_(levels_for(matrices.in_linear_light)) {
    for (int level = 0; level < 256; ++level) {
        const glm::vec3 stored(level / 255.F);
        const float value =
            (matrices.in_linear_light ? glm::convertSRGBToLinear(stored) : stored).r;
        for (int byte = 0; byte < 3; ++byte) {
            terms_[byte][level] = side_by_side(matrices.left[byte] * value);
            terms_[3 + byte][level] = side_by_side(matrices.right[byte] * value);
        }
    }
}

void ColorMixer::mix(const Pixel* left, const Pixel* right, int count, Pixel* out) const {
    const std::uint8_t* levels = levels_.data();
    for (int x = 0; x < count;) {
        const Pixel a = left[x];
        const Pixel b = right[x];
        const std::uint64_t sums = floor_ + terms_[0][a & 255] + terms_[1][a >> 8 & 255] +
                                   terms_[2][a >> 16 & 255] + terms_[3][b & 255] +
                                   terms_[4][b >> 8 & 255] + terms_[5][b >> 16 & 255];
        const Pixel mixed = levels[sums % sum_count] | levels[(sums >> sum_bits) % sum_count] << 8 |
                            levels[(sums >> 2 * sum_bits) % sum_count] << 16 |
                            (std::max(a, b) & opaque_black);
        out[x++] = mixed;
        // Most of a typical picture is plain background.
        if (x < count && left[x] == a && right[x] == b)
            x += rows::fill_while_equal(left + x, a, right + x, b, count - x, mixed, out + x);
    }
}

}  // namespace stereoshim
