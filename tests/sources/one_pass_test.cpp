// Whatever we repeat for the second eye, the program sees one pass.

#include <array>
#include <random>

#include "tests/sources/test_scene.hpp"

namespace stereoshim::test {
namespace {

GLuint buffer_of_zeros(GLenum target, GLsizeiptr bytes) {
    GLuint buffer = 0;
    gl::GenBuffers(1, &buffer);
    gl::BindBuffer(target, buffer);
    gl::BufferData(target, bytes, std::vector<char>(bytes).data(), GL_DYNAMIC_READ);
    return buffer;
}

GLuint first_number_in(GLenum target) {
    GLuint number = 0;
    gl::GetBufferSubData(target, 0, sizeof number, &number);
    return number;
}

/// Counts the fragments of `drawing` in a counter, a storage buffer and an image. They are white.
std::array<GLuint, 3> count_fragments(const std::function<void()>& drawing) {
    use_shaders(nullptr, R"(#version 430 compatibility
        layout(binding = 0) uniform atomic_uint counter;
        layout(std430, binding = 1) buffer Storage { uint stored; };
        layout(r32ui, binding = 2) uniform uimage2D image;
        out vec4 color;
        void main() {
            atomicCounterIncrement(counter);
            atomicAdd(stored, 1u);
            imageAtomicAdd(image, ivec2(0), 1u);
            color = vec4(1);
        })");
    gl::BindBufferBase(GL_ATOMIC_COUNTER_BUFFER, 0, buffer_of_zeros(GL_ATOMIC_COUNTER_BUFFER, 4));
    gl::BindBufferRange(GL_SHADER_STORAGE_BUFFER, 1, buffer_of_zeros(GL_SHADER_STORAGE_BUFFER, 64),
                        0, 16);
    GLuint texture = 0;
    GLuint in_image = 0;
    gl::CreateTextures(GL_TEXTURE_2D, 1, &texture);
    gl::TextureStorage2D(texture, 1, GL_R32UI, 1, 1);
    gl::TextureSubImage2D(texture, 0, 0, 0, 1, 1, GL_RED_INTEGER, GL_UNSIGNED_INT, &in_image);
    gl::BindImageTexture(2, texture, 0, GL_FALSE, 0, GL_READ_WRITE, GL_R32UI);

    drawing();
    drawing();
    gl::MemoryBarrier(GL_ALL_BARRIER_BITS);
    gl::GetTextureImage(texture, 0, GL_RED_INTEGER, GL_UNSIGNED_INT, sizeof in_image, &in_image);
    gl::UseProgram(0);
    return {first_number_in(GL_ATOMIC_COUNTER_BUFFER), first_number_in(GL_SHADER_STORAGE_BUFFER),
            in_image};
}

class OnePass : public TestScene {};

TEST_F(OnePass, ShadersWriteOnceWhenTheyDrawToBothQuadBuffers) {
    const TestWindow stereo;
    clear_eyes(red, green);
    gl::DrawBuffer(GL_BACK);
    EXPECT_THAT(count_fragments([] { cover(white); }), testing::Each(2 * 64 * 64));
    EXPECT_EQ(back_eyes(), (Eyes{white, white}));
}

TEST_F(OnePass, ShadersWriteOnceUnderRerenderAndStillGetTrueStereo) {
    open("rerender");
    std::vector<std::array<GLuint, 3>> counts;
    EXPECT_TRUE(is_true_stereo([&] {
        perspective();
        gl::DepthFunc(GL_LEQUAL);
        counts.push_back(count_fragments([] { square(white, 0, 0, 5); }));
    }));
    EXPECT_THAT(counts, testing::Each(std::array<GLuint, 3>{3200, 3200, 3200}));
}

TEST_F(OnePass, AQueryHasOneCountWhereverItIsRead) {
    open("rerender");
    for (const auto& [target, count] : {std::pair<GLenum, GLuint>(GL_SAMPLES_PASSED, 1600),
                                        {GL_ANY_SAMPLES_PASSED, 1},
                                        {GL_PRIMITIVES_GENERATED, 2}}) {
        GLuint query = 0;
        gl::GenQueries(1, &query);
        draw([&, target = target] {
            perspective();
            gl::BeginQuery(target, query);
            square(red, 0, 0, 5);
            square(red, 0, 0, 10);  // It is hidden.
            gl::EndQuery(target);
        });
        GLuint result = 0;
        gl::GetQueryObjectuiv(query, GL_QUERY_RESULT, &result);
        EXPECT_EQ(result, count);
        buffer_of_zeros(GL_QUERY_BUFFER, 4);
        gl::GetQueryObjectuiv(query, GL_QUERY_RESULT, nullptr);
        EXPECT_EQ(first_number_in(GL_QUERY_BUFFER), count);
        gl::GetQueryBufferObjectuiv(query, buffer_of_zeros(GL_QUERY_BUFFER, 4), GL_QUERY_RESULT, 0);
        EXPECT_EQ(first_number_in(GL_QUERY_BUFFER), count);
        gl::BindBuffer(GL_QUERY_BUFFER, 0);
    }
}

TEST_F(OnePass, AConditionFollowsTheLeftEyesQuery) {
    open("rerender");
    GLuint query = 0;
    gl::GenQueries(1, &query);
    for (const GLenum mode : {GL_QUERY_WAIT, GL_QUERY_WAIT_INVERTED}) {
        for (const double place : {0.0, 5.25}) {  // At the second, only the right eye sees it.
            EXPECT_TRUE(is_true_stereo([&] {
                perspective();
                gl::BeginQuery(GL_SAMPLES_PASSED, query);
                if (!is_right_eye || place == 0) square(black, place, 0, 5, 0.1);
                gl::EndQuery(GL_SAMPLES_PASSED);
                gl::BeginConditionalRender(query, mode);
                square(green, 0, 2, 8);
                gl::EndConditionalRender();
                markers();
            })) << mode
                << " at " << place;
        }
    }
}

/// Primitives of every kind, some empty or cut short, with attributes set inside and outside them.
void draw_at_random(unsigned seed) {
    std::mt19937 random(seed);
    const auto below = [&](unsigned limit) { return random() % limit; };
    const auto unit = [&] { return static_cast<float>(below(1001)) / 1000; };
    const auto set_attribute = [&] {
        const std::array values{unit(), unit(), unit(), 1.F};
        switch (below(5)) {
            case 0: return gl::Color3fv(values.data());
            case 1: return gl::Materialfv(GL_FRONT_AND_BACK, GL_DIFFUSE, values.data());
            case 2: return gl::TexCoord2fv(values.data());
            default: return gl::Normal3f(values[0], values[1], 2 * values[2] - 1);
        }
    };
    // Mesa 22's glPopAttrib does not always put these back.
    gl::Color3f(1, 1, 1);
    gl::Normal3f(0, 0, 1);
    gl::Materialfv(GL_FRONT_AND_BACK, GL_AMBIENT_AND_DIFFUSE,
                   std::array{1.F, 1.F, 1.F, 1.F}.data());
    gl::Enable(GL_LIGHT0);
    for (int primitive = 0; primitive < 12; ++primitive) {
        if (below(4) == 0) (below(3) ? gl::Enable : gl::Disable)(GL_LIGHTING);
        if (below(8) == 0) (below(2) ? gl::Enable : gl::Disable)(GL_COLOR_MATERIAL);
        for (auto count = below(3); count > 0; --count) set_attribute();
        gl::Begin(GL_TRIANGLES + below(6));
        for (auto vertices = below(7); vertices > 0; --vertices) {
            for (auto count = below(3); count > 0; --count) set_attribute();
            const std::array place{8 * unit() - 4, 6 * unit() - 3, -5 - 5 * unit()};
            gl::Vertex3fv(place.data());
        }
        if (below(3) == 0) set_attribute();
        gl::End();
        // Mesa 22 gets the primitive after an empty one wrong, so the reference would be.
        if (gl::integer(GL_DRAW_FRAMEBUFFER_BINDING)) gl::Flush();
    }
}

class LeftEye : public TestScene, public testing::WithParamInterface<const char*> {};

TEST_P(LeftEye, IsTheProgramsOwnAfterAnyImmediateDrawing) {
    open(GetParam());
    for (unsigned seed = 0; seed < 60; ++seed) {
        const auto drawing = [&] {
            perspective();
            draw_at_random(seed);
        };
        const Picture alone = reference(drawing, false);
        const Picture shown = show(drawing);
        EXPECT_TRUE(matches(shown, [&](int x, int y) { return (y % 2 ? shown : alone).at(x, y); }))
            << "seed " << seed;
    }
}

INSTANTIATE_TEST_SUITE_P(Under, LeftEye, testing::Values("rerender", "reproject"),
                         [](const auto& info) { return info.param; });

}  // namespace
}  // namespace stereoshim::test
