#include <malloc.h>
#include <sys/resource.h>

#include <thread>

#include "tests/support/ctl.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/x11.hpp"

namespace stereoshim::test {
namespace {

struct Usage {
    long kilobytes = 0;
    long heap_bytes = static_cast<long>(mallinfo2().uordblks + mallinfo2().hblkhd);
    std::ptrdiff_t threads =
        std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
    std::ptrdiff_t files = std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {});

    Usage() {
        malloc_trim(0);  // Or what is free but kept by the C library would count.
        std::ifstream("/proc/self/statm") >> kilobytes >> kilobytes;
        kilobytes *= sysconf(_SC_PAGESIZE) / 1024;
    }
};

/// The variable SOAK makes these a hundred times as long.
class Soak : public OnScreen {
protected:
    void expect_flat_usage(int rounds, long bytes_a_round, const std::function<void(int)>& round) {
        if (std::getenv("SOAK")) rounds *= 100;
        for (int number = 0; number < rounds / 5; ++number) round(number);
        const Usage before;
        for (int number = 0; number < rounds; ++number) round(number);
        const Usage after;
        std::cout << rounds << " rounds: " << after.heap_bytes - before.heap_bytes
                  << " bytes more\n";
        if (frees_memory_at_once) {
            EXPECT_LT(after.kilobytes - before.kilobytes, 8192);
            EXPECT_LT(after.heap_bytes - before.heap_bytes, rounds * bytes_a_round);
        }
        EXPECT_EQ(after.threads, before.threads);
        EXPECT_LE(after.files, before.files + 1);
        EXPECT_EQ(log(), "");
    }

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    static constexpr bool frees_memory_at_once = false;
#else
    static constexpr bool frees_memory_at_once = true;
#endif
};

TEST_F(Soak, WindowsAndContexts) {
    const TestWindow lasting;
    expect_flat_usage(100, 20000, [&](int number) {
        const TestWindow window({.area = {0, 0, 256, 256}}, number % 2 ? &lasting : nullptr);
        show_red_and_green(window);
        XSync(display(), True);  // Nobody reads these windows' events.
    });
}

TEST_F(Soak, Frames) {
    const TestWindow window;
    expect_flat_usage(10000, 50, [&](int number) {
        clear_eyes(number, green);
        cover(blue);
        window.swap();
    });
}

class Faults : public OnScreen {
protected:
    void SetUp() override {
        OnScreen::SetUp();
        use({{"OUTPUT", "right"}});
    }

    static testing::AssertionResult still_works(const TestWindow& window) {
        show_red_and_green(window);
        return comes_to([&] { return window.capture().at(9, 50); }, green);
    }
};

TEST_F(Faults, AWindowIsMinimisedInMidFrame) {
    use({{"OUTPUT", "page-flip"}});
    const TestWindow window;
    for (int frame = 0; frame < 10; ++frame) {
        clear(GL_BACK_LEFT, blue);
        frame % 4 == 1 ? XMapWindow(display(), window.native().window)
                       : XUnmapWindow(display(), window.native().window);
        clear(GL_BACK_RIGHT, blue);
        window.swap();
    }
    EXPECT_TRUE(still_works(window));
}

TEST_F(Faults, AWindowIsOnePixelOrPastTheDriversLimit) {
    TestWindow window;
    for (const Size size : {Size{1, 1}, {gl::integer(GL_MAX_TEXTURE_SIZE) + 100, 2}}) {
        window.place(whole(size));
        gl::Viewport(0, 0, 0, 0);
        show_red_and_green(window);
    }
    window.place({0, 0, 64, 64});
    EXPECT_TRUE(still_works(window));
}

TEST_F(Faults, TheDiskIsFullAtASnapshot) {
    const TestWindow window;
    show_red_and_green(window);
    const std::string file = folder.write("a.png", "the old one");
    rlimit limit{};
    getrlimit(RLIMIT_FSIZE, &limit);
    const rlimit full{20, limit.rlim_max};
    setrlimit(RLIMIT_FSIZE, &full);
    const std::string reply = ctl({"snapshot", file});
    setrlimit(RLIMIT_FSIZE, &limit);
    EXPECT_THAT(reply, HasSubstr("cannot write"));
    EXPECT_EQ(read_file(file), "the old one");
    EXPECT_TRUE(still_works(window));
}

Outcome with_refusal(const std::string& refusal) {
    return shell(refusal +
                 "=1 stereoshim run --output right --composer memory sh -c "
                 "'LD_PRELOAD=$LD_PRELOAD:$PROBES/libfake_driver.so linked_to_gl' | grep -v swap");
}

TEST_F(Faults, WhenTheDriverRefusesTexturesTheLeftEyeShowsAndTheLogSaysWhy) {
    const Outcome outcome = with_refusal("REFUSE_TEXTURES");
    EXPECT_EQ(outcome.out, "ff0000\nff0000\n");
    EXPECT_THAT(outcome.err,
                testing::MatchesRegex("stereoshim: showing only the left eye, because [^\n]*"
                                      "cannot draw to a buffer[^\n]*\n"));
}

TEST_F(Faults, WhenTheDriverRefusesSharingTheProgramsOwnSwapStillShowsTheOutput) {
    const Outcome outcome = with_refusal("REFUSE_SHARING");
    EXPECT_EQ(outcome.out, "00ff00\n00ff00\n");
    EXPECT_EQ(outcome.err,
              "stereoshim: hotkeys, flipping and other screens are off, because the driver gave us "
              "no context of our own\n");
}

TEST_F(Faults, AnotherThreadExitsWhilePagesFlip) {
    EXPECT_EQ(shell("for run in 1 2 3 4 5; do for composer in gl memory; do\n"
                    "stereoshim run --output page-flip --composer $composer linked_to_gl "
                    "exit-elsewhere >/dev/null; printf $?; done; done")
                  .out,
              "4444444444");
}

#ifndef __SANITIZE_THREAD__  // It cannot enter the probe `loading`, which has no sanitizer.
TEST_F(Faults, APlugInAndItsGlAreUnloadedWhilePagesFlip) {
    const Outcome outcome =
        shell("stereoshim run --output page-flip --log /dev/null loading unload libplugin.so");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, testing::EndsWith("unloaded\n"));
}
#endif

TEST_F(Faults, ApitraceComesBeforeOrAfterUs) {
    const Outcome outcome = shell(
        "tracer=$(ls /usr/lib/x86_64-linux-gnu/apitrace/wrappers/glxtrace.so); export tracer\n"
        "for order in '$tracer:$LD_PRELOAD' '$LD_PRELOAD:$tracer'; do rm -f trace\n"
        "  TRACE_FILE=trace stereoshim run --output right sh -c \"LD_PRELOAD=$order "
        "linked_to_gl\"; echo $?\n"
        "  apitrace dump trace | grep -q 'glClear(' && echo traced\n"
        "done");
    EXPECT_EQ(outcome.out, "00ff00\n00ff00\n0\ntraced\n00ff00\n00ff00\n0\ntraced\n") << outcome.err;
}

}  // namespace
}  // namespace stereoshim::test
