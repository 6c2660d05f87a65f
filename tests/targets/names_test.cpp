#include "tests/support/on_screen.hpp"

namespace stereoshim::test {
namespace {

class Names : public OnScreen {};

constexpr GLuint many = 40;

void fill_texture(GLuint name) {
    gl::BindTexture(GL_TEXTURE_2D, name);
    gl::TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, &name);
}

void expect_textures_intact() {
    for (GLuint name = 1; name <= many; ++name) {
        GLint width = 0;
        GLuint texel = 0;
        gl::BindTexture(GL_TEXTURE_2D, name);
        gl::GetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &width);
        ASSERT_EQ(width, 1);
        gl::GetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, &texel);
        EXPECT_EQ(texel, name);
    }
}

TEST_F(Names, TheProgramMayChooseAnyTextureName) {
    const TestWindow window;
    clear_eyes(red, green);
    window.swap();
    for (GLuint name = 1; name <= many; ++name) fill_texture(name);
    cover(blue);
    EXPECT_EQ(front_eyes(), (Eyes{red, green}));
    EXPECT_EQ(back_eyes(), (Eyes{red, blue}));
    window.swap();
    expect_textures_intact();
}

TEST_F(Names, AListMayHoldATextureNameThatNothingHasYet) {
    const TestWindow window;
    gl::NewList(1, GL_COMPILE);
    for (GLuint name = 1; name <= many; ++name) fill_texture(name);
    gl::EndList();
    clear_eyes(red, green);
    gl::CallList(1);
    EXPECT_EQ(back_eyes(), (Eyes{red, green}));
    expect_textures_intact();
}

TEST_F(Names, OursCanBeNeitherSeenNorDeleted) {
    const TestWindow window({.samples = 4});
    clear_eyes(red, green);
    window.swap();
    for (GLuint name = 1; name <= many; ++name) {
        if (name % 2) {
            EXPECT_FALSE(gl::IsTexture(name) || gl::IsRenderbuffer(name) ||
                         gl::IsFramebuffer(name));
        } else {
            gl::DeleteTextures(1, &name);
            gl::DeleteRenderbuffers(1, &name);
            gl::DeleteFramebuffers(1, &name);
        }
        EXPECT_EQ(front_eyes(), (Eyes{red, green}));
    }
}

TEST_F(Names, TheExtensionBindsFramebuffersThatWereNeverGenerated) {
    const gl::Function<void(GLenum, GLuint)> bind_framebuffer("glBindFramebufferEXT");
    const TestWindow window;
    for (GLuint name = 1; name <= many; ++name) {
        clear(GL_BACK_RIGHT, name);
        EXPECT_EQ(pixel(GL_BACK_RIGHT), name);
        bind_framebuffer(GL_FRAMEBUFFER, name);
        EXPECT_EQ(gl::integer(GL_FRAMEBUFFER_BINDING), name);
        EXPECT_EQ(gl::CheckFramebufferStatus(GL_FRAMEBUFFER),
                  GL_FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT);
        bind_framebuffer(GL_FRAMEBUFFER, 0);
    }
}

TEST_F(Names, ACoreContextRefusesOursAsNeverGenerated) {
    const TestWindow window({.core = true});
    clear_eyes(red, green);
    for (GLuint name = 1; name <= many; ++name) {
        gl::BindFramebuffer(GL_FRAMEBUFFER, name);
        EXPECT_EQ(gl::GetError(), GL_INVALID_OPERATION);
        gl::BindTexture(GL_TEXTURE_2D, name);
        EXPECT_EQ(gl::GetError(), GL_INVALID_OPERATION);
        EXPECT_EQ(back_eyes(), (Eyes{red, green}));
    }
}

}  // namespace
}  // namespace stereoshim::test
