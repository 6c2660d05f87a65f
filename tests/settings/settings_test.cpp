#include <sstream>
#include <thread>

#include <gmock/gmock.h>

#include "shim/settings/resolve.hpp"
#include "shim/settings/save.hpp"
#include "shim/support/text.hpp"
#include "tests/support/files.hpp"

namespace stereoshim::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class SettingsTest : public testing::Test {
protected:
    SettingsTest() {
        sources.variable = [this](const std::string& name) { return variables[name]; };
    }

    ResolvedSettings with_file(const std::string& text) {
        sources.named_file = folder.write("config.toml", text);
        return resolve_settings(sources);
    }

    TemporaryFolder folder;
    std::map<std::string, std::string> variables;
    SettingSources sources;
};

TEST_F(SettingsTest, FlagsBeatVariablesBeatTheProgramsTableBeatsTheTopLevel) {
    sources.program = "/opt/bin/PyMOL.exe";
    sources.flags[find_setting("gap")] = "4";
    variables = {{"STEREOSHIM_GAP", "3"}, {"STEREOSHIM_SHIFT", "3"}};
    const ResolvedSettings resolved = with_file(
        "gap = 1\nshift = 1\nmix = 'gray'\nswap-eyes = true\n"
        "[program.pymol]\ngap = 2\nshift = 2\nmix = 'color'\n"
        "[program.vmd]\noutput = 'rows'\n");
    EXPECT_THAT(resolved.problems, IsEmpty());
    EXPECT_EQ(resolved.values.gap, 4);
    EXPECT_EQ(resolved.values.shift, 3);
    EXPECT_EQ(resolved.values.mix, Mix::color);
    EXPECT_TRUE(resolved.values.swap_eyes);
    EXPECT_EQ(resolved.values.output, Output::automatic);
    EXPECT_THAT(resolved.origins.at(find_setting("mix")),
                HasSubstr("config.toml:8 [program.pymol]"));
}

TEST_F(SettingsTest, AFileAsPeopleSaveItReadsAsACleanOne) {
    sources.program = "pymol";
    const ResolvedSettings resolved = with_file(
        "\xef\xbb\xbf# " + std::string(100, '.') +
        "\r\nOutput = \" Side-By-Side\"\r\nshift = +1.5\r\n"
        "crosstalk = '0.05'\r\n[Program.\"PyMOL.EXE\"]\r\nSWAP-EYES = \"On\"\r\ngap = 0x10");
    EXPECT_THAT(resolved.problems, IsEmpty());
    EXPECT_EQ(resolved.values.output, Output::side_by_side);
    EXPECT_EQ(resolved.values.shift, 1.5);
    EXPECT_EQ(resolved.values.crosstalk, 0.05);
    EXPECT_EQ(resolved.values.gap, 16);
    EXPECT_TRUE(resolved.values.swap_eyes);
}

TEST_F(SettingsTest, ABadValueIsNamedWithItsChoicesAndTheRestStillCounts) {
    const ResolvedSettings resolved = with_file("mix = 'gray'\noutput = 'page-flop'\n");
    EXPECT_THAT(resolved.problems,
                ElementsAre(AllOf(HasSubstr("config.toml:2"), HasSubstr("'page-flop'"),
                                  HasSubstr("output"), HasSubstr("checkerboard"))));
    EXPECT_EQ(resolved.values.output, Output::automatic);
    EXPECT_EQ(resolved.values.mix, Mix::gray);
}

TEST_F(SettingsTest, EachFaultOfAFileHasItsMessage) {
    std::string dotted = "a";
    while (dotted.size() < 900'000) dotted += ".a";
    for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
             {"outptu = 'rows'", "unknown setting 'outptu'; the settings are: source,"},
             {"[program.other]\nfoo = 1", "unknown setting 'foo'"},
             {"[program.other]\ngap = -1", "from 0 to 1000"},
             {"[.pymol]", "config.toml:1"},
             {"[pymol]\ngap = 1", "[program.NAME]"},
             {"[program.python3.11]\ngap = 1", "if the name has a dot"},
             {"program = 3", "[program.NAME]"},
             {"gap = 1\nGAP = 2", "gap is set twice"},
             {"gap = 1.5", "whole number"},
             {"shift = nan", "from -50 to 50"},
             {"shift = '1,5'", "from -50 to 50"},
             {"swap-eyes = 2", "off, on"},
             {"log = ['a']", "log takes one value"},
             {"\noutput = rows",
              "config.toml:2: cannot understand 'output = rows'; write it as: output = \"rows\""},
             {"swap-eyes = True # mine", "write it as: swap-eyes = true"},
             {"--output \u201cRows\u201d\r\n", "write it as: output = \"rows\""},
             {"shift: 1.5", "write it as: shift = 1.5"},
             {"output = rose", "'rose' is not a valid output"},
             {"gap = 1\ngap = 2", "config.toml:2: 'gap' is set twice"},
             {"; a comment", "starts with #"},
             {std::string("\xff\xfeg\0a\0p\0", 8), "UTF-8"},
             {"gap = " + std::string(100'000, '['), "nested"},
             {dotted + " = 1", "limit of 64 dots"},
             {"'#'." + dotted + " = 1", "limit of 64 dots"},
             {std::string((1 << 20) + 1, '#'), "1 MiB"}}) {
        EXPECT_THAT(with_file(text).problems, ElementsAre(HasSubstr(message)));
    }
    EXPECT_THAT(with_file(std::string(1 << 20, '#')).problems, IsEmpty());
}

TEST_F(SettingsTest, OfThousandsOfBadLinesTheFirstFewAreNamed) {
    std::string text;
    for (int line = 5000; line > 0; --line) text += "key" + std::to_string(line) + " = 1\n";
    EXPECT_THAT(with_file(text).problems,
                ElementsAre(HasSubstr("toml:1:"), HasSubstr("toml:2:"), testing::_, testing::_,
                            testing::_, HasSubstr("4995 more")));
}

TEST_F(SettingsTest, ProgramsThatSaveAtOnceKeepEachOthersTablesWhateverTheirNames) {
    with_file("");
    const std::vector<std::string> programs{"one", "two", "three",
#ifndef _WIN32  // Its names are always Unicode.
                                            "mol\xe9"
#endif
    };
    {
        std::vector<std::jthread> savers;
        savers.reserve(programs.size());
        for (const std::string& program : programs) {
            savers.emplace_back([own = sources, program]() mutable {
                own.variable = [](const std::string&) { return std::string(); };
                own.program = program;
                Settings values;
                for (int shift = 1; shift <= 10; ++shift) {
                    values.shift = shift;
                    save_settings(values, own);
                }
            });
        }
    }
    for (const std::string& program : programs) {
        sources.program = program;
        EXPECT_EQ(resolve_settings(sources).values.shift, 10) << program;
    }
}

TEST_F(SettingsTest, AFileThatIsBeingReadIsSavedAllTheSame) {
    with_file("");
    const std::jthread reader([file = std::ifstream(stored_settings(sources).main_file)]() mutable {
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
        file.close();
    });
    Settings values;
    values.shift = 7;
    save_settings(values, sources);
    EXPECT_EQ(resolve_settings(sources).values.shift, 7);
}

TEST(Text, StaysValidUtf8) {
    EXPECT_EQ(printable("mol\xe9 \u00e9\n\xc3"), "mol\\xe9 \u00e9\\x0a\\xc3");
}

TEST_F(SettingsTest, OnlyANamedFileMustExist) {
    sources.default_file = folder / "absent.toml";
    EXPECT_THAT(resolve_settings(sources).problems, IsEmpty());
    variables[config_variable] = folder / "absent.toml";
    EXPECT_THAT(resolve_settings(sources).problems, ElementsAre(HasSubstr("absent.toml")));
    variables[config_variable] = folder / "";
    EXPECT_THAT(resolve_settings(sources).problems, ElementsAre(HasSubstr("is a folder")));
}

TEST_F(SettingsTest, AFileBesideTheProgramBeatsTheUsersButNotANamedOne) {
    sources.default_file = folder.write("user.toml", "gap = 1\nshift = 1");
    sources.file_beside = folder.write("stereoshim.toml", "gap = 2\ncrosstalk = 0.25");
    const Settings layered = resolve_settings(sources).values;
    EXPECT_EQ(std::tuple(layered.gap, layered.shift, layered.crosstalk), std::tuple(2, 1, 0.25));
    const Settings named = with_file("gap = 3").values;
    EXPECT_EQ(std::tuple(named.gap, named.shift, named.crosstalk), std::tuple(3, 0, 0.25));
}

TEST(SettingTable, EveryChoiceAndDefaultReadsBackAsItPrints) {
    for (const Setting& setting : setting_table()) {
        std::vector<std::string> values{setting.syntax.print({})};
        std::istringstream choices(setting.syntax.placeholder == "NAME" ? setting.syntax.values
                                                                        : "");
        for (std::string choice; std::getline(choices >> std::ws, choice, ',');) {
            values.push_back(choice);
        }
        for (const std::string& value : values) {
            Settings settings;
            EXPECT_TRUE(setting.syntax.parse(settings, value)) << value;
            EXPECT_EQ(setting.syntax.print(settings), value);
        }
    }
}

}  // namespace
}  // namespace stereoshim::test
