#include "tests/support/on_screen.hpp"

#include <array>
#include <chrono>
#include <cstdlib>
#include <thread>

namespace stereoshim::test {
namespace {

float channel(Color color, int shift) { return static_cast<float>(color >> shift & 255) / 255; }

}  // namespace

void OnScreen::SetUp() {
    static int tests_in_this_process = 0;
    ASSERT_EQ(++tests_in_this_process, 1) << "run these tests through ctest, or one at a time";
    start_display();
    use({{"LOG", folder / "log"}, {"PATIENCE", "30"}});
#ifndef _WIN32
    // In the common folder, other tests' programs would try our channel, which then keeps a thread.
    use({{"RUNTIME_FOLDER", folder / "run"}});
#endif
}

void OnScreen::TearDown() { EXPECT_THAT(log(), testing::Not(HasSubstr("showing only"))); }

void OnScreen::use(const std::map<std::string, std::string>& settings) {
    for (const auto& [name, value] : settings) {
        set_variable(("STEREOSHIM_" + name).c_str(), value.c_str());
    }
}

std::ostream& operator<<(std::ostream& stream, const Eyes& eyes) {
    return stream << std::hex << "left " << eyes.left << ", right " << eyes.right << std::dec;
}

void clear(GLenum buffer, Color color) {
    gl::DrawBuffer(buffer);
    gl::ClearColor(channel(color, 16), channel(color, 8), channel(color, 0), 1);
    gl::Clear(GL_COLOR_BUFFER_BIT);
}

void clear_eyes(Color left, Color right) {
    clear(GL_BACK_LEFT, left);
    clear(GL_BACK_RIGHT, right);
}

void cover(Color color, float depth) {
    gl::Color3f(channel(color, 16), channel(color, 8), channel(color, 0));
    gl::Begin(GL_TRIANGLES);
    gl::Vertex3f(-1, -1, depth);
    gl::Vertex3f(3, -1, depth);
    gl::Vertex3f(-1, 3, depth);
    gl::End();
}

Color pixel(GLenum buffer, int x, int y) {
    const GLenum before = gl::integer(GL_READ_BUFFER);
    std::array<GLubyte, 4> bytes{1, 2, 3, 4};
    gl::ReadBuffer(buffer);
    gl::ReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, bytes.data());
    gl::ReadBuffer(before);
    return bytes[0] << 16 | bytes[1] << 8 | bytes[2];
}

Eyes back_eyes(int x, int y) { return {pixel(GL_BACK_LEFT, x, y), pixel(GL_BACK_RIGHT, x, y)}; }

Eyes front_eyes() { return {pixel(GL_FRONT_LEFT), pixel(GL_FRONT_RIGHT)}; }

GLuint use_shaders(const char* vertex, const char* fragment) {
    const GLuint program = gl::CreateProgram();
    for (const auto& [stage, source] :
         {std::pair(GL_VERTEX_SHADER, vertex), {GL_FRAGMENT_SHADER, fragment}}) {
        if (!source) continue;
        const GLuint shader = gl::CreateShader(stage);
        gl::ShaderSource(shader, 1, &source, nullptr);
        gl::CompileShader(shader);
        gl::AttachShader(program, shader);
    }
    gl::LinkProgram(program);
    gl::UseProgram(program);
    EXPECT_EQ(gl::GetError(), GL_NO_ERROR);
    return program;
}

GLuint bind_own_framebuffer(int attachments) {
    GLuint framebuffer = 0;
    gl::GenFramebuffers(1, &framebuffer);
    gl::BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    for (int index = 0; index < attachments; ++index) {
        GLuint storage = 0;
        gl::GenRenderbuffers(1, &storage);
        gl::BindRenderbuffer(GL_RENDERBUFFER, storage);
        gl::RenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 64, 64);
        gl::FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + index, GL_RENDERBUFFER,
                                    storage);
    }
    return framebuffer;
}

testing::AssertionResult is_near(Color actual, Color expected, int levels) {
    for (const int shift : {0, 8, 16}) {
        if (std::abs(static_cast<int>(actual >> shift & 255) -
                     static_cast<int>(expected >> shift & 255)) > levels) {
            return testing::AssertionFailure()
                   << (testing::Message() << std::hex << actual << " is not " << expected);
        }
    }
    return testing::AssertionSuccess();
}

testing::AssertionResult matches(const Picture& picture,
                                 const std::function<Color(int, int)>& expected, int levels) {
    for (int y = 0; y < picture.size.height; ++y) {
        for (int x = 0; x < picture.size.width; ++x) {
            if (auto same = is_near(picture.at(x, y), expected(x, y), levels); !same) {
                return same << " at " << x << ", " << y;
            }
        }
    }
    return testing::AssertionSuccess();
}

testing::AssertionResult eventually(const std::function<testing::AssertionResult()>& check) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(10);
    while (true) {
        testing::AssertionResult result = check();
        if (result || std::chrono::steady_clock::now() > deadline) return result;
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
}

}  // namespace stereoshim::test
