#include "shim/capture/picture_file.hpp"
#include "shim/support/text.hpp"
#include "tests/support/on_screen.hpp"
#include "tests/support/win32.hpp"

namespace stereoshim::test {
namespace {

namespace fs = std::filesystem;

struct Outcome {
    DWORD status = 0;
    std::string text;  ///< Both output streams.
};

class WindowsLauncher : public OnScreen {
protected:
    void SetUp() override {
        OnScreen::SetUp();
        use({{"LOG", ""}, {"CONFIG", ""}, {"PROGRAM", ""}});
        set_variable("APPDATA", (folder / "roaming").c_str());
        set_variable("LOCALAPPDATA", (folder / "local").c_str());
        fs::create_directory(folder / "my programs");
        fs::copy(PROGRAM, program);
    }

    Outcome run(const std::string& command_line) {
        SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
        win32::Handle output(CreateFileW(win32::wide(folder / "out").c_str(), GENERIC_WRITE,
                                         FILE_SHARE_READ, &inherited, CREATE_ALWAYS, 0, nullptr));
        STARTUPINFOW startup{};
        startup.cb = sizeof startup;
        startup.dwFlags = STARTF_USESTDHANDLES;
        startup.hStdOutput = startup.hStdError = output.get();
        PROCESS_INFORMATION child{};
        std::wstring line = win32::wide(command_line);
        Outcome outcome;
        EXPECT_TRUE(CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, 0, nullptr,
                                   nullptr, &startup, &child));
        WaitForSingleObject(child.hProcess, INFINITE);
        GetExitCodeProcess(child.hProcess, &outcome.status);
        output.reset();
        outcome.text = read_file(folder / "out");
        return outcome;
    }

    Outcome stereoshim(const std::string& arguments) {
        return run("\"" LAUNCHER "\" " + arguments);
    }

    const std::string program = folder / "my programs\\viewer.exe";
    const std::string quoted = "\"" + program + "\"";
};

TEST_F(WindowsLauncher, KeepsTheCommandLineAndTheStatusAndWritesNothing) {
    const std::string command = quoted + R"( "a b"  \"c\" "" d\\ /e:"f g" --output é中)";
    EXPECT_EQ(run(quoted).text, "mono");
    const Outcome outcome = stereoshim("run --output \"right\" -- " + command);
    EXPECT_EQ(outcome.text, "right " + command);
    EXPECT_EQ(outcome.status, 42);
    EXPECT_EQ(std::distance(fs::directory_iterator(folder / "my programs"), {}), 1);
}

TEST_F(WindowsLauncher, TheDllAloneReadsTheFileBesideTheProgramAndLogsToAFile) {
    fs::copy(PROXY, folder / "my programs");
    folder.write("my programs/stereoshim.toml",
                 "[program.viewer]\r\noutput = 'right'\r\nmix = 'mud'");
    EXPECT_THAT(run(quoted).text, testing::StartsWith("right"));
    EXPECT_THAT(read_file(folder / "local/stereoshim/viewer.log"), HasSubstr("'mud'"));

    const Outcome refused = stereoshim("run " + quoted);
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.text, HasSubstr("stereoshim.toml:3"));
}

TEST_F(WindowsLauncher, OurThreadIsOutOfTheDriverHoweverTheProgramEnds) {
    use({{"OPENGL32", FAKE_SYSTEM}, {"OUTPUT", "page-flip"}, {"COMPOSER", "gl"}});
    set_variable("FAKE_SLOW_SWAP", "1");
    for (const char* way : {"", "abruptly", "unseen"})
        EXPECT_EQ(stereoshim("run " + quoted + " " + way).status, 42) << way;
}

TEST_F(WindowsLauncher, TheShortFormPutsAProfilesArgumentsFirst) {
    EXPECT_EQ(stereoshim("--output right --profile pymol " + quoted + " \"a b\"").text,
              "right " + quoted + R"( "-S" "-d" "stereo on" "a b")");
}

TEST_F(WindowsLauncher, AShortcutHoldsItsArgumentsAndCanBeRemoved) {
    const Outcome added = stereoshim("shortcut --output rows " + quoted + " \"é & 中\"");
    ASSERT_THAT(added.text, testing::StartsWith("added "));
    const std::string link(trimmed(std::string_view(added.text).substr(6)));
    EXPECT_THAT(link, testing::EndsWith("viewer (stereo).lnk"));
    const std::wstring argument = L"\"é & 中\"";
    EXPECT_THAT(read_file(link),
                HasSubstr(std::string(reinterpret_cast<const char*>(argument.data()),
                                      argument.size() * sizeof(wchar_t))));
    EXPECT_EQ(stereoshim("shortcut --remove viewer.exe").status, 0);
    EXPECT_FALSE(fs::exists(link));
    EXPECT_EQ(stereoshim("shortcut " + quoted + " %APPDATA%").status, 2);
}

TEST_F(WindowsLauncher, TheWholeDesktopIsRefusedBeforeTheProgramStarts) {
    const Outcome outcome = stereoshim("run --desktop --output top-bottom " + quoted);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.text, HasSubstr("--screen"));
}

TEST_F(WindowsLauncher, ReadsTheUsersFile) {
    folder.write("roaming/stereoshim/config.toml", "[program.VIEWER]\noutput = 'left'");
    EXPECT_THAT(stereoshim("run " + quoted).text, testing::StartsWith("left"));
}

TEST_F(WindowsLauncher, NamesWhatCannotRun) {
    EXPECT_EQ(stereoshim("run no-such-program").status, 127);
    const Outcome text = stereoshim("run \"" + folder.write("notes.exe", "hello") + "\"");
    EXPECT_EQ(text.status, 126);
    EXPECT_THAT(text.text, HasSubstr("not a 32-bit or 64-bit Windows program"));

    fs::copy(LAUNCHER, folder / "stereoshim.exe");
    const Outcome alone = run("\"" + folder / "stereoshim.exe" + "\" run " + quoted);
    EXPECT_EQ(alone.status, 125);
    EXPECT_THAT(alone.text,
                HasSubstr(std::to_string(sizeof(void*) * 8) + "-bit programs are not installed"));
}

TEST_F(WindowsLauncher, WorksFromAFolderOfAnyName) {
    const fs::path tree = win32::wide(folder / "outils é中");
    fs::create_directories(tree / "lib");
    fs::copy(fs::path(LAUNCHER).parent_path(), tree / "bin", fs::copy_options::recursive);
    fs::copy(fs::path(PROXY).parent_path().parent_path(), tree / "lib/stereoshim",
             fs::copy_options::recursive);
    EXPECT_THAT(
        run("\"" + win32::utf8(tree / "bin\\stereoshim.exe") + "\" run --output right " + quoted)
            .text,
        testing::StartsWith("right"));
}

TEST(Proxy, HasTheOrdinalsOfTheSystemsDll) {
    for (const auto& [ordinal, name] : std::map<int, const char*>{{1, "GlmfBeginGlsBlock"},
                                                                  {7, "glAccum"},
                                                                  {344, "wglChoosePixelFormat"},
                                                                  {364, "wglSwapMultipleBuffers"},
                                                                  {368, "wglUseFontOutlinesW"}}) {
        ASSERT_TRUE(GetProcAddress(proxy, name));
        const char* by_number = MAKEINTRESOURCEA(ordinal);  // NOLINT(performance-no-int-to-ptr)
        EXPECT_EQ(GetProcAddress(proxy, by_number), GetProcAddress(proxy, name));
    }
}

TEST_F(WindowsLauncher, RecordsThroughFfmpegAndNeverOverwritesForAVariable) {
    const std::string movie = folder / "" + "-é 1.mkv";
    const std::string run = "run --ffmpeg \"" FAKE_FFMPEG "\" ";
    const Outcome outcome = stereoshim(run + "--frames 1 --record \"" + movie + "\" " + quoted);
    EXPECT_EQ(outcome.status, 0) << outcome.text;
    const std::string stream = read_file(win32::wide(movie));
    constexpr std::size_t headers = 32 + 12;
    ASSERT_EQ(stream.size(), headers + 64 * 32 * 4);
    EXPECT_EQ(stream.substr(headers + 31 * 4, 8), std::string("\xff\0\0\xff\0\xff\0\xff", 8));

    SetEnvironmentVariableW(L"STEREOSHIM_RECORD", win32::wide(movie).c_str());
    EXPECT_EQ(stereoshim(run + quoted).status, 42);
    EXPECT_EQ(read_file(win32::wide(movie)), stream);
    EXPECT_TRUE(eventually([&] {
        return testing::AssertionResult(
            read_file(win32::wide(folder / "" + "-é 1-2.mkv")).starts_with(stream));
    }));
    EXPECT_THAT(stereoshim("run " + quoted).text, HasSubstr("winget install ffmpeg"));
}

TEST_F(WindowsLauncher, ConvertsAndViewsAPicture) {
    const auto file = [this](const char* name) { return " \"" + folder / "" + name + "\" "; };
    stereoshim("run --snapshot" + file("é 中.png") + quoted);
    EXPECT_EQ(stereoshim("convert" + file("é 中.png") + file("中.pns")).text, "");
    EXPECT_EQ(
        stereoshim("view --save-as right --snapshot" + file("seen.png") + file("中.pns")).text, "");
    const Bitmap seen = load_picture(folder / "seen.png");
    const std::uint8_t* middle =
        seen.view().row(seen.size().height / 2) + seen.size().width / 2 * 4;
    EXPECT_THAT(std::vector(middle, middle + 3), testing::ElementsAre(0, 255, 0));
}

}  // namespace
}  // namespace stereoshim::test
