// Scenes that reach the window through the program's own framebuffer objects, as a toolkit's do.
#include "tests/sources/test_scene.hpp"
#include "tests/support/ctl.hpp"

namespace stereoshim::test {
namespace {

struct TargetSpec {
    Size size{200, 120};
    GLenum kind = GL_TEXTURE_2D;
    GLenum format = GL_RGBA8;
    int samples = 0;
};

struct Target {
    explicit Target(const TargetSpec& spec = {}) : size(spec.size) {
        gl::CreateFramebuffers(1, &framebuffer);
        const auto [width, height] = size;
        if (spec.kind == GL_RENDERBUFFER) {
            gl::CreateRenderbuffers(1, &color);
            gl::NamedRenderbufferStorageMultisample(color, spec.samples, spec.format, width,
                                                    height);
            gl::NamedFramebufferRenderbuffer(framebuffer, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                             color);
        } else {
            gl::CreateTextures(spec.kind, 1, &color);
            spec.samples ? gl::TextureStorage2DMultisample(color, spec.samples, spec.format, width,
                                                           height, GL_TRUE)
                         : gl::TextureStorage2D(color, 1, spec.format, width, height);
            gl::NamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, color, 0);
        }
        gl::CreateRenderbuffers(1, &depth);
        gl::NamedRenderbufferStorageMultisample(depth, spec.samples, GL_DEPTH24_STENCIL8, width,
                                                height);
        gl::NamedFramebufferRenderbuffer(framebuffer, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER,
                                         depth);
    }

    /// Leaves the binding and the viewport as they were.
    void draw(const std::function<void()>& drawing, bool clears = true) const {
        const GLuint before = gl::integer(GL_DRAW_FRAMEBUFFER_BINDING);
        gl::PushAttrib(GL_VIEWPORT_BIT | GL_ENABLE_BIT);
        gl::BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        gl::Viewport(0, 0, size.width, size.height);
        gl::Enable(GL_DEPTH_TEST);
        if (clears) gl::Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
        drawing();
        gl::BindFramebuffer(GL_FRAMEBUFFER, before);
        gl::PopAttrib();
    }

    void blit(GLuint to = gl::integer(GL_DRAW_FRAMEBUFFER_BINDING)) const {
        gl::BlitNamedFramebuffer(framebuffer, to, 0, 0, size.width, size.height, 0, 0, size.width,
                                 size.height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }

    Size size;
    GLuint framebuffer = 0;
    GLuint color = 0;
    GLuint depth = 0;
};

void textured_square(GLuint texture, double distance, double half_side) {
    gl::BindTexture(GL_TEXTURE_2D, texture);
    gl::TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl::TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl::Enable(GL_TEXTURE_2D);
    set_color(white);
    gl::Begin(GL_TRIANGLE_STRIP);
    for (int corner = 0; corner < 4; ++corner) {
        const int right = corner % 2;
        const int up = corner / 2;
        gl::TexCoord2i(right, up);
        gl::Vertex3d((2 * right - 1) * half_side, (2 * up - 1) * half_side, -distance);
    }
    gl::End();
    gl::Disable(GL_TEXTURE_2D);
}

void paint(GLuint texture) {
    gl::Disable(GL_DEPTH_TEST);
    for (const GLenum matrix : {GL_PROJECTION, GL_MODELVIEW}) {
        gl::MatrixMode(matrix);
        gl::LoadIdentity();
    }
    textured_square(texture, 0, 1);
}

/// Ours too.
int count_textures() {
    int count = 0;
    for (GLuint name = 1; name < 2000; ++name) count += gl::IsTexture(name);
    return count;
}

class Framebuffers : public TestScene {
protected:
    void TearDown() override {
        if (window) {
            EXPECT_EQ(gl::GetError(), GL_NO_ERROR);
        }
        TestScene::TearDown();
    }

    /// With something translucent, and something that only the right eye sees.
    const Drawing scene = [this] {
        perspective();
        markers();
        square(0xff00ff, 1.4, -6, 20, 0.5);
        gl::Enable(GL_BLEND);
        gl::BlendFunc(GL_ONE, GL_ONE);
        square(0x008080, 3, 0, 7);
        gl::Disable(GL_BLEND);
    };
};

TEST_F(Framebuffers, EachKindOfImageCarriesBothEyesThroughBlits) {
    open("rerender");
    for (const TargetSpec& spec : {TargetSpec{},
                                   {.kind = GL_RENDERBUFFER},
                                   {.kind = GL_RENDERBUFFER, .samples = 4},
                                   {.kind = GL_TEXTURE_2D_MULTISAMPLE, .samples = 4},
                                   {.kind = GL_TEXTURE_RECTANGLE},
                                   {.format = GL_SRGB8_ALPHA8},
                                   {.format = GL_RGBA16F}}) {
        const Target drawn(spec);
        const Target resolved({.format = spec.format});
        EXPECT_TRUE(is_true_stereo([&] {
            drawn.draw(scene);
            drawn.blit(resolved.framebuffer);
            resolved.blit();
        })) << std::hex
            << spec.kind << ' ' << spec.format;
    }
    EXPECT_EQ(log(), "");
}

TEST_F(Framebuffers, PassesAndCopiesCarryThemAndThePaintStaysFlat) {
    open("rerender");
    const Target drawn;
    const Target filtered;
    const Target copied;
    GLuint defined_anew = 0;
    gl::GenTextures(1, &defined_anew);
    EXPECT_TRUE(is_true_stereo([&] {
        drawn.draw([&] {
            scene();
            gl::BindTexture(GL_TEXTURE_2D, defined_anew);
            gl::CopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 0, 0, size.width, size.height, 0);
        });
        filtered.draw([&] { paint(defined_anew); });
        gl::CopyImageSubData(filtered.color, GL_TEXTURE_2D, 0, 0, 0, 0, copied.color, GL_TEXTURE_2D,
                             0, 0, 0, 0, size.width, size.height, 1);
        paint(copied.color);
        in_pixels();
        set_color(yellow);
        gl::Recti(90, 10, 130, 30);
    }));
}

TEST_F(Framebuffers, AnIntegerImageIsReadByAShader) {
    open("rerender");
    const Target ids({.format = GL_R32UI});
    const GLuint write = use_shaders("void main() { gl_Position = ftransform(); }",
                                     "#version 130\nout uint id; void main() { id = 7u; }");
    const GLuint read =
        use_shaders("void main() { gl_Position = gl_Vertex; }",
                    "#version 130\nuniform usampler2D ids; void main() {"
                    "gl_FragColor = vec4(texelFetch(ids, ivec2(gl_FragCoord.xy), 0).r == 7u); }");
    EXPECT_TRUE(is_true_stereo([&] {
        ids.draw(
            [&] {
                const std::array<GLuint, 4> none{};
                gl::ClearBufferuiv(GL_COLOR, 0, none.data());
                gl::Clear(GL_DEPTH_BUFFER_BIT);
                gl::UseProgram(write);
                scene();
            },
            false);
        gl::UseProgram(read);
        paint(ids.color);
    }));
}

TEST_F(Framebuffers, TheRightEyeOfAFloatImageHasMipmapsToo) {
    open("rerender");
    Target drawn;
    gl::CreateTextures(GL_TEXTURE_2D, 1, &drawn.color);
    gl::TextureStorage2D(drawn.color, 3, GL_RGBA16F, size.width, size.height);
    gl::NamedFramebufferTexture(drawn.framebuffer, GL_COLOR_ATTACHMENT0, drawn.color, 0);
    const GLuint blur =
        use_shaders("void main() { gl_Position = gl_Vertex; }",
                    "#version 130\nuniform sampler2D picture; void main() {"
                    "gl_FragColor = textureLod(picture, gl_FragCoord.xy / vec2(200, 120), 2); }");
    EXPECT_TRUE(is_true_stereo([&] {
        gl::UseProgram(0);
        drawn.draw(scene);
        gl::BindTexture(GL_TEXTURE_2D, drawn.color);
        gl::GenerateMipmap(GL_TEXTURE_2D);
        gl::UseProgram(blur);
        gl::Disable(GL_DEPTH_TEST);
        gl::Recti(-1, -1, 1, 1);
    }));
}

TEST_F(Framebuffers, APictureThatIsCopiedFromTheWindowKeepsBothEyes) {
    open("rerender");
    const Target copy;
    const Picture drawn = show([&] {
        scene();
        gl::CopyTextureSubImage2D(copy.color, 0, 0, 0, 0, 0, size.width, size.height);
    });
    EXPECT_EQ(parallax_of(drawn, red), -8);
    EXPECT_TRUE(show([&] { paint(copy.color); }) == drawn);
}

TEST_F(Framebuffers, AnotherContextPaintsWhatWasDrawnOnce) {
    open("rerender");
    const Target drawn;
    {
        const TestWindow hidden({.stereo = false, .area = {300, 0, 1, 1}}, &*window);
        GLuint framebuffer = 0;
        gl::CreateFramebuffers(1, &framebuffer);
        gl::NamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, drawn.color, 0);
        gl::NamedFramebufferRenderbuffer(framebuffer, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER,
                                         drawn.depth);
        Target there = drawn;
        there.framebuffer = framebuffer;
        there.draw(scene);
    }
    window->make_current();
    for (int time = 0; time < 3; ++time) {
        const Picture shown = show([&] { paint(drawn.color); });
        EXPECT_EQ(parallax_of(shown, red), -8);
        EXPECT_EQ(parallax_of(shown, blue), 4);
    }

    ctl({"set", "convergence=5"});
    EXPECT_TRUE(eventually([&] {
        const Picture shown = show([&] { paint(drawn.color); });
        return testing::AssertionResult(parallax_of(shown, red) == 0 &&
                                        parallax_of(shown, blue) == 6);
    }));
}

TEST_F(Framebuffers, ComfortComesFromTheViewThatIsShownEvenIfItIsNeverDrawnAgain) {
    open("rerender", {.stereo = false}, true);
    const Target drawn;
    const Target picking;
    drawn.draw([&] {
        perspective(0.01, 1000);
        markers({19, 20, 21});
        gl::Clear(GL_DEPTH_BUFFER_BIT);
    });
    picking.draw([&] {
        orthographic();
        markers({2, 3, 30}, false);
    });
    EXPECT_TRUE(settles([&] { paint(drawn.color); }));
}

TEST_F(Framebuffers, ATextureThatTheSceneWearsIsTheSameForBothEyes) {
    open("rerender");
    for (const Size shape : {Size{64, 64}, {128, 32}}) {
        const Target decal({.size = shape});
        const Drawing drawing = [&] {
            const bool is_right = std::exchange(is_right_eye, false);
            decal.draw(scene);
            is_right_eye = is_right;
            perspective();
            textured_square(decal.color, 5, 3.2);
        };
        for (int frame = 0; frame < 2; ++frame) EXPECT_TRUE(is_true_stereo(drawing)) << shape.width;
    }
}

TEST_F(Framebuffers, ASquareViewIsStillAView) {
    open("rerender");
    const Target drawn({.size = {100, 100}});
    const Picture shown = show([&] {
        drawn.draw(scene);
        paint(drawn.color);
    });
    EXPECT_EQ(parallax_of(shown, red), -8);
}

TEST_F(Framebuffers, ReadingAndCountingSeeTheLeftEyeAlone) {
    open("rerender");
    const Target drawn;
    drawn.draw([&] {
        GLuint query = 0;
        gl::GenQueries(1, &query);
        gl::BeginQuery(GL_SAMPLES_PASSED, query);
        perspective();
        square(red, 0, 0, 5);
        gl::EndQuery(GL_SAMPLES_PASSED);
        GLuint samples = 0;
        gl::GetQueryObjectuiv(query, GL_QUERY_RESULT, &samples);
        EXPECT_EQ(samples, 40 * 40);
        EXPECT_EQ(pixel(GL_COLOR_ATTACHMENT0, 119, 60), red);
        EXPECT_EQ(pixel(GL_COLOR_ATTACHMENT0, 79, 60), black);
        EXPECT_EQ(gl::integer(GL_DRAW_FRAMEBUFFER_BINDING), drawn.framebuffer);
    });
}

TEST_F(Framebuffers, UploadsAndMaskedClearsReachBothEyes) {
    open("rerender");
    const Target drawn;
    const std::vector<Color> patch(size.area(), 0xffffff00);
    const auto upload = [&](Size area) {
        gl::TextureSubImage2D(drawn.color, 0, 0, 0, area.width, area.height, GL_BGRA,
                              GL_UNSIGNED_BYTE, patch.data());
    };
    EXPECT_TRUE(is_true_stereo([&] {
        drawn.draw([&] {
            scene();
            gl::ColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_TRUE);
            gl::Clear(GL_COLOR_BUFFER_BIT);
            gl::ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        });
        upload({100, 30});
        paint(drawn.color);
    }));
    EXPECT_TRUE(is_flat([&] {
        upload(size);
        paint(drawn.color);
    }));
}

TEST_F(Framebuffers, ATwinFollowsNewStorageAndGoesWithItsOriginal) {
    open("rerender");
    Target drawn;
    show(scene);
    show(scene);
    const auto draw_in_new_texture = [&] {
        gl::DeleteTextures(1, &drawn.color);
        gl::GenTextures(1, &drawn.color);
        for (const Size storage : {Size{50, 30}, size}) {
            gl::BindTexture(GL_TEXTURE_2D, drawn.color);
            gl::TexImage2D(GL_TEXTURE_2D, 0, GL_RGB, storage.width, storage.height, 0, GL_RGB,
                           GL_UNSIGNED_BYTE, nullptr);
            gl::NamedFramebufferTexture(drawn.framebuffer, GL_COLOR_ATTACHMENT0, drawn.color, 0);
            drawn.draw(scene);
        }
        EXPECT_EQ(parallax_of(show([&] { paint(drawn.color); }), red), -8);
    };
    for (int time = 0; time < 3; ++time) draw_in_new_texture();
    const int textures = count_textures();
    for (int time = 0; time < 20; ++time) draw_in_new_texture();
    EXPECT_LE(count_textures(), textures + 2);  // The reader may still hold a frame's.
}

TEST_F(Framebuffers, WhateverFollowsALongRunOfDrawsFindsAllOfThem) {
    open("rerender");
    const Target drawn;
    const auto run_of = [&](Color color) {
        perspective();
        gl::Disable(GL_DEPTH_TEST);
        for (int index = 0; index < 50; ++index) square(index < 49 ? white : color, 0, 0, 5);
    };
    std::vector<Color> texels(size.area());
    const std::vector<std::function<Color()>> readers{
        [] { return pixel(GL_COLOR_ATTACHMENT0, 100, 60); },
        [&] {
            gl::GetTextureImage(drawn.color, 0, GL_BGRA, GL_UNSIGNED_BYTE, 4 * size.area(),
                                texels.data());
            return texels[60 * size.width + 100] & white;
        },
        [&] {
            const Target copy;
            gl::CopyImageSubData(drawn.color, GL_TEXTURE_2D, 0, 100, 60, 0, copy.color,
                                 GL_TEXTURE_2D, 0, 0, 0, 0, 1, 1, 1);
            gl::GetTextureImage(copy.color, 0, GL_BGRA, GL_UNSIGNED_BYTE, 4 * size.area(),
                                texels.data());
            return texels[0] & white;
        }};
    drawn.draw([&] { run_of(red); });  // The next pictures are expected to be as long.
    for (const auto& read : readers) {
        drawn.draw([&] {
            run_of(green);
            EXPECT_EQ(read(), green);
        });
    }
    EXPECT_TRUE(is_true_stereo([&] {
        drawn.draw([&] {
            run_of(red);
            gl::TextureSubImage2D(drawn.color, 0, 100, 60, 10, 10, GL_BGRA, GL_UNSIGNED_BYTE,
                                  texels.data());
            for (int index = 0; index < 50; ++index)
                square(blue + index * 0x400, index - 25, 9, 20);
        });
        paint(drawn.color);
    }));
}

TEST_F(Framebuffers, ASecondPassFindsTheDepthsOfTheFirstHoweverManyDrawsLieBetween) {
    open("rerender");
    const Target drawn;
    const Drawing two_passes = [&] {
        perspective();
        gl::LoadIdentity();
        gl::Translated(0, 0, -9);
        for (const GLenum function : {GL_LESS, GL_EQUAL}) {
            gl::DepthFunc(function);
            set_color(function == GL_LESS ? red : green);
            ball(4);
        }
        gl::DepthFunc(GL_LESS);
    };
    for (int frame = 0; frame < 3; ++frame) {
        const Picture shown = show([&] {
            drawn.draw(two_passes);
            paint(drawn.color);
        });
        EXPECT_THAT(shown.pixels,
                    testing::AllOf(testing::Contains(green), testing::Not(testing::Contains(red))));
    }
}

TEST_F(Framebuffers, ReprojectWorksThereToo) {
    open("reproject");
    const Target drawn;
    const Picture shown = show([&] {
        drawn.draw(scene);
        paint(drawn.color);
    });
    EXPECT_EQ(parallax_of(shown, red), -8);
    EXPECT_EQ(parallax_of(shown, blue), 4);
}

class QuadBuffersInAToolkit : public Framebuffers,
                              public testing::WithParamInterface<const char*> {};

TEST_P(QuadBuffersInAToolkit, TheChosenEyesReachTheWindowWithNoCameraOfOurs) {
    open(GetParam(), {});
    const Target drawn({.kind = GL_RENDERBUFFER, .samples = 4});
    const Target resolved;
    const Drawing own_stereo = [&] {
        gl::PushAttrib(GL_COLOR_BUFFER_BIT);
        for (const GLenum eye : {GL_BACK_RIGHT, GL_BACK_LEFT}) {
            gl::DrawBuffer(eye);
            gl::Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
            perspective();
            square(red, eye == GL_BACK_RIGHT ? 0.5 : 0, 0, 5);
        }
        gl::PopAttrib();
        square(blue, 0, 8, 20, 2);
    };
    for (const bool blits : {false, true}) {
        const Picture shown = show([&] {
            drawn.draw(own_stereo);
            drawn.blit(resolved.framebuffer);
            blits ? resolved.blit() : paint(resolved.color);
        });
        EXPECT_EQ(parallax_of(shown, red), 10);
        EXPECT_EQ(parallax_of(shown, blue), 0);
    }
}

INSTANTIATE_TEST_SUITE_P(Sources, QuadBuffersInAToolkit, testing::Values("quad", "rerender"),
                         [](const auto& info) { return info.param; });

}  // namespace
}  // namespace stereoshim::test
