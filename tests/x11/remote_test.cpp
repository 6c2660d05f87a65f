// Stacked with an interposer that behaves as VirtualGL does.
#include "tests/support/on_screen.hpp"
#include "tests/support/shell.hpp"

namespace stereoshim::test {
namespace {

// A sanitizer must be the first to wrap dlopen.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)

class Remote : public OnScreen {
protected:
    static std::string output_of(const std::string& command) {
        const Outcome outcome = shell(
            "printf '%s\\n' '#!/bin/sh' 'LD_PRELOAD=$PROBES/libvglfaker.so:$LD_PRELOAD exec "
            "\"$@\"' "
            ">vglrun; chmod +x vglrun\n" +
            command);
        EXPECT_EQ(outcome.status, 0) << command;
        EXPECT_EQ(outcome.err, "") << command;
        return outcome.out;
    }

    static std::string sent_twice(const std::string& color) {
        return "sent\n" + color + "\nsent\n" + color + "\n";
    }
};

TEST_F(Remote, OurOutputIsSentInEitherOrderAndByEveryRouteToGl) {
    ASSERT_EQ(output_of("./vglrun linked_to_gl"), sent_twice("0000ff"));
    for (const std::string launchers : {"./vglrun stereoshim run --output right -- ",
                                        "stereoshim run --output right -- ./vglrun "}) {
        for (const char* program : {"linked_to_gl", "linked_to_glvnd", "loading dlsym libGL.so.1",
                                    "loading default libGL.so.1", "loading proc libGLX.so.0"}) {
            EXPECT_EQ(output_of(launchers + program), sent_twice("00ff00")) << launchers << program;
        }
        EXPECT_EQ(output_of(launchers + "linked_to_gl copy"), "copied\n" + sent_twice("00ff00"));
        EXPECT_EQ(output_of(launchers + "loading plain $PROBES/libplugin.so"),
                  "host\n" + sent_twice("00ff00"));
    }
}

TEST_F(Remote, ARelinkedProgramNeedsNoLauncher) {
    EXPECT_EQ(output_of("STEREOSHIM_OUTPUT=right ./vglrun relinked"), sent_twice("00ff00"));
}

TEST_F(Remote, ItsOwnStereoIsUsedOnlyForOutputNative) {
    const std::string anaglyph = shell("stereoshim run linked_to_gl").out.substr(0, 6);
    EXPECT_EQ(output_of("./vglrun stereoshim run linked_to_gl"), sent_twice(anaglyph));
    EXPECT_EQ(output_of("./vglrun stereoshim run --output native linked_to_gl"),
              sent_twice("0000ff"));
}

#endif

}  // namespace
}  // namespace stereoshim::test
