#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <map>
#include <ostream>
#include <string>

#include "shim/gl/state.hpp"
#include "tests/support/files.hpp"
#include "tests/support/test_window.hpp"

namespace stereoshim::test {

using testing::HasSubstr;

inline constexpr Color black = 0, red = 0xff0000, green = 0x00ff00, blue = 0x0000ff,
                       yellow = 0xffff00, white = 0xffffff;

/// A test with real windows. The library inside a program reads its settings once, so CTest runs
/// each in its own.
class OnScreen : public testing::Test {
protected:
    void SetUp() override;
    void TearDown() override;
    virtual void start_display() { start_screen(); }

    /// Call before the first window: use({{"OUTPUT", "rows"}}).
    static void use(const std::map<std::string, std::string>& settings);
    [[nodiscard]] std::string log() const { return read_file(folder / "log"); }

    TemporaryFolder folder;
};

struct Eyes {
    Color left;
    Color right;
    bool operator==(const Eyes&) const = default;
};
std::ostream& operator<<(std::ostream& stream, const Eyes& eyes);

void clear(GLenum buffer, Color color);
void clear_eyes(Color left, Color right);
/// Covers the viewport, given identity matrices.
void cover(Color color, float depth = 0);

/// These leave the read buffer as it was.
Color pixel(GLenum buffer, int x = 32, int y = 32);
Eyes back_eyes(int x = 32, int y = 32);
Eyes front_eyes();

GLuint use_shaders(const char* vertex, const char* fragment);
/// Binds a complete framebuffer object with this many colour attachments.
GLuint bind_own_framebuffer(int attachments = 1);

testing::AssertionResult is_near(Color actual, Color expected, int levels = 2);
testing::AssertionResult matches(const Picture& picture,
                                 const std::function<Color(int, int)>& expected, int levels = 0);
/// For what happens on another thread. The deadline only ends a test that has failed.
testing::AssertionResult eventually(const std::function<testing::AssertionResult()>& check);

}  // namespace stereoshim::test
