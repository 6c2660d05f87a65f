#include "tests/api/scenes.hpp"
#include "tests/samples/running_sample.hpp"

namespace stereoshim::test {

namespace reader {  // Xlib has an Atom too.
extern "C" {
#include "samples/molecule/reader.h"
}
}  // namespace reader

namespace {

using testing::AssertionResult;

/// The first and last column of an area in which some pixel has one of these bits.
std::pair<int, int> lit_columns(const Picture& picture, const Rect& area, Color bits = 0xc0c0c0) {
    std::pair columns(area.width, -1);
    const Rect part = intersection(area, whole(picture.size));
    for (int y = part.y; y < part.y + part.height; ++y) {
        const Color* row = &picture.pixels[y * picture.size.width + part.x];
        for (int x = 0; x < part.width; ++x) {
            if (row[x] & bits) columns = {std::min(columns.first, x), std::max(columns.second, x)};
        }
    }
    return columns;
}

/// Between the middles of what is lit in two areas.
AssertionResult has_parallax(const Picture& picture, const Rect& left, const Rect& right,
                             double expected, Color bits = 0xc0c0c0, double tolerance = 1) {
    const auto [left_first, left_last] = lit_columns(picture, left, bits);
    const auto [right_first, right_last] = lit_columns(picture, right, bits);
    if (left_last < 0 || right_last < 0) return testing::AssertionFailure() << "an eye is black";
    const double found = (right_first + right_last - left_first - left_last) / 2.0;
    return AssertionResult(std::abs(found - expected) <= tolerance) << "the parallax is " << found;
}

class SampleRuns : public OnScreen {};

class Tquad : public OnScreen, public testing::WithParamInterface<std::vector<std::string>> {};

TEST_P(Tquad, HasThePublishedParallax) {
    use({{"OUTPUT", "top-bottom"}});
    const RunningSample tquad(GetParam());
    const Rect top{0, 0, 600, 300};
    const Rect bottom{0, 300, 600, 300};
    ASSERT_TRUE(eventually(
        [&] { return AssertionResult(lit_columns(tquad.capture(), bottom).second > 0); }));
    // The sphere's outline lies at a depth of 3 - 1.3 * 1.3 / 3, give or take a facet.
    tquad.press('2');
    const double parallax = 600 * 0.07 * (1 - 0.2 / 0.07 / 2.437);
    EXPECT_TRUE(eventually([&] {
        const Picture shown = tquad.capture();
        const auto [first, last] = lit_columns(shown, top);
        if (std::abs(last - first - 289) > 4) return testing::AssertionFailure() << last - first;
        return has_parallax(shown, top, bottom, parallax, 0xc0c0c0, 2);
    }));
}

INSTANTIATE_TEST_SUITE_P(EachMode, Tquad,
                         testing::Values(std::vector<std::string>{"tquad", "--single"},
                                         std::vector<std::string>{"tquad", "--quad"},
                                         std::vector<std::string>{"tquad", "--quad", "--single"}));

TEST_F(SampleRuns, TquadsViewportsCanGoToAnotherOutput) {
    use({{"SOURCE", "above-below"}, {"OUTPUT", "side-by-side"}});
    const RunningSample tquad({"tquad"});
    EXPECT_TRUE(eventually([&] {
        const Picture shown = tquad.capture();
        // Both eyes now cross the rows that the program left black.
        return AssertionResult(lit_columns(shown, {0, 290, 300, 20}).second > 0 &&
                               lit_columns(shown, {300, 290, 300, 20}).second > 0);
    }));
}

TEST_F(SampleRuns, SplitScreenHasAllInFrontOfInfinity) {
    const RunningSample sample({"split-screen"});
    const double focal_length = 240 / std::tan(35 * 3.14159 / 180);
    EXPECT_TRUE(eventually([&] {
        return has_parallax(sample.capture(), {0, 0, 480, 480}, {480, 0, 480, 480},
                            -0.1 * focal_length / 2, 0xf00000);
    }));
}

TEST_F(SampleRuns, MoleculeHasDepthAndTurnsWithTheMouse) {
    use({{"OUTPUT", "top-bottom"}});
    // Oxygen lies toward the viewer, and then away after half a turn.
    const std::string file = folder.write("a.xyz", "2\n\nN 3 0 -4\nO -3 0 4\n");
    const RunningSample molecule({"molecule", file});
    const auto oxygen_has = [&](double parallax) {
        return eventually([&] {
            return has_parallax(molecule.capture(), {0, 0, 640, 240}, {0, 240, 640, 240}, parallax,
                                0x800000);
        });
    };
    EXPECT_TRUE(oxygen_has(-9));
    molecule.drag(360);
    EXPECT_TRUE(oxygen_has(7));
}

struct MonoRun {
    const char* source;
    bool with_surface;
    double least_decibels;
};

class MonoMolecule : public OnScreen, public testing::WithParamInterface<MonoRun> {
protected:
    static Picture picture_of(std::vector<std::string> command) {
        if (GetParam().with_surface) command.emplace_back("--surface");
        const RunningSample sample(command);
        Picture shown;
        EXPECT_TRUE(eventually([&] {
            const Picture before = std::exchange(shown, sample.capture());
            return AssertionResult(shown == before &&
                                   lit_columns(shown, {0, 200, 640, 80}).second > 0);
        }));
        return shown;
    }
};

double peak_signal_to_noise(const Picture& a, const Picture& b) {
    double squares = 1;
    for (std::size_t pixel = 0; pixel < a.pixels.size(); ++pixel) {
        for (const int shift : {0, 8, 16}) {
            const int error = static_cast<int>(a.pixels[pixel] >> shift & 255) -
                              static_cast<int>(b.pixels.at(pixel) >> shift & 255);
            squares += error * error;
        }
    }
    return 10 * std::log10(255.0 * 255 * 3 * a.size.area() / squares);
}

TEST_P(MonoMolecule, TheRightEyeIsThePictureFromThatEye) {
    const Picture from_that_eye = picture_of({"molecule", "--eye", "4"});
    const Picture from_the_left = picture_of({"molecule", "--mono"});
    use({{"SOURCE", GetParam().source},
         {"OUTPUT", "right"},
         {"SEPARATION", "4"},
         {"CONVERGENCE", "4"}});
    const double decibels = peak_signal_to_noise(picture_of({"molecule", "--mono"}), from_that_eye);
    RecordProperty("decibels", std::to_string(decibels));
    EXPECT_GT(decibels, GetParam().least_decibels);
    EXPECT_LT(peak_signal_to_noise(from_the_left, from_that_eye), 33);
}

INSTANTIATE_TEST_SUITE_P(EachSource, MonoMolecule,
                         testing::Values(MonoRun{"rerender", false, 55},
                                         MonoRun{"rerender", true, 55},
                                         MonoRun{"reproject", false, 35},
                                         MonoRun{"reproject", true, 35}));

TEST_F(SampleRuns, PanoramaSavesTheInsideOfAMolecule) {
    EXPECT_EQ(RunningSample({"panorama", "--width", "9000"}).status(), 2);
    EXPECT_EQ(RunningSample({"panorama", "--save", folder / "no/a.png"}).status(), 1);
    const std::string file = folder.write("a.xyz", "2\n\nO 0 0 -1.5\nN 0 0 1.5\n");
    ASSERT_EQ(RunningSample(
                  {"panorama", "--molecule", file, "--width", "360", "--save", folder / "a.png"})
                  .status(),
              0);
    const gtest::Picture saved(folder / "a.png");
    Picture both{{saved.width(), saved.height()}, {}};
    for (int index = 0; index < 360 * 360; ++index)
        both.pixels.push_back(color_at(saved, index, 0));
    EXPECT_TRUE(has_parallax(both, {90, 0, 180, 180}, {90, 180, 180, 180}, -3.8, 0xe00000));
}

TEST_F(SampleRuns, PanoramaShowsEachEyeAndTurnsWithTheMouse) {
    use({{"OUTPUT", "side-by-side"}});
    // The left eye has red ahead and blue to its left. The right eye is green.
    const gtest::Picture both(64, 64);
    for (int y = 0; y < 64; ++y) {
        for (int x = 0; x < 64; ++x) both.at(x, y)[y >= 32 ? 1 : x < 24 ? 2 : 0] = 255;
    }
    gtest::check(stereoshim_save_picture((folder / "a.png").c_str(), both.get()));
    const RunningSample viewer({"panorama", folder / "a.png"});
    const auto shows = [&](Eyes eyes) {
        return eventually([&] {
            const Picture shown = viewer.capture();
            return AssertionResult(!shown.pixels.empty() &&
                                   Eyes{shown.at(200, 300), shown.at(600, 300)} == eyes);
        });
    };
    EXPECT_TRUE(shows({red, green}));
    viewer.drag(700);
    EXPECT_TRUE(shows({blue, green}));
}

/// Its atoms and bonds, or the error.
std::string summary_of(const std::string& text) {
    reader::Molecule molecule;
    if (!molecule_parse(&molecule, text.data(), text.size())) return molecule.error;
    std::string summary;
    for (int atom = 0; atom < molecule.atom_count; ++atom)
        summary += molecule.atoms[atom].element->symbol;
    summary += std::to_string(molecule.bond_count);
    molecule_free(&molecule);
    return summary;
}

TEST(MoleculeReader, ReadsBothFormatsHoweverTheyWereSaved) {
    EXPECT_EQ(summary_of("3\nwater\nH -1 0 0\nO 0 0 0\n1 1 0 0\n"), "H O H 2");
    EXPECT_EQ(summary_of("\xef\xbb\xbf"
                         "2\r\n\r\nh 0 0 0\r\ncl\t1.3 0 0"),
              "H CL1");
    EXPECT_EQ(summary_of("REMARK\n"
                         "ATOM      1  N   GLY A   1       0.000   0.000   0.000\n"
                         "ATOM      2  CA  GLY A   1       1.450   0.000   0.000\n"
                         "ENDMDL\nATOM      3 nonsense\n"),
              "N C 1");
}

TEST(MoleculeReader, ReadsWhatGromacsWrites) {
    EXPECT_EQ(summary_of("TITLE     Water\n"
                         "ATOM      1  OW  SOL     1       0.000   0.000   0.000  1.00  0.00\n"
                         "ATOM      2  MW  SOL     1       0.150   0.000   0.000  1.00  0.00\n"
                         "ATOM      3  HW1 SOL     1       0.957   0.000   0.000  1.00  0.00\n"
                         "ATOM      4  CL   CL     2       5.000   0.000   0.000  1.00  0.00\n"
                         "ATOM      5  CLA CLA     3       9.000   0.000   0.000  1.00  0.00\n"),
              "O ? H CLCL1");
    EXPECT_EQ(summary_of("4 things\n    4\n"
                         "    1SOL     OW    1   0.000   0.000   0.000  0.1227 -0.0580  0.0434\n"
                         "    1SOL     MW    2   0.015   0.000   0.000\n"
                         "    1SOL    HW1    3   0.096   0.000   0.000\n"
                         "    2CL      CL    4   0.500   0.000   0.000\n   1.0   1.0   1.0\n"),
              "O ? H CL1");
    EXPECT_EQ(summary_of("1\n\nQ 0 0 0\n"), "? 0");
}

TEST(MoleculeReader, NamesTheLineThatIsWrong) {
    EXPECT_EQ(summary_of(""), "line 1: the file is empty");
    EXPECT_EQ(summary_of("2\n\nH 0 0 0\n"), "line 4: the file ends before its last atom");
    EXPECT_THAT(summary_of("1\n\nH 0 nan 0\n"), HasSubstr("line 3: an atom needs three"));
    EXPECT_THAT(summary_of("50001\n"), HasSubstr("line 1: the number of atoms"));
    EXPECT_THAT(summary_of("REMARK\nATOM      1  N\n"), HasSubstr("line 2"));
}

}  // namespace
}  // namespace stereoshim::test
