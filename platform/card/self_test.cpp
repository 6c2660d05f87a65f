#include "platform/card/self_test.hpp"

#include <array>
#include <cstdlib>
#include <iomanip>
#include <sstream>
#include <thread>

#include "shim/support/time.hpp"

namespace stereoshim::card {
namespace {

struct Patch {
    const char* name;
    bool is_left;
    bool is_top;
    unsigned color;
};

constexpr std::array patches{Patch{"the top of the left eye", true, true, 0xff0000},
                             Patch{"the bottom of the left eye", true, false, 0x0000ff},
                             Patch{"the top of the right eye", false, true, 0x00ff00},
                             Patch{"the bottom of the right eye", false, false, 0xffffff}};

void show_patches(GlWindow& window, Size size) {
    glViewport(0, 0, size.width, size.height);
    for (const Patch& patch : patches) {
        glDrawBuffer(patch.is_left ? GL_BACK_LEFT : GL_BACK_RIGHT);
        glColor3ub(patch.color >> 16, patch.color >> 8 & 255, patch.color & 255);
        glRecti(-1, 0, 1, patch.is_top ? 1 : -1);
    }
    window.swap();
    glFinish();
}

/// A desktop's colour management may change it a little.
bool looks_like(unsigned seen, unsigned color) { return (seen & 0x808080) == (color & 0x808080); }

std::string verdict_on_screen(GlWindow& window, Size size) {
    for (const Patch& patch : patches) {
        const std::optional<unsigned> seen = window.read_screen(
            {size.width * (patch.is_left ? 1 : 3) / 4, size.height * (patch.is_top ? 1 : 3) / 4});
        if (!seen) return "unknown, because the screen cannot be read";
        if (looks_like(*seen, patch.color)) continue;
        std::ostringstream verdict;
        verdict << "wrong: " << patch.name << " is #" << std::hex << std::setfill('0')
                << std::setw(6) << *seen << " and not #" << std::setw(6) << patch.color;
        return verdict.str();
    }
    return "right";
}

}  // namespace

std::string try_known_pair(GlWindow& window) {
    // A swap may reach the screen later, and a desktop may fade the window in.
    const Instant deadline = after(Clock::now(), Seconds(3));
    for (;;) {
        const Size size = window.size();
        show_patches(window, size);
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
        std::string verdict = verdict_on_screen(window, size);
        if (verdict == "right" || Clock::now() > deadline) return verdict;
    }
}

}  // namespace stereoshim::card
