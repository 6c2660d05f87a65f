#include "shim/control/tuning.hpp"

#include <gmock/gmock.h>

#include "shim/control/request.hpp"
#include "shim/settings/save.hpp"
#include "tests/support/files.hpp"

namespace stereoshim::test {
namespace {

using control::tune;

TEST(Tuning, StepsStartFromWhatAutoChoseAndStopAtTheEndOfTheRange) {
    Settings settings;
    settings.source = Source::rerender;
    ViewStatus shown;
    shown.gap = 1;
    shown.report = {.separation = 2.93, .convergence = 12.34};
    const auto press = [&](Action action) {
        return tune(settings, action, shown, Output::automatic);
    };
    EXPECT_EQ(press(Action::separation_up), "separation 3.25");
    EXPECT_EQ(press(Action::convergence_down), "convergence 12");
    EXPECT_EQ(press(Action::shift_down), "shift -0.25");
    EXPECT_EQ(press(Action::shift_up), "shift 0");
    EXPECT_EQ(press(Action::gap_down), "gap 0");
    EXPECT_EQ(press(Action::gap_down), "gap 0");
    shown.report->convergence = 0;
    EXPECT_THAT(press(Action::convergence_up), testing::HasSubstr("distances are unknown"));
    settings.source = Source::quad;
    EXPECT_THAT(press(Action::separation_up), testing::HasSubstr("sets its depth itself"));
}

TEST(Tuning, NextOutputComesBackToTheFirst) {
    for (const Output first : {Output::automatic, Output::rows, Output::two_screens}) {
        Settings settings;
        settings.output = first;
        ViewStatus shown;
        shown.output = Output::anaglyph;
        int presses = 0;
        do {
            tune(settings, Action::next_output, shown, first);
        } while (++presses < 20 && settings.output != first);
        EXPECT_EQ(presses, first == Output::two_screens ? 11 : 10);
    }
}

TEST(Requests, KeepTheirWordsAndRefuseWhatIsMalformed) {
    using namespace std::string_literals;
    const control::Words words{"snapshot", " a\n\"b\".png "};
    EXPECT_EQ(control::decode(control::encode(words)), words);
    for (const std::string& bad :
         {""s, "status"s, "status\0"s, "\0\0"s, "a\0\0b\0\0"s, std::string(9000, 'a') + "\0\0"s}) {
        EXPECT_THROW(control::decode(bad), std::runtime_error);
    }
}

std::string with_rows(const std::string& file, const std::string& program = "vmd") {
    Settings settings;
    settings.output = Output::rows;
    return with_setting(file, program, *find_setting("output"), settings);
}

TEST(Saving, WithNoProgramWritesAboveAllTables) {
    EXPECT_EQ(with_rows("", ""), "output = \"rows\"\n");
    EXPECT_EQ(with_rows("\xef\xbb\xbf[program.a]\r\ngap = 1\r\n", ""),
              "\xef\xbb\xbfoutput = \"rows\"\r\n\r\n[program.a]\r\ngap = 1\r\n");
    EXPECT_EQ(with_rows("gap = 1 # mine\n[program.a]\noutput = 'left'\n", ""),
              "gap = 1 # mine\noutput = \"rows\"\n[program.a]\noutput = 'left'\n");
    EXPECT_EQ(with_rows("Output = 'left'\n", ""), "Output = \"rows\"\n");
}

TEST(Saving, ChangesOneValueOrAddsOneLineWhereverTheTableIs) {
    for (const auto& [before, after] : std::vector<std::pair<std::string, std::string>>{
             {"", "[program.vmd]\noutput = \"rows\"\n"},
             {"gap = 4 # mine", "gap = 4 # mine\n\n[program.vmd]\noutput = \"rows\"\n"},
             {"[program.vmd]", "[program.vmd]\noutput = \"rows\""},
             {"[Program.VMD]\nOUTPUT='left' # why\n", "[Program.VMD]\nOUTPUT=\"rows\" # why\n"},
             {"[program.vmd]\noutput = \"\"\"\nleft\"\"\"\n", "[program.vmd]\noutput = \"rows\"\n"},
             {"\xef\xbb\xbf[program.vmd]\r\n  gap = 4 # é\r\n# next\r\n[program.b]\r\n",
              "\xef\xbb\xbf[program.vmd]\r\n  gap = 4 # é\r\n  output = \"rows\"\r\n# "
              "next\r\n[program.b]\r\n"},
             {"\xef\xbb\xbfprogram.vmd = {log = 'é', output = 1}",
              "\xef\xbb\xbfprogram.vmd = {log = 'é', output = \"rows\"}"},
             {"program.vmd = { gap = 4 }\n", "program.vmd = { output = \"rows\", gap = 4 }\n"},
             {"[program]\nvmd.gap = 4\nb.gap = 5\n",
              "[program]\nvmd.gap = 4\nvmd.output = \"rows\"\nb.gap = 5\n"}}) {
        EXPECT_EQ(with_rows(before), after);
    }
    EXPECT_EQ(with_rows("", "a.\"b\"]\n"), "[program.\"a.\\\"b\\\"]\\n\"]\noutput = \"rows\"\n");
}

TEST(Saving, WhatIsSavedReadsBackAndAFileWithAFaultIsLeftAlone) {
    TemporaryFolder folder;
    SettingSources sources;
    sources.variable = [](const std::string&) { return std::string(); };
    sources.default_file = folder / "new/config.toml";
    sources.program = "Viewer-2.1.exe";
    Settings settings;
    control::assign(settings, {"swap-eyes=on", "shift=-1.25", "convergence=1e30", "screen=01",
                               "emitter=serial:C:\\\"a'", "hotkeys=off"});
    save_settings(settings, sources);
    const ResolvedSettings read = resolve_settings(sources);
    for (const Setting& setting : setting_table())
        EXPECT_EQ(setting.syntax.print(read.values), setting.syntax.print(settings));

    folder.write("new/config.toml", "output = ");
    EXPECT_THROW(save_settings(settings, sources), std::runtime_error);
    EXPECT_EQ(read_file(sources.default_file), "output = ");
}

}  // namespace
}  // namespace stereoshim::test
